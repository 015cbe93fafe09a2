#include "cli/commands/prove.hpp"

#include "cli/codes.hpp"
#include "cli/proving/ci_formats.hpp"
#include "cli/proving/proof_input.hpp"
#include "cli/proving/proof_report.hpp"
#include "cli/proving/settling.hpp"
#include "cli/report/json_text.hpp"
#include "cli/session.hpp"
#include "cli/specification_input.hpp"
#include "proofs/codes.hpp"
#include "proofs/obligations/shard.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace zrule::cli {
namespace {

using proofs::Obligation;
using proofs::Verdict;

void printTally(std::string_view subject, const ProofRunner::Tally& tally) {
    std::fflush(stdout);
    fmt::print(stderr, "{}: {} from the cache, {} worked out, {} of them cut short\n", subject, tally.found,
               tally.solved, tally.cutShort);
}

class ProveCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {"prove",
                "Prove a specification's obligations, or refute them with small counterexamples",
                "zrule prove specs/rename.tex --op RenameVar --require total,deterministic",
                {"text", "json", "junit", "sarif", "github"}};
    }

    Options options() override {
        Options all = input_.options();
        append(all, {{"--op", &operation_, "Only this operation and the paragraphs that it uses", "OP"},
                     {"--only", &wanted_, "Only the obligation with this id", "ID"},
                     {"--required", &onlyRequired_, "Only the obligations that can fail the run"},
                     {"--goal", &goal_, "Only this predicate", "PREDICATE"}});
        append(all, proof_.options());
        append(
            all,
            {{"--all", &everything_, "List every obligation, with every counterexample"},
             {"--shard", &shard_, "Only the I-th of N parts of the obligations", "I/N"},
             {"--emit-smt", &queryFolder_, "Write each query to this folder in SMT-LIB, and use no cache", "DIR"},
             {"--stats", &showsStatistics_, "Say how much came from the cache"},
             {"--no-warnings", &withoutWarnings_, "Do not look for overlapping or dead branches, or vacuous proofs"}});
        append(all, warnings_.options(proofs::codes::warnings));
        append(all, solver_.options("obligation"));
        return all;
    }

    Exit run(Session& session) override {
        selection_ = proof_.selection(operation_);
        const proofs::Shard shard = readShard();
        std::ignore = solver_.limits(); // so that a bad one is reported before any file is read
        session.follow(warnings_);
        const auto specification = goal_.empty() ? input_.require(session) : input_.load(session);
        readGoal(session, *specification);
        const proofs::Paragraphs paragraphs(*specification);
        std::vector<Obligation> obligations = proofs::obligationsOf(*specification, paragraphs, selection_);
        std::vector<Obligation> theorems = proofs::theoremsOf(*specification);
        const proofs::Reviews reviews(*specification, paragraphs, obligations);
        keepWanted(obligations);
        std::erase_if(obligations, [&](const Obligation& one) { return !shard.holds(one); });

        ProofRunner runner(session, *specification, paragraphs, solver_, proof_.folders(queryFolder_));
        const Records records = decideAll(runner, obligations, theorems);
        std::vector<Finding> findings;
        Record entries = Record::array();
        for (const Obligation& obligation : obligations) {
            findings.push_back(findingIn(records.at(&obligation), obligation));
            if (session.wantsJson()) {
                entries.push_back(entryOf(records.at(&obligation), *specification, obligation, theorems));
            }
        }
        if (!withoutWarnings_) {
            session.report(findWarnings(runner, reviews, findings));
        }
        session.setField("obligations", jsonText(entries));
        present(session, *specification, findings);
        reportOnCache(session, runner);
        return session.hasPromotedWarnings() ? Exit::SubjectAtFault : exitOf(findings);
    }

private:
    void present(Session& session, const checker::Specification& specification, const std::vector<Finding>& findings) {
        if (session.format() == "text") {
            session.print(proofReport(session, findings, everything_));
            return;
        }
        for (const Finding& finding : findings) {
            const bool isNews = everything_ || finding.failsRun();
            if (session.format() == "junit") {
                session.addTestCase(asTestCase(finding, specification));
            } else if (!session.wantsJson() && finding.verdict != Verdict::Proved && isNews) {
                session.report(asDiagnostic(finding, specification, input_.hasFiles() ? input_.files().front() : ""));
            }
        }
    }

    void reportOnCache(Session& session, const ProofRunner& runner) const {
        proof_.reportOnCache(session, runner);
        if (showsStatistics_) {
            printTally("verdicts", runner.decisions());
            printTally("searches for warnings", runner.reviews());
        }
    }

    [[nodiscard]] proofs::Shard readShard() const {
        if (const std::optional<proofs::Shard> shard = proofs::Shard::read(shard_)) {
            return *shard;
        }
        throw lang::Failure(codes::usage, {}, "--shard takes I/N with I from 1 to N, not `" + shard_ + "`");
    }

    void keepWanted(std::vector<Obligation>& obligations) const {
        std::vector<std::string> ids;
        std::ranges::transform(obligations, std::back_inserter(ids), &Obligation::id);
        for (const std::string& id : wanted_) {
            if (std::ranges::find(ids, id) == ids.end()) {
                throw lang::Failure(codes::usage, {}, "there is no obligation `" + id + "`; --all lists them");
            }
        }
        std::erase_if(obligations, [&](const Obligation& one) {
            const bool isNamed = wanted_.empty() || std::ranges::find(wanted_, one.id()) != wanted_.end();
            return !isNamed || (onlyRequired_ && !one.failsRun);
        });
    }

    void readGoal(Session& session, checker::Specification& specification) {
        if (goal_.empty()) {
            return;
        }
        if (!selection_.operation.empty()) {
            throw lang::Failure(codes::usage, {}, "--goal is the only obligation, so it cannot go with --op");
        }
        lang::Diagnostics diagnostics;
        selection_.goal = specification.readPredicate("--goal", goal_, {}, diagnostics);
        session.report(diagnostics);
        if (selection_.goal == nullptr) {
            throw AlreadyReported{};
        }
    }

    SpecificationInput input_;
    SolverInput solver_;
    ProofInput proof_;
    proofs::Selection selection_;
    WarningPolicy warnings_;
    std::string operation_;
    std::string goal_;
    std::string shard_ = "1/1";
    std::string queryFolder_;
    std::vector<std::string> wanted_;
    bool onlyRequired_ = false;
    bool everything_ = false;
    bool withoutWarnings_ = false;
    bool showsStatistics_ = false;
};

} // namespace

std::unique_ptr<Command> makeProveCommand() {
    return std::make_unique<ProveCommand>();
}

} // namespace zrule::cli
