#include "conformance/campaign/examiner.hpp"

#include "conformance/protocol/messages.hpp"
#include "conformance/shrink/isolation.hpp"

#include <fmt/core.h>

namespace zrule::conformance {
namespace {

using proofs::TestClass;

constexpr std::size_t maxHangs = 2;
constexpr std::size_t maxBreakdowns = 30;

} // namespace

Examiner::Examiner(Implementation& implementation, OperationReport& report)
    : implementation_(implementation), report_(report), oracle_(*report.oracle),
      sketcher_(oracle_.specification().builder(), oracle_.format().layout()), scout_(oracle_) {
    report_.callsByBranch.resize(oracle_.branches().size());
}

void Examiner::watchClasses(const proofs::Suite& suite) {
    suite_ = &suite;
    for (const TestClass& each : suite.classes) {
        if (each.status == TestClass::Status::Case || each.status == TestClass::Status::Unknown) {
            classes_.push_back(&each);
            report_.classes.push_back({each.id, each.title});
        }
    }
}

void Examiner::noteCoverage(const Call& call, const Origin& origin) {
    if (const std::optional<std::size_t> branch = oracle_.branchOf(call)) {
        ++report_.callsByBranch[*branch];
    }
    report_.largestState = std::max(report_.largestState, sizeOf(sketcher_.sketchOf(call.snapshot)));
    // A class for which Z3 found no case may yet be met by a larger one.
    std::optional<animator::Bindings> results;
    for (std::size_t position = 0; position < classes_.size(); ++position) {
        const TestClass& each = *classes_[position];
        bool& isCovered = report_.classes[position].isCovered;
        if (each.status == TestClass::Status::Case) {
            isCovered =
                isCovered || (origin.stage == Stage::Derived && suite_->cases[each.testCase].name == origin.name);
        } else if (!isCovered && scout_.timeouts() == 0) {
            if (!results) {
                scout_.load(call.snapshot);
                results = animator::resultsIn(call.expected, oracle_.operation());
            }
            isCovered = scout_.holds(each.predicate, *results);
            report_.timeouts += scout_.timeouts();
        }
    }
}

void Examiner::noteFailure(Finding finding) {
    const Verdict::Kind kind = finding.verdict.kind;
    if (kind == Verdict::Kind::Hang && ++hangs_ == maxHangs) {
        report_.stoppedBecause = fmt::format("the process hung {} times", maxHangs);
    } else if (kind != Verdict::Kind::Mismatch && kind != Verdict::Kind::Undecided && ++breakdowns_ == maxBreakdowns) {
        report_.stoppedBecause = fmt::format("the process had to be restarted {} times", maxBreakdowns);
    }
    if (report_.addToKnown(finding.origin, finding.verdict)) {
        return;
    }
    if (kind != Verdict::Kind::Undecided && finding.origin.stage != Stage::Saved) {
        try {
            finding = isolate(implementation_, oracle_, finding);
        } catch (const Interruption&) {
            report_.findings.push_back(std::move(finding));
            throw;
        }
    }
    if (!report_.addToKnown(finding.origin, finding.verdict)) {
        report_.findings.push_back(std::move(finding));
    }
}

std::optional<animator::Outcome> Examiner::examine(const Call& call, const Origin& origin,
                                                   std::span<const std::string> earlier) {
    const Seconds limit = implementation_.timeout();
    Verdict verdict = earlier.empty() ? implementation_.call(oracle_, call, limit)
                                      : implementation_.callAfresh(oracle_, call, limit, earlier);
    if (log_ && verdict.actual) {
        log_(logLineFor(oracle_, call.snapshot, *verdict.actual));
    }
    noteCoverage(call, origin);
    if (verdict.kind == Verdict::Kind::Allowed) {
        report_.addPass(origin);
        return std::move(verdict.actual);
    }
    noteFailure(
        {.origin = origin, .call = call, .verdict = std::move(verdict), .earlier = {earlier.begin(), earlier.end()}});
    return std::nullopt;
}

} // namespace zrule::conformance
