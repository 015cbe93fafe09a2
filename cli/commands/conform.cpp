#include "cli/commands/conform.hpp"

#include "cli/codes.hpp"
#include "cli/conforming/conformance_report.hpp"
#include "cli/conforming/engine_input.hpp"
#include "cli/conforming/implementation_input.hpp"
#include "cli/report/counted.hpp"
#include "cli/report/progress_line.hpp"
#include "cli/session.hpp"
#include "cli/specification_input.hpp"
#include "cli/testing/suite_input.hpp"
#include "conformance/campaign/campaign.hpp"
#include "conformance/codes.hpp"
#include "conformance/recorded/trace.hpp"
#include "spec-lang/source/file.hpp"

#include <fmt/core.h>

#include <filesystem>

namespace zrule::cli {
namespace {

using conformance::OperationReport;

constexpr std::uint64_t largestSize = 1'000'000;
constexpr std::uint64_t unset = UINT64_MAX;
// Each one is compiled and run.
constexpr std::uint64_t usualRequests = 200;

class ConformCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {"conform",
                "Test an implementation, a log of its calls or a refactoring engine against a specification",
                "zrule conform specs/rename.tex --op RenameVar --impl './rename --serve'",
                {"text", "json", "junit"}};
    }

    Options options() override {
        Options all = input_.options();
        all.push_back({"--op", &operation_, "Only this operation", "OP"});
        append(all, implementation_.options());
        append(all,
               {{"--trace", &trace_, "Judge this log of calls in place of a program; - is standard input", "LOG"},
                {"--record", &record_, "Write the program's calls and replies to this log, for `zrule infer`", "LOG"},
                {"--findings", &findings_, "Replay the cases in this folder first, and save new findings there", "DIR"},
                {"--seed", &campaign_.seed, "What decides the random calls", "N"},
                {"--cases", &cases_,
                 fmt::format("The random calls of each operation: {}, or with --language {}", campaign_.cases,
                             usualRequests),
                 "N"},
                {"--max-size", &campaign_.maxSize, "The size to which random states grow, in entries", "N"},
                {"--sequences", &campaign_.sequences, "The sequences of calls for each operation", "N"},
                {"--steps", &campaign_.steps, "The calls in each sequence", "N"}});
        append(all, suite_.options());
        append(all, engine_.options());
        return all;
    }

    Exit run(Session& session) override {
        if (engine_.isGiven() && !trace_.empty()) {
            throw lang::Failure(codes::usage, {}, "--trace does not go with --language, --lsp or --sources");
        }
        if (!engine_.isGiven() && implementation_.isGiven() == !trace_.empty()) {
            throw lang::Failure(codes::usage, {}, "give either --impl COMMAND or --trace LOG");
        }
        if (!record_.empty() && (engine_.isGiven() || !trace_.empty())) {
            throw lang::Failure(codes::usage, {}, "--record does not go with --trace, --language, --lsp or --sources");
        }
        requireAtMost("--max-size", campaign_.maxSize, largestSize);
        if (trace_ == "-" && std::ranges::count(input_.files(), "-") > 0) {
            throw lang::Failure(codes::usage, {}, "standard input cannot be both the specification and the log");
        }
        const double timeout = suite_.settings().limits.timeout;
        const auto specification = input_.require(session);
        animator::Options options = controls_.animatorOptions(*specification);
        options.timeout = timeout;
        const Exit exit = test(session, *specification, options);
        reportInterruption(session);
        return exit;
    }

private:
    Exit test(Session& session, checker::Specification& specification, const animator::Options& options) {
        if (engine_.isGiven()) {
            return engine_.run(session, {.specification = specification,
                                         .suite = suite_,
                                         .animation = options,
                                         .includePaths = input_.includePaths(),
                                         .operation = operation_,
                                         .adapterCommand = implementation_.command(),
                                         .replyTimeout = implementation_.replyTimeout(options.timeout),
                                         .findingsFolder = findings_,
                                         .seed = campaign_.seed,
                                         .requests = cases_ == unset ? usualRequests : cases_});
        }
        return trace_.empty() ? testProgram(session, specification, options)
                              : judgeTrace(session, specification, options);
    }

    Exit judgeTrace(Session& session, checker::Specification& specification, const animator::Options& options) {
        conformance::TraceJudge judge(specification, operation_, options);
        std::string log = lang::readFile(trace_, animator::SnapshotText::maxBytes);
        AnimationControls::catchInterrupts();
        lang::Diagnostics diagnostics;
        judge.judge(trace_ == "-" ? "<stdin>" : trace_, std::move(log), diagnostics);
        session.report(diagnostics);
        ConformanceReport presented(session, {.findingsFolder = findings_});
        for (const OperationReport* report : judge.reports()) {
            presented.add(*report);
        }
        return presented.finish();
    }

