#include "cli/conforming/finding_text.hpp"

#include "cli/animating/animation_text.hpp"
#include "cli/report/counted.hpp"
#include "conformance/protocol/messages.hpp"

#include <fmt/core.h>

#include <sstream>

namespace zrule::cli {
namespace {

constexpr std::size_t depth = 6;
constexpr std::size_t maxEarlierShown = 5;
constexpr std::size_t maxRequestShown = 300;

animator::Explanation explanationOf(conformance::Oracle& oracle, const conformance::Finding& finding) {
    if (finding.verdict.kind == conformance::Verdict::Kind::Mismatch) {
        return oracle.explain(finding.call, *finding.verdict.actual);
    }
    return finding.verdict.kind == conformance::Verdict::Kind::InvalidCall
               ? oracle.explainRefusal(finding.call.snapshot)
               : animator::Explanation();
}

std::string section(std::string_view heading, const std::string& lines) {
    return lines.empty() ? "" : fmt::format("    {}:\n{}", heading, lines);
}

std::string indented(const std::string& text) {
    std::string lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        lines += fmt::format("{:{}}{}\n", "", depth, line);
    }
    return lines;
}

std::string earlierRequests(const conformance::Finding& finding) {
    std::string lines;
    const std::span<const std::string> all = finding.earlier;
    for (const std::string& request : all.last(std::min(all.size(), maxEarlierShown))) {
        lines += indented(conformance::excerptOf(request, maxRequestShown));
    }
    return section(fmt::format("it fails only after {}{}", counted(all.size(), "earlier request"),
                               all.size() > maxEarlierShown ? ", which end with" : ""),
                   lines);
}

} // namespace

std::string findingDetails(const Session& session, conformance::Oracle& oracle, const conformance::Finding& finding) {
    const conformance::Call& call = finding.call;
    const conformance::Verdict& verdict = finding.verdict;
    const AnimationText text(session, oracle.specification(), call.snapshot, oracle.operation().predicate);
    std::string details = finding.repeats ? "" : "    it did not fail again on a fresh process, so it is not shrunk\n";
    details += earlierRequests(finding) + section("call", text.snapshot(depth));
    if (!call.expected.state.empty()) {
        details += section(call.isUnique ? "expected" : "expected, for example", text.changes(call.expected, depth));
    }
    details += section("actual", verdict.actual ? text.changes(*verdict.actual, depth) : indented(verdict.reply));
    details += section("stderr", indented(verdict.remarks));
    return details + section("breaks", text.explanation(explanationOf(oracle, finding), depth));
}

std::string findingReasons(const Session& session, conformance::Oracle& oracle, const conformance::Finding& finding) {
    const AnimationText text(session, oracle.specification(), finding.call.snapshot, oracle.operation().predicate);
    return text.explanationJson(explanationOf(oracle, finding));
}

} // namespace zrule::cli
