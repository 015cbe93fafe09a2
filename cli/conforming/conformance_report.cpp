#include "cli/conforming/conformance_report.hpp"

#include "animator/snapshot/json_document.hpp"
#include "cli/conforming/finding_text.hpp"
#include "cli/report/counted.hpp"
#include "cli/session.hpp"
#include "conformance/recorded/case_folder.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace zrule::cli {
namespace {

using conformance::ClassCoverage;
using conformance::OperationReport;
using conformance::Stage;
using conformance::stageNames;

std::string arrayOf(const std::vector<std::string>& items) {
    return fmt::format("[{}]", fmt::join(items, ", "));
}

std::string tally(const OperationReport& report) {
    std::vector<std::string> stages;
    for (std::size_t stage = 0; stage < stageNames.size(); ++stage) {
        if (report.passedByStage.at(stage) > 0) {
            stages.push_back(fmt::format("{} {}", report.passedByStage.at(stage), stageNames.at(stage)));
        }
    }
    std::string text = counted(report.passed(), "call") + " passed";
    text += stages.size() > 1 ? fmt::format(" ({})", fmt::join(stages, ", ")) : "";
    text += report.failed() > 0 ? fmt::format(", {} failed", report.failed()) : "";
    return text + (report.undecided() > 0 ? fmt::format(", {} undecided", report.undecided()) : "");
}

std::string coverageText(const OperationReport& report, std::uint64_t seed) {
    const auto covered = std::ranges::count(report.classes, true, &ClassCoverage::isCovered);
    std::string text = fmt::format("  classes: {} of {} covered\n", covered, report.classes.size());
    for (const ClassCoverage& each : report.classes) {
        // After an early stop, the list would say nothing about the classes themselves.
        if (!each.isCovered && report.stoppedBecause.empty()) {
            text += fmt::format("    not covered: {}: {}\n", each.id, each.title);
        }
    }
    std::vector<std::string> branches;
    branches.reserve(report.callsByBranch.size());
    for (std::size_t position = 0; position < report.callsByBranch.size(); ++position) {
        branches.push_back(
            fmt::format("{} {}", report.oracle->branches()[position].name, report.callsByBranch[position]));
    }
    text += branches.size() > 1 ? fmt::format("  branches: {}\n", fmt::join(branches, ", ")) : "";
    text += fmt::format("  sizes up to {}, {} there and back, seed {}\n", report.largestState, report.returns, seed);
    if (report.timeouts > 0) {
        text += fmt::format("  the clock cut the search for calls short {}, so this run may not repeat\n",
                            counted(report.timeouts, "time"));
    }
    return text + (report.stoppedBecause.empty() ? "" : "  stopped early: " + report.stoppedBecause + "\n");
}

std::string coverageJson(const OperationReport& report) {
    std::vector<std::string> stages;
    stages.reserve(stageNames.size());
    for (std::size_t stage = 0; stage < stageNames.size(); ++stage) {
        stages.push_back(fmt::format(R"("{}": {})", stageNames.at(stage), report.passedByStage.at(stage)));
    }
    std::vector<std::string> classes;
    classes.reserve(report.classes.size());
    for (const ClassCoverage& each : report.classes) {
        classes.push_back(fmt::format(R"({{"id": {}, "covered": {}}})", animator::jsonString(each.id), each.isCovered));
    }
    std::vector<std::string> branches;
    branches.reserve(report.callsByBranch.size());
    for (std::size_t position = 0; position < report.callsByBranch.size(); ++position) {
        branches.push_back(fmt::format(R"({{"name": {}, "calls": {}}})",
                                       animator::jsonString(report.oracle->branches()[position].name),
                                       report.callsByBranch[position]));
    }
    return fmt::format(R"("stages": {{{}}}, "classes": {}, "branches": {}, "largest": {}, "there_and_back": {}, )"
                       R"("timeouts": {}, "stopped": {})",
                       fmt::join(stages, ", "), arrayOf(classes), arrayOf(branches), report.largestState,
                       report.returns, report.timeouts,
                       report.stoppedBecause.empty() ? "null" : animator::jsonString(report.stoppedBecause));
}

} // namespace

void ConformanceReport::add(const OperationReport& report, const std::string& specification) {
    Entry entry{report, specification, (specification.empty() ? "" : specification + ": ") + report.oracle->name()};
    for (const conformance::Finding& finding : report.findings) {
        entry.files.push_back(save(report, finding));
    }
    if (session_.wantsJson()) {
        addJson(entry);
    } else if (session_.format() == "junit") {
        addTestCases(entry);
    } else {
        printText(entry);
    }
    passed_ += report.passed();
    failed_ += report.failed();
    undecided_ += report.undecided();
}

std::string ConformanceReport::save(const OperationReport& report, const conformance::Finding& finding) {
    // A call from a log that has no expected outcome could not be replayed.
    if (settings_.findingsFolder.empty() || !finding.verdict.isFailure() || finding.origin.stage == Stage::Saved ||
        finding.call.expected.state.empty()) {
        return {};
    }
    try {
        return saveFinding(settings_.findingsFolder, *report.oracle, finding, settings_.seed.value_or(0));
    } catch (const lang::Failure& failure) {
        session_.report(failure.diagnostic());
        return {};
    }
}

