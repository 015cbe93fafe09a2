#include "cli/commands/regress.hpp"

#include "cli/codes.hpp"
#include "cli/conforming/conformance_report.hpp"
#include "cli/conforming/implementation_input.hpp"
#include "cli/report/progress_line.hpp"
#include "cli/session.hpp"
#include "cli/specification_input.hpp"
#include "conformance/campaign/examiner.hpp"
#include "conformance/codes.hpp"
#include "conformance/recorded/case_folder.hpp"
#include "proofs/solve/limits.hpp"

#include <fmt/core.h>

#include <limits>

namespace zrule::cli {
namespace {

// A case, and what has become of it under the specifications so far.
struct Entry {
    conformance::Record record;
    bool hasRun = false;
    std::optional<lang::Diagnostic> misfit;
};

class RegressCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {"regress",
                "Replay a folder of saved cases on an implementation, judged by several specifications",
                "zrule regress specs/rename.tex specs/birthday.zr --cases findings --impl ./server --format junit",
                {"text", "json", "junit"}};
    }

    Options options() override {
        Options all = input_.options();
        all.front().names = "SPECIFICATION";
        all.front().help = "Each file is a specification of its own";
        all.push_back({.names = "--cases",
                       .target = &folder_,
                       .help = "The folder of cases, which is only read",
                       .valueName = "DIR",
                       .required = true});
        append(all, implementation_.options());
        all.push_back({"--timeout", &timeout_, "The time allowed for each judgement; 0 for no limit", "SECONDS"});
        return all;
    }

    Exit run(Session& session) override {
        checkArguments();
        std::vector<Entry> entries = readCases(session);
        const auto implementation =
            implementation_.start(timeout_ > 0 ? timeout_ : std::numeric_limits<double>::infinity());
        AnimationControls::catchInterrupts();
        ConformanceReport presented(session, {});
        bool areAllChecked = true;
        try {
            for (const std::string& file : input_.files()) {
                const auto specification = load(session, file);
                areAllChecked = areAllChecked && specification;
                if (specification) {
                    replay(*specification, file, entries, *implementation, presented);
                }
            }
            reportLeftOver(session, entries, areAllChecked);
        } catch (const conformance::Interruption&) {
            reportInterruption(session);
        }
        return presented.finish();
    }

private:
    void checkArguments() const {
        if (!input_.hasFiles()) {
            throw lang::Failure(codes::usage, {}, "no specification was given");
        }
        if (!implementation_.isGiven()) {
            throw lang::Failure(codes::usage, {}, "--impl is required");
        }
    }

    std::vector<Entry> readCases(Session& session) const {
        lang::Diagnostics diagnostics;
        std::vector<Entry> entries;
        for (conformance::Record& record : conformance::readCaseFolder(folder_, diagnostics)) {
            entries.push_back({std::move(record)});
        }
        session.report(diagnostics);
        if (entries.empty()) {
            throw lang::Failure(conformance::codes::badRecord, {}, "the folder " + folder_ + " holds no case");
        }
        return entries;
    }

    // Null if it cannot be read or does not check, which is reported.
    std::unique_ptr<checker::Specification> load(Session& session, const std::string& file) const {
        SpecificationInput one = input_;
        one.files() = {file};
        try {
            return one.load(session);
        } catch (const AlreadyReported&) {
            return nullptr;
        } catch (const lang::Failure& failure) {
            session.report(failure.diagnostic());
            return nullptr;
        }
    }

    void replay(checker::Specification& specification, const std::string& file, std::vector<Entry>& entries,
                conformance::Implementation& implementation, ConformanceReport& presented) {
        animator::Options options = controls_.animatorOptions(specification);
        options.timeout = timeout_;
        for (const checker::Operation& operation : checker::findOperations(specification)) {
            std::vector<Entry*> own;
            for (Entry& entry : entries) {
                if (specification.findSchema(entry.record.operation) == operation.schema) {
                    own.push_back(&entry);
                }
            }
            if (own.empty()) {
                continue;
            }
            conformance::Oracle oracle(specification, operation, options);
            conformance::OperationReport report(oracle);
            replay(own, implementation, report);
            if (report.passed() > 0 || !report.findings.empty()) {
                presented.add(report, file);
            }
        }
    }

    static void replay(const std::vector<Entry*>& entries, conformance::Implementation& implementation,
                       conformance::OperationReport& report) {
        ProgressLine progress;
        conformance::Examiner examiner(implementation, report);
        for (Entry* entry : entries) {
            if (AnimationControls::wasInterrupted()) {
                throw conformance::Interruption{};
            }
            if (progress.isDue()) {
                progress.show(
                    fmt::format("{}: {} of {} cases passed", report.oracle->name(), report.passed(), entries.size()));
            }
            std::optional<conformance::SavedCall> saved;
            try {
                saved = savedCallOf(entry->record, *report.oracle);
            } catch (const lang::Failure& failure) {
                entry->misfit = conformance::asStaleCase(failure.diagnostic());
                continue;
            }
            examiner.examine(saved->call, {conformance::Stage::Saved, saved->name}, saved->earlier);
            entry->hasRun = true;
        }
    }

    // A case that no specification takes guards nothing any more, which must not pass for success. It may well belong
    // to one that does not check, though, and that has been reported.
    static void reportLeftOver(Session& session, const std::vector<Entry>& entries, bool areAllChecked) {
        for (const Entry& entry : entries) {
            if (entry.hasRun && (!entry.misfit || !entry.misfit->isError())) {
                continue;
            }
            lang::Diagnostic fault = entry.misfit.value_or(conformance::asStaleCase(
                {.code = &conformance::codes::staleCase,
                 .message = "no specification that checks has an operation " + entry.record.operation,
                 .place = entry.record.place}));
            fault.promoted = areAllChecked && !fault.isError();
            if (!fault.isError()) {
                session.addTestCase({.group = entry.record.operation,
                                     .name = entry.record.name(),
                                     .result = TestCase::Result::Skipped,
                                     .message = fault.message});
            }
            session.report(fault);
        }
    }

    SpecificationInput input_;
    ImplementationInput implementation_;
    AnimationControls controls_;
    std::string folder_;
    double timeout_ = proofs::Limits{}.timeout;
};

} // namespace

std::unique_ptr<Command> makeRegressCommand() {
    return std::make_unique<RegressCommand>();
}

} // namespace zrule::cli
