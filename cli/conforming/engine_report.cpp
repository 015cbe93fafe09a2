#include "cli/conforming/engine_report.hpp"

#include "cli/animating/animation_text.hpp"
#include "cli/report/counted.hpp"
#include "cli/report/json_text.hpp"
#include "cli/session.hpp"
#include "cli/source/source_subject.hpp"
#include "conformance/codes.hpp"
#include "languages/edit/diff.hpp"
#include "languages/registry.hpp"
#include "spec-lang/source/encoding.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace zrule::cli {
namespace {

namespace engines = conformance::engines;
using engines::Outcome;
using Json = nlohmann::ordered_json;
using languages::SourceFiles;

// A shrunk program is shown whole.
constexpr std::size_t contextLines = 25;
constexpr std::size_t mostLinesShown = 80;

std::string indented(std::string_view text, std::size_t indent) {
    const std::string readable = lang::decode(std::string(text));
    const std::vector<std::string_view> lines = languages::splitLines(readable);
    std::string shown;
    for (const std::string_view line : std::span(lines).first(std::min(lines.size(), mostLinesShown))) {
        shown.append(indent, ' ').append(line).append(line.ends_with('\n') ? "" : "\n");
    }
    return lines.size() > mostLinesShown
               ? fmt::format("{}{:{}}and {} more lines\n", shown, "", indent, lines.size() - mostLinesShown)
               : shown;
}

std::string firstDifference(const std::string& before, const std::string& after) {
    const std::vector<std::string_view> old = languages::splitLines(before);
    const std::vector<std::string_view> now = languages::splitLines(after);
    const auto [was, is] = std::ranges::mismatch(old, now);
    const auto quoted = [](const auto& lines, auto line) {
        return line == lines.end() ? "nothing" : fmt::format("`{}`", line->substr(0, line->find('\n')));
    };
    return fmt::format("line {} of its output was {}, and is now {}", was - old.begin() + 1, quoted(old, was),
                       quoted(now, is));
}

// The one that holds the request's node.
const languages::SourceFile& mainFileOf(const engines::Trial& trial) {
    const auto* node = engines::firstOf<engines::NodeInput>(trial.inputs);
    return trial.project.files[node != nullptr ? node->range.file : 0];
}

Json filesJson(const SourceFiles& files) {
    Json object = Json::object();
    for (const auto& [path, text] : files) {
        object[path] = text;
    }
    return object;
}

std::string tally(const std::map<std::string, std::size_t>& counts) {
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [name, count] : counts) {
        parts.push_back(fmt::format("{} {}", count, name));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

class Presenter {
public:
    Presenter(Session& session, const EngineReportSettings& settings)
        : session_(session), settings_(settings), operation_(settings.rule.operation().schema->name.key()) {}

    void add(const engines::Finding& finding) {
        const engines::Judgement& judgement = finding.judgement;
        const std::string folder = save(finding);
        const std::string title = fmt::format("{}: {}", nameOf(judgement.outcome), judgement.cause);
        const std::string details = describe(finding, folder);
        if (session_.wantsJson()) {
            (judgement.outcome == Outcome::Undecided ? undecided_ : findings_).push_back(asJson(finding, folder));
        } else if (session_.format() == "junit") {
            const auto milder =
                judgement.outcome == Outcome::Refused ? TestCase::Result::Skipped : TestCase::Result::Error;
            session_.addTestCase({.group = operation_,
                                  .name = judgement.cause,
                                  .result = judgement.isFailure() ? TestCase::Result::Failed : milder,
                                  .type = std::string(nameOf(judgement.outcome)),
                                  .message = judgement.message,
                                  .details = details});
        } else {
            session_.print(fmt::format("{} [{}]\n{}\n",
                                       session_.paint(judgement.isFailure() ? Colour::Red : Colour::Yellow, title),
                                       counted(finding.count, "request"), details));
        }
    }

    void finish(const engines::Report& report) {
        if (session_.format() == "text") {
            session_.print(summaryOf(report));
        } else if (report.passed() > 0) {
            session_.addTestCase({.group = operation_, .name = "requests that passed"});
        }
        const Json fields{{"passed", report.passed()},
                          {"failed", report.failed()},
                          {"refused", report.count(Outcome::Refused)},
                          {"unharmed", report.count(Outcome::Unharmed)},
                          {"skipped", report.count(Outcome::Skipped)},
                          {"seed", settings_.seed},
                          {"stages", report.requestsByStage},
                          {"rulings", report.requestsByRuling},
                          {"not_covered", report.notCovered},
                          {"carried_out", report.carriedOut},
                          {"findings", findings_},
                          {"undecided", undecided_}};
        session_.setFields(jsonText(fields));
    }

private:
    std::string save(const engines::Finding& finding) {
        if (settings_.findingsFolder.empty() || finding.judgement.outcome == Outcome::Undecided) {
            return {};
        }
        try {
            return saveFinding(settings_.findingsFolder, finding.trial, finding.judgement.after, settings_.rule,
                               settings_.language);
        } catch (const lang::Failure& failure) {
            session_.report(failure.diagnostic());
            return {};
        }
    }

    // The conjuncts that the request breaks, as text or as JSON. Failing those, the place of the refusal's constant.
    [[nodiscard]] std::string reasons(const engines::Finding& finding, bool inJson) const {
        if (finding.why.empty()) {
            if (!finding.refusalSpan.isKnown()) {
                return inJson ? "[]" : "";
            }
            const lang::SourceSet& sources = settings_.specification.sources();
            const lang::Place place = sources.place(finding.refusalSpan);
            const std::string phrase = sources.phrase(finding.refusalSpan);
            return inJson ? jsonText(Json::array({{{"file", place.file}, {"line", place.line}, {"text", phrase}}}))
                          : fmt::format("    {}:{}: {}\n", place.file, place.line, phrase);
        }
        SourceSubject source(languages::makeLanguage(settings_.language.name()), *finding.program);
        source.attach(finding.snapshot);
        AnimationText text(session_, settings_.specification, finding.snapshot, settings_.rule.operation().predicate);
        text.locateIn(&source);
        return inJson ? text.explanationJson(finding.why) : text.explanation(finding.why, 4);
    }

    [[nodiscard]] std::string describe(const engines::Finding& finding, const std::string& folder) const {
        const engines::Judgement& judgement = finding.judgement;
        const SourceFiles& before = finding.trial.project.files;
        std::string text =
            indented(fmt::format("{} with {}: {}", operation_, inputsInWords(finding.trial), judgement.message), 2);
        text += indented(
            judgement.after ? unifiedDiff(before, *judgement.after, contextLines) : mainFileOf(finding.trial).text, 4);
        if (judgement.restored) {
            text += "  there and back, it is:\n" + indented(unifiedDiff(before, *judgement.restored), 4);
        }
        if (judgement.outcome == Outcome::Behaviour && !judgement.isDoubtful) {
            text += indented(firstDifference(judgement.outputBefore, judgement.outputAfter), 2);
        }
        for (const auto& [label, fact] : judgement.details) {
            text += indented(fmt::format("{}: {}", label, fact), 2);
        }
        if (!judgement.refusal.empty()) {
            text += fmt::format("  the rule refuses this: {}\n{}", judgement.refusal, reasons(finding, false));
        }
        text += finding.repeats ? "" : "  it did not fail in this way when it was sent again\n";
        return text + (folder.empty() ? "" : fmt::format("  saved in {}\n", folder));
    }

    [[nodiscard]] Json asJson(const engines::Finding& finding, const std::string& folder) const {
        const engines::Judgement& judgement = finding.judgement;
        const languages::SourceFile& file = mainFileOf(finding.trial);
        Json actual = Json::object();
        for (const auto& [label, fact] : judgement.details) {
            actual[label] = actual.contains(label) ? actual[label].get<std::string>() + "; " + fact : fact;
        }
        if (judgement.outcome == Outcome::Behaviour && !judgement.isDoubtful) {
            actual.update({{"output_before", judgement.outputBefore}, {"output_after", judgement.outputAfter}});
        }
        const Json after = judgement.after ? filesJson(*judgement.after) : Json::object();
        Json json{{"kind", nameOf(judgement.outcome)},
                  {"op", operation_},
                  {"cause", judgement.cause},
                  {"message", judgement.message},
                  {"case", Json::parse(requestJson(finding.trial, settings_.rule, settings_.language))},
                  {"actual", actual},
                  {"why", Json::parse(reasons(finding, true), nullptr, false)},
                  {"before", file.text},
                  {"after", after.value(file.path, Json())},
                  {"stage", finding.stage},
                  {"from", finding.origin},
                  {"count", finding.count},
                  {"repeats", finding.repeats},
                  {"shrunk_from", finding.shrunkFrom}};
        if (finding.trial.project.files.size() > 1 || after.size() > 1) {
            json.update({{"files_before", filesJson(finding.trial.project.files)}, {"files_after", after}});
        }
        if (judgement.restored) {
            json["files_restored"] = filesJson(*judgement.restored);
        }
        if (!folder.empty()) {
            json["file"] = folder;
        }
        return json;
    }

    [[nodiscard]] std::string summaryOf(const engines::Report& report) const {
        const auto defects = std::ranges::count_if(
            report.findings, [](const engines::Finding& each) { return each.judgement.isFailure(); });
        std::string text =
            fmt::format("{}: {} passed, {} failed, {} refused though safe; {} (seed {})\n", operation_, report.passed(),
                        report.failed(), report.count(Outcome::Refused), counted(defects, "defect"), settings_.seed);
        const auto addLine = [&](bool isWorthSaying, const std::string& line) {
            text += isWorthSaying ? "  " + line + '\n' : "";
        };
        addLine(!report.requestsByStage.empty(), "requests: " + tally(report.requestsByStage));
        addLine(!report.requestsByRuling.empty(), "by the rule: " + tally(report.requestsByRuling));
        addLine(!report.notCovered.empty(), fmt::format("not covered: {}", fmt::join(report.notCovered, ", ")));
        addLine(report.count(Outcome::Unharmed) > 0,
                fmt::format("carried out against the rule, with no harm seen: {}", report.count(Outcome::Unharmed)));
        addLine(report.count(Outcome::Undecided) > 0, fmt::format("undecided: {}", report.count(Outcome::Undecided)));
        addLine(report.count(Outcome::Skipped) > 0,
                fmt::format("skipped, as the request or its program is not valid: {}", report.count(Outcome::Skipped)));
        addLine(report.casesLeftOut > 0, fmt::format("derived cases that no program shows: {}", report.casesLeftOut));
        addLine(!report.stoppedBecause.empty(), "stopped early: " + report.stoppedBecause);
        return text;
    }

    Session& session_;
    const EngineReportSettings& settings_;
    std::string operation_;
    Json findings_ = Json::array();
    Json undecided_ = Json::array();
};

} // namespace

Exit presentReport(Session& session, const EngineReportSettings& settings, const engines::Report& report) {
    Presenter presenter(session, settings);
    // The gravest come last in text, where they stay on the screen.
    std::vector<const engines::Finding*> findings;
    std::ranges::transform(report.findings, std::back_inserter(findings),
                           [](const engines::Finding& each) { return &each; });
    if (session.format() == "text") {
        std::ranges::reverse(findings);
    }
    std::ranges::for_each(findings, [&](const engines::Finding* finding) { presenter.add(*finding); });
    presenter.finish(report);
    if (report.requestsByStage.empty() && report.stoppedBecause.empty()) {
        session.report(
            {.code = &conformance::codes::noCalls,
             .span = settings.rule.operation().schema->span,
             .message = "no request was found for this rule, so nothing is tested",
             .help = "it must accept some request, and change the state, on a generated program or on --sources"});
    } else if (report.carriedOut == 0 && report.failed() == 0 && report.stoppedBecause.empty()) {
        // To refuse everything is to agree with each of the rule's refusals.
        session.report({.code = &conformance::codes::noEdits,
                        .message = "the engine carried out no safe request, so the run shows nothing",
                        .help = report.count(Outcome::Refused) > 0
                                    ? "its reasons are among the findings; check that it is set up for this operation"
                                    : "no safe request was judged; try more --cases, or other --sources"});
    }
    if (report.failed() > 0) {
        return Exit::SubjectAtFault;
    }
    return report.count(Outcome::Undecided) > 0 ? Exit::Undecided : Exit::Holds;
}

} // namespace zrule::cli