    Exit testProgram(Session& session, checker::Specification& specification, const animator::Options& options) {
        std::deque<conformance::Oracle> oracles;
        std::vector<conformance::Subject> subjects;
        for (const checker::Operation& operation : chooseOperations(specification, operation_)) {
            subjects.push_back({OperationReport(oracles.emplace_back(specification, operation, options))});
        }
        auto implementation = implementation_.start(options.timeout);
        loadSavedCalls(session, specification, subjects);
        for (conformance::Subject& subject : subjects) {
            subject.suite = suite_.derive(specification, subject.report.oracle->operation());
        }
        AnimationControls::catchInterrupts();
        std::string log;
        runWithProgress(session, *implementation, subjects, log);
        implementation.reset();
        saveLog(session, log);

        ConformanceReport presented(session, {campaign_.seed, findings_});
        for (const conformance::Subject& subject : subjects) {
            const OperationReport& report = subject.report;
            presented.add(report);
            if (report.passed() == 0 && report.findings.empty() && report.stoppedBecause.empty()) {
                session.report({.code = &conformance::codes::noCalls,
                                .span = report.oracle->operation().schema->span,
                                .message = "no call of " + report.oracle->name() + " was found, so nothing is tested",
                                .help = "`zrule prove` tells whether the operation is feasible"});
            }
        }
        return presented.finish();
    }

    // The folder may also hold cases of other operations, and of other specifications.
    void loadSavedCalls(Session& session, const checker::Specification& specification,
                        std::vector<conformance::Subject>& subjects) const {
        std::error_code error;
        if (findings_.empty() || (!std::filesystem::exists(findings_, error) && !error)) {
            return;
        }
        lang::Diagnostics diagnostics;
        for (const conformance::Record& record : conformance::readCaseFolder(findings_, diagnostics)) {
            const auto subject = std::ranges::find_if(subjects, [&](const conformance::Subject& each) {
                return each.report.oracle->operation().schema == specification.findSchema(record.operation);
            });
            try {
                if (subject != subjects.end()) {
                    subject->saved.push_back(savedCallOf(record, *subject->report.oracle));
                }
            } catch (const lang::Failure& failure) {
                diagnostics.push_back(conformance::asStaleCase(failure.diagnostic()));
            }
        }
        session.report(diagnostics);
    }

    // A log that cannot be written must not cost the findings.
    void saveLog(Session& session, const std::string& log) const {
        try {
            if (!record_.empty()) {
                lang::replaceFile(record_, log);
            }
        } catch (const lang::Failure& failure) {
            session.report(failure.diagnostic());
        }
    }

    // A run that is cut short still has its findings so far.
    void runWithProgress(Session& session, conformance::Implementation& implementation,
                         std::vector<conformance::Subject>& subjects, std::string& log) const {
        ProgressLine progress;
        conformance::CampaignOptions options = campaign_;
        options.cases = cases_ == unset ? campaign_.cases : cases_;
        if (!record_.empty()) {
            options.onCall = [&](const std::string& line) { log += line + "\n"; };
        }
        options.onProgress = [&](const OperationReport& report, conformance::Stage stage) {
            if (progress.isDue()) {
                progress.show(fmt::format("{}: {} calls; {} passed, {}", report.oracle->name(), nameOf(stage),
                                          report.passed(), counted(report.findings.size(), "finding")));
            }
        };
        std::string stoppedBecause;
        try {
            runCampaign(implementation, subjects, options);
            return;
        } catch (const conformance::Interruption&) {
            stoppedBecause = "the run was interrupted";
        } catch (const lang::Failure& failure) {
            progress.wipe();
            session.report(failure.diagnostic());
            stoppedBecause = failure.diagnostic().message;
        }
        for (conformance::Subject& subject : subjects) {
            subject.report.stoppedBecause = stoppedBecause;
        }
    }

    SpecificationInput input_;
    SuiteInput suite_;
    ImplementationInput implementation_;
    EngineInput engine_;
    AnimationControls controls_;
    conformance::CampaignOptions campaign_;
    std::uint64_t cases_ = unset;
    std::string operation_;
    std::string trace_;
    std::string record_;
    std::string findings_;
};

} // namespace

std::unique_ptr<Command> makeConformCommand() {
    return std::make_unique<ConformCommand>();
}

} // namespace zrule::cli