std::string ConformanceReport::describe(const Entry& entry, std::size_t position) const {
    const conformance::Finding& finding = entry.report.findings[position];
    std::string text = "    from " + finding.origin.name;
    if (settings_.seed && finding.origin.stage != Stage::Saved) {
        text += fmt::format(", seed {}", *settings_.seed);
    }
    text += finding.shrunkFrom ? fmt::format(", shrunk from size {}", *finding.shrunkFrom) : "";
    text += finding.count > 1 ? fmt::format("; {} like it\n", counted(finding.count - 1, "more call")) : "\n";
    text += findingDetails(session_, *entry.report.oracle, finding);
    return text + (entry.files[position].empty() ? "" : "    saved as " + entry.files[position] + "\n");
}

void ConformanceReport::printText(const Entry& entry) {
    const OperationReport& report = entry.report;
    const bool isClean = report.findings.empty() && report.passed() > 0;
    std::string text =
        fmt::format("{}: {}\n", entry.title, session_.paint(isClean ? Colour::Green : Colour::Red, tally(report)));
    text += settings_.seed ? coverageText(report, *settings_.seed) : "";
    for (std::size_t position = 0; position < report.findings.size(); ++position) {
        const conformance::Verdict& verdict = report.findings[position].verdict;
        text += fmt::format("\n  {}: {}\n{}", session_.paint(Colour::Red, nameOf(verdict.kind)), verdict.message,
                            describe(entry, position));
    }
    session_.print(text);
}

void ConformanceReport::addJson(const Entry& entry) {
    const OperationReport& report = entry.report;
    conformance::Oracle& oracle = *report.oracle;
    std::string owner = R"("op": )" + animator::jsonString(oracle.name());
    owner += entry.specification.empty() ? "" : R"(, "specification": )" + animator::jsonString(entry.specification);
    operationsJson_.push_back(fmt::format(R"({{{}, "passed": {}, "failed": {}, {}}})", owner, report.passed(),
                                          report.failed(), coverageJson(report)));
    for (std::size_t position = 0; position < report.findings.size(); ++position) {
        const conformance::Finding& finding = report.findings[position];
        const conformance::Verdict& verdict = finding.verdict;
        std::string json = fmt::format(
            R"({{"kind": "{}", {}, "message": {}, "case": {}, "actual": {}, "why": {}, "stage": "{}", "from": {}, )"
            R"("count": {}, "repeats": {})",
            nameOf(verdict.kind), owner, animator::jsonString(verdict.message), caseJson(oracle, finding),
            actualJson(oracle, finding), findingReasons(session_, oracle, finding), nameOf(finding.origin.stage),
            animator::jsonString(finding.origin.name), finding.count, finding.repeats);
        json += finding.shrunkFrom ? fmt::format(R"(, "shrunk_from": {})", *finding.shrunkFrom) : "";
        json += verdict.remarks.empty() ? "" : R"(, "stderr": )" + animator::jsonString(verdict.remarks);
        json += entry.files[position].empty() ? "" : R"(, "file": )" + animator::jsonString(entry.files[position]);
        (verdict.isFailure() ? findingsJson_ : undecidedJson_).push_back(json + "}");
    }
}

// A case with a name is one test. The other calls of a stage are one together, which passes only if nothing failed:
// a finding may stand for failures in any stage.
void ConformanceReport::addTestCases(const Entry& entry) {
    const OperationReport& report = entry.report;
    for (const conformance::Origin& origin : report.passedByName) {
        session_.addTestCase({.group = entry.title, .name = origin.name});
    }
    for (const Stage stage : {Stage::Random, Stage::Sequence, Stage::Recorded}) {
        if (report.findings.empty() && report.passedByStage.at(static_cast<std::size_t>(stage)) > 0) {
            session_.addTestCase({.group = entry.title, .name = fmt::format("{} calls", nameOf(stage))});
        }
    }
    for (std::size_t position = 0; position < report.findings.size(); ++position) {
        const conformance::Finding& finding = report.findings[position];
        session_.addTestCase(
            {.group = entry.title,
             .name = finding.origin.name,
             .result = finding.verdict.isFailure() ? TestCase::Result::Failed : TestCase::Result::Error,
             .type = std::string(nameOf(finding.verdict.kind)),
             .message = finding.verdict.message,
             .details = describe(entry, position)});
    }
}

Exit ConformanceReport::finish() {
    session_.setField("passed", std::to_string(passed_));
    session_.setField("failed", std::to_string(failed_));
    if (settings_.seed) {
        session_.setField("seed", std::to_string(*settings_.seed));
    }
    session_.setField("findings", arrayOf(findingsJson_));
    session_.setField("undecided", arrayOf(undecidedJson_));
    session_.setField("operations", arrayOf(operationsJson_));
    if (failed_ > 0) {
        return Exit::SubjectAtFault;
    }
    return undecided_ > 0 ? Exit::Undecided : Exit::Holds;
}

} // namespace zrule::cli
