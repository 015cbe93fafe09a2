#include "conformance/recorded/trace.hpp"

#include "conformance/codes.hpp"
#include "conformance/protocol/messages.hpp"
#include "conformance/recorded/record.hpp"
#include "spec-lang/source/encoding.hpp"

#include <algorithm>
#include <sstream>

namespace zrule::conformance {
namespace {

using animator::RunStatus;

// A file that is no log at all would otherwise get one for each line.
constexpr std::size_t maxDiagnostics = 20;

Finding judgeCall(Oracle& oracle, const animator::Snapshot& snapshot, const std::string& line) {
    Finding finding{.call = {.snapshot = snapshot}, .verdict = readReply(oracle, snapshot, line, "actual")};
    if (finding.verdict.isFailure() || oracle.allows(snapshot, *finding.verdict.actual)) {
        return finding;
    }
    Oracle::Admission admission = oracle.admit(snapshot);
    if (admission.status == RunStatus::Outcomes) {
        finding.call = std::move(admission.call);
    } else if (admission.status != RunStatus::Unknown) {
        finding.verdict.kind = Verdict::Kind::InvalidCall;
        finding.verdict.message = finding.verdict.symptom = admission.refusal;
        return finding;
    }
    finding.verdict = oracle.judge(finding.call, std::move(*finding.verdict.actual));
    if (finding.verdict.kind == Verdict::Kind::Allowed && admission.status == RunStatus::Unknown) {
        finding.verdict.kind = Verdict::Kind::Undecided;
        finding.verdict.message = "it is not known whether the call is valid: " + admission.refusal;
    }
    return finding;
}

} // namespace

TraceJudge::TraceJudge(checker::Specification& specification, const std::string& operation,
                       const animator::Options& options)
    : specification_(specification), options_(options) {
    if (!operation.empty()) {
        only_ = reportFor(operation).oracle->name();
    }
}

OperationReport& TraceJudge::reportFor(const std::string& operation) {
    const checker::Schema* schema = specification_.findSchema(operation);
    const auto known = std::ranges::find_if(
        reports_, [&](const OperationReport& report) { return report.oracle->operation().schema == schema; });
    if (known != reports_.end()) {
        return *known;
    }
    return reports_.emplace_back(
        oracles_.emplace_back(specification_, checker::findOperation(specification_, operation), options_));
}

// False if the line is passed over.
bool TraceJudge::judgeLine(const lang::Place& place, const std::string& line) {
    const std::optional record = readLogLine(place, line, specification_, only_);
    if (!record) {
        return false;
    }
    OperationReport& report = reportFor(record->operation);
    Finding finding = judgeCall(*report.oracle, snapshotIn(*record, *report.oracle), line);
    finding.origin = {Stage::Recorded, record->name()};
    if (finding.verdict.kind == Verdict::Kind::Allowed) {
        report.addPass(finding.origin);
    } else if (!report.addToKnown(finding.origin, finding.verdict)) {
        report.findings.push_back(std::move(finding));
    }
    return true;
}

void TraceJudge::judge(const std::string& name, std::string bytes, lang::Diagnostics& diagnostics) {
    std::istringstream lines(lang::decode(std::move(bytes)));
    lang::Place place{name, 0, 1};
    bool hasCalls = false;
    std::size_t faults = 0;
    for (std::string line; std::getline(lines, line) && (options_.interrupted == nullptr || !*options_.interrupted);) {
        ++place.line;
        try {
            hasCalls = judgeLine(place, line) || hasCalls;
        } catch (const lang::Failure& failure) {
            lang::Diagnostic& fault = diagnostics.emplace_back(failure.diagnostic());
            fault.place = fault.place.value_or(place);
            if (++faults == maxDiagnostics) {
                fault.help = "so many lines are at fault that the rest of the log is not read";
                return;
            }
        }
    }
    if (!hasCalls && faults == 0) {
        diagnostics.push_back({.code = &codes::badRecord,
                               .message = "the log holds no call" + (only_.empty() ? "" : " of " + only_),
                               .place = lang::Place{name}});
    }
}

std::vector<const OperationReport*> TraceJudge::reports() const {
    std::vector<const OperationReport*> all;
    std::ranges::transform(reports_, std::back_inserter(all), [](const OperationReport& report) { return &report; });
    return all;
}

} // namespace zrule::conformance
