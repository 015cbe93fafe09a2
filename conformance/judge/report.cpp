#include "conformance/judge/report.hpp"

#include <algorithm>

namespace zrule::conformance {
namespace {

std::size_t countOf(const std::vector<Finding>& findings, bool failures) {
    std::size_t count = 0;
    for (const Finding& finding : findings) {
        count += finding.verdict.isFailure() == failures ? finding.count : 0;
    }
    return count;
}

} // namespace

std::size_t OperationReport::failed() const {
    return countOf(findings, true);
}

std::size_t OperationReport::undecided() const {
    return countOf(findings, false);
}

void OperationReport::addPass(const Origin& origin) {
    ++passedByStage.at(static_cast<std::size_t>(origin.stage));
    if (origin.stage == Stage::Saved || origin.stage == Stage::Derived) {
        passedByName.push_back(origin);
    }
}

bool OperationReport::addToKnown(const Origin& origin, const Verdict& verdict) {
    const auto known =
        std::ranges::find_if(findings, [&](const Finding& finding) { return finding.verdict.looksLike(verdict); });
    if (origin.stage == Stage::Saved || known == findings.end()) {
        return false;
    }
    ++known->count;
    return true;
}

} // namespace zrule::conformance
