#include "cli/validating/validation_report.hpp"

#include "cli/report/counted.hpp"
#include "cli/report/json_text.hpp"
#include "cli/session.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace zrule::cli {
namespace {

using changes::validate::PathRow;
using languages::Age;
using languages::bothAges;
using languages::Function;
using Json = nlohmann::ordered_json;

constexpr std::size_t mostRowsShown = 16;
constexpr std::size_t widestAlignedCondition = 60;

std::vector<std::string> labelsOf(const std::vector<const Function*>& functions) {
    std::vector<std::string> labels;
    std::ranges::transform(functions, std::back_inserter(labels), &Function::label);
    return labels;
}

std::string testsOf(const languages::Trial& trial) {
    return counted(trial.calls, "call") + (trial.raised > 0 ? fmt::format(", {} of which raise", trial.raised) : "") +
           (trial.unfinished > 0 ? fmt::format("; {} more end in neither version", trial.unfinished) : "");
}

std::string remarkOn(const changes::validate::Finding& finding, std::size_t bound) {
    switch (finding.verdict) {
    case changes::validate::Verdict::Tested:
        return ": " + testsOf(finding.trial);
    case changes::validate::Verdict::Bounded:
        return fmt::format(": the same for up to {} of each loop or recursion", counted(bound, "round")) +
               (finding.trial.calls > 0 ? ", and in " + testsOf(finding.trial) : "");
    case changes::validate::Verdict::Skipped:
        return ": " + finding.reason;
    default:
        return "";
    }
}

std::string tableOf(Age age, const std::vector<PathRow>& rows) {
    const std::span shown(rows.data(), std::min(rows.size(), mostRowsShown));
    std::size_t width = 0;
    for (const PathRow& row : shown) {
        width = std::max(width, std::min(row.condition.size(), widestAlignedCondition));
    }
    std::string table = fmt::format("  {}: {}\n", wordFor(age), counted(rows.size(), "path"));
    for (const PathRow& row : shown) {
        table += fmt::format("    {:{}}  ->  {}\n", row.condition, width, row.result);
    }
    return table + (shown.size() < rows.size() ? "    ... --format json has the rest\n" : "");
}

std::string textOf(const Session& session, const changes::validate::Finding& finding, std::size_t bound) {
    const auto& [before, after] = finding.functions;
    const Colour colour =
        finding.verdict == changes::validate::Verdict::Differs ? Colour::Red
        : finding.verdict == changes::validate::Verdict::Proved || finding.verdict == changes::validate::Verdict::Tested
            ? Colour::Green
            : Colour::Yellow;
    std::string text = fmt::format("{}{}  {}{}\n", session.paint(Colour::Bold, before->label),
                                   after != nullptr && after->label != before->label ? " -> " + after->label : "",
                                   session.paint(colour, nameOf(finding.verdict)), remarkOn(finding, bound));
    if (finding.verdict == changes::validate::Verdict::Differs) {
        const languages::Difference& difference = finding.trial.difference;
        for (const Age age : bothAges) {
            text += fmt::format("  {}: {} {}\n", wordFor(age), difference.calls[age], difference.deeds[age]);
        }
        text += before->isExported ? "" : "  It is not exported, and its callers may never pass these arguments.\n";
    }
    if (finding.verdict == changes::validate::Verdict::Bounded && !finding.reason.empty()) {
        text += "  beyond that: " + finding.reason + "\n";
    }
    for (const std::string& assumption : finding.assumptions) {
        text += "  assuming that " + assumption + "\n";
    }
    if (finding.paths) {
        text += tableOf(Age::Old, finding.paths->before) + tableOf(Age::New, finding.paths->after);
    }
    if (after != nullptr) {
        text += fmt::format("  size {} -> {}, branching {} -> {}, nesting {} -> {}\n", before->metrics.size,
                            after->metrics.size, before->metrics.branching, after->metrics.branching,
                            before->metrics.nesting, after->metrics.nesting);
    }
    return text;
}

Json jsonOf(const changes::validate::Finding& finding, Age age) {
    const Function* function = finding.functions[age];
    if (function == nullptr) {
        return nullptr;
    }
    Json fields{{"name", function->label},
                {"file", function->place.file},
                {"line", function->place.line},
                {"size", function->metrics.size},
                {"branching", function->metrics.branching},
                {"nesting", function->metrics.nesting}};
    if (finding.paths) {
        fields["paths"] = Json::array();
        for (const PathRow& row : (*finding.paths)[age]) {
            fields["paths"].push_back({{"condition", row.condition}, {"result", row.result}});
        }
    }
    if (finding.verdict == changes::validate::Verdict::Differs) {
        fields["call"] = finding.trial.difference.calls[age];
        fields["behaviour"] = finding.trial.difference.deeds[age];
    }
    return fields;
}

Json jsonOf(const changes::validate::Finding& finding) {
    Json fields{{"name", finding.functions.before->label},
                {"verdict", nameOf(finding.verdict)},
                {"exported", finding.functions.before->isExported},
                {"tests", finding.trial.calls},
                {"raised", finding.trial.raised},
                {"unfinished", finding.trial.unfinished},
                {"reason", finding.reason.empty() ? Json() : Json(finding.reason)},
                {"assumptions", finding.assumptions}};
    for (const Age age : bothAges) {
        fields[wordFor(age)] = jsonOf(finding, age);
    }
    return fields;
}

} // namespace

std::string validationText(const Session& session, const ValidationReport& report) {
    std::string text;
    for (const changes::validate::Finding& finding : report.findings) {
        text += textOf(session, finding, report.settings.bound) + "\n";
    }
    for (const Age age : bothAges) {
        if (const auto& single = report.correspondence.single[age]; !single.empty()) {
            text += fmt::format("{}: {}\n", age == Age::Old ? "Removed" : "Added", fmt::join(labelsOf(single), ", "));
        }
    }
    const std::string all = counted(report.versions.functions(Age::Old).size(), "function");
    if (report.findings.empty()) {
        return text + (report.settings.takesExportedOnly ? "The change affects no exported function.\n"
                                                         : fmt::format("The change affects none of {}.\n", all));
    }
    std::vector<std::string> counts;
    for (const changes::validate::Verdict verdict : changes::validate::allVerdicts) {
        if (const auto count = std::ranges::count(report.findings, verdict, &changes::validate::Finding::verdict);
            count > 0) {
            counts.push_back(fmt::format("{} {}", count, nameOf(verdict)));
        }
    }
    const bool hasTests = std::ranges::any_of(
        report.findings, [](const changes::validate::Finding& each) { return each.trial.calls > 0; });
    return text + fmt::format("{} of {}: {}{}.\n", report.findings.size(), all, fmt::join(counts, ", "),
                              hasTests ? fmt::format(" (seed {})", report.settings.tests.seed) : "");
}

std::string validationJson(const ValidationReport& report) {
    Json fields{{"language", report.versions.language()},
                {"seed", report.settings.tests.seed},
                {"bound", report.settings.bound},
                {"total", report.versions.functions(Age::Old).size()},
                {"functions", Json::array()},
                {"removed", labelsOf(report.correspondence.single.before)},
                {"added", labelsOf(report.correspondence.single.after)}};
    for (const changes::validate::Finding& finding : report.findings) {
        fields["functions"].push_back(jsonOf(finding));
    }
    return jsonText(fields);
}

} // namespace zrule::cli
