#include "cli/commands/report.hpp"

#include "animator/snapshot/json_document.hpp"
#include "cli/codes.hpp"
#include "cli/page/findings.hpp"
#include "cli/page/page.hpp"
#include "cli/page/test_tree.hpp"
#include "cli/page/verdicts.hpp"
#include "cli/page/warnings.hpp"
#include "cli/proving/proof_input.hpp"
#include "cli/session.hpp"
#include "cli/specification_input.hpp"
#include "cli/testing/suite_input.hpp"
#include "proofs/codes.hpp"
#include "spec-lang/diagnostics/codes.hpp"
#include "spec-lang/source/file.hpp"
#include "spec-lang/tree/document.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace zrule::cli {
namespace {

// A fault outranks what is undecided.
Exit exitOf(const page::Page& page) {
    Exit exit = Exit::Holds;
    for (const auto& [title, section] : page.sections()) {
        exit = exit == Exit::SubjectAtFault || section->exit == Exit::Holds ? exit : section->exit;
    }
    return exit;
}

class ReportCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {"report", "Write a specification with its verdicts, tests and findings as one HTML page",
                "zrule report specs/published.tex -o published.html"};
    }

    Options options() override {
        Options all = input_.options();
        append(
            all,
            {{"-o,--out", &path_, "The page to write", "PAGE"},
             {"--op", &operation_, "Only the obligations and tests of this operation", "OP"},
             {"--no-prove", &withoutProofs_, "Leave out the obligations"},
             {"--no-warnings", &withoutWarnings_, "Do not look for overlapping or dead branches, or vacuous proofs"},
             {"--tests", &depth_, "How much of the test tree to derive", "DEPTH", {"none", "branches", "full"}},
             {"--conformance", &runs_, "Show the findings that `conform --format json` printed to this file", "FILE"}});
        append(all, proof_.options());
        append(all, warnings_.options(proofs::codes::warnings));
        append(all, suite_.options("obligation or class"));
        return all;
    }

    Exit run(Session& session) override {
        if (path_.empty()) {
            throw lang::Failure(
                {.code = &codes::usage, .message = "no page was named", .help = "add `--out report.html`"});
        }
        const proofs::Selection selection = proof_.selection(operation_);
        std::ignore = suite_.settings(); // so that a bad one is reported before any file is read
        session.follow(warnings_);
        const auto specification = input_.require(session, {.listMentions = true});
        if (session.hasPromotedWarnings()) {
            throw AlreadyReported{};
        }
        checkPath(*specification);
        const page::Places places(*specification);
        page::Page page{.title = fmt::format("{}", fmt::join(input_.files(), ", "))};
        // First, since a bad file should not wait for the prover.
        page.conformance = runs_.empty() ? page::Section{.summary = "no run was given"}
                                         : page::findingSection(*specification, runs_, places);
        page::Remarks remarks;
        page.obligations = withoutProofs_ ? page::Section{.summary = "not checked"}
                                          : prove(session, *specification, selection, places, remarks);
        page.tests = deriveTests(*specification, places);
        page.specification = page::typeset(*specification, places, remarks);
        if (!operation_.empty()) {
            page.title += ": " + operation_;
        }
        lang::replaceFile(path_, page::documentOf(page));
        present(session, page);
        return exitOf(page);
    }

private:
    void checkPath(const checker::Specification& specification) const {
        namespace fs = std::filesystem;
        std::vector<std::string> inputs = runs_;
        for (const lang::DocumentFile& file : specification.document().files) {
            inputs.push_back(file.source->name);
        }
        std::error_code ignored;
        if (std::ranges::any_of(inputs,
                                [&](const std::string& file) { return fs::equivalent(file, path_, ignored); })) {
            throw lang::Failure(codes::usage, {}, "the page would replace `" + path_ + "`, from which it is made");
        }
        if (const fs::path folder = fs::path(path_).parent_path();
            !folder.empty() && !fs::is_directory(folder, ignored)) {
            throw lang::Failure(lang::codes::unwritableFile, {}, "there is no folder `" + folder.string() + "`");
        }
    }

    page::Section prove(Session& session, checker::Specification& specification, const proofs::Selection& selection,
                        const page::Places& places, page::Remarks& remarks) const {
        const proofs::Paragraphs paragraphs(specification);
        std::vector<proofs::Obligation> obligations = proofs::obligationsOf(specification, paragraphs, selection);
        std::vector<proofs::Obligation> theorems = proofs::theoremsOf(specification);
        ProofRunner runner(session, specification, paragraphs, suite_.solver(), proof_.folders());
        const Records records = decideAll(runner, obligations, theorems);
        std::vector<Finding> findings;
        findings.reserve(obligations.size());
        for (const proofs::Obligation& obligation : obligations) {
            findings.push_back(findingIn(records.at(&obligation), obligation));
        }
        remarks = page::verdictRemarks(findings, places);
        page::Section section = page::verdictSection(findings, records, places);
        if (!withoutWarnings_) {
            lang::Diagnostics warnings =
                findWarnings(runner, proofs::Reviews(specification, paragraphs, obligations), findings);
            warnings_.apply(warnings, specification.sources());
            page::addWarnings(warnings, specification.sources(), places, section, remarks);
        }
        proof_.reportOnCache(session, runner);
        return section;
    }

    page::Section deriveTests(checker::Specification& specification, const page::Places& places) const {
        if (depth_ == "none") {
            return {.summary = "not derived"};
        }
        if (operation_.empty() && checker::findOperations(specification).empty()) {
            return {.summary = "there is no operation"};
        }
        std::vector<OperationSuite> suites;
        try {
            for (const checker::Operation& operation : chooseOperations(specification, operation_)) {
                suites.push_back({operation, depth_ == "full" ? suite_.derive(specification, operation)
                                                              : suite_.deriveQuickly(specification, operation)});
            }
        } catch (const lang::Failure& failure) {
            // An operation that is too large to split should not cost the rest of the page.
            if (failure.diagnostic().code->fault != lang::Fault::Undecided) {
                throw;
            }
            return {"not derived: " + failure.diagnostic().message, page::Standing::Undecided, Exit::Undecided};
        }
        return page::testSection(specification, suites, places);
    }

    void present(Session& session, const page::Page& page) const {
        if (session.wantsJson()) {
            session.setField("page", animator::jsonString(path_));
            session.setField("summary", fmt::format(R"({{"obligations": {}, "tests": {}, "conformance": {}}})",
                                                    animator::jsonString(page.obligations.summary),
                                                    animator::jsonString(page.tests.summary),
                                                    animator::jsonString(page.conformance.summary)));
            return;
        }
        for (const auto& [title, section] : page.sections()) {
            session.print(fmt::format("{}: {}\n", title, section->summary));
        }
        session.print(fmt::format("Wrote {}\n", path_));
    }

    SpecificationInput input_;
    ProofInput proof_;
    SuiteInput suite_;
    WarningPolicy warnings_;
    std::string path_;
    std::string operation_;
    std::string depth_ = "branches";
    std::vector<std::string> runs_;
    bool withoutProofs_ = false;
    bool withoutWarnings_ = false;
};

} // namespace

std::unique_ptr<Command> makeReportCommand() {
    return std::make_unique<ReportCommand>();
}

} // namespace zrule::cli
