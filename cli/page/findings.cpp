#include "cli/page/findings.hpp"

#include "animator/snapshot/format.hpp"
#include "animator/snapshot/json_document.hpp"
#include "cli/page/codes.hpp"
#include "cli/page/diffs.hpp"
#include "cli/page/graph.hpp"
#include "cli/page/scene_table.hpp"
#include "cli/report/counted.hpp"
#include "spec-lang/source/encoding.hpp"
#include "spec-lang/source/file.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <filesystem>

namespace zrule::cli::page {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t maxBytes = std::size_t{256} << 20U;

// Null where the field is missing.
const Json& fieldOf(const Json& object, const char* name) {
    static const Json missing;
    return object.contains(name) ? object.at(name) : missing;
}

std::string textOf(const Json& value) {
    return value.is_string() ? value.get<std::string>() : value.is_null() ? "" : value.dump();
}

Html labelled(const std::string& caption, const std::string& text) {
    return text.empty() ? Html() : element("figure", element("figcaption", caption) + element("pre", text));
}

// A file that only one side has is compared with nothing.
Html filesDiff(const std::string& remark, const Json& before, const Json& after) {
    Json all = before;
    all.update(after);
    Html html;
    for (const auto& file : all.items()) {
        const std::string& path = file.key();
        const std::string fate = !before.contains(path) ? " (new)" : !after.contains(path) ? " (deleted)" : "";
        html += textDiff(fmt::format("{}{}{}", path, fate, remark), before.value(path, ""), after.value(path, ""));
    }
    return html;
}

// A finding about a tool that edits source code.
Html editOf(const Json& finding) {
    const Json& request = finding.at("case");
    const std::string path = request.at("files").empty() ? "" : textOf(request.at("files").front());
    const Json before = finding.value("files_before", Json{{path, finding.at("before")}});
    Html edit;
    if (!fieldOf(finding, "after").is_null() || !fieldOf(finding, "files_after").empty()) {
        edit = filesDiff("", before, finding.value("files_after", Json{{path, finding.at("after")}}));
    }
    Html html = edit.empty() ? labelled("The program, which is not edited", finding.at("before")) : edit;
    if (finding.contains("files_restored")) {
        html += filesDiff(", there and back", before, finding.at("files_restored"));
    }
    const Json& actual = fieldOf(finding, "actual");
    html += textDiff("The program's output", textOf(fieldOf(actual, "output_before")),
                     textOf(fieldOf(actual, "output_after")));
    std::string facts;
    for (const auto& input : request.at("inputs").items()) {
        const Json& value = input.value();
        facts += input.key() + "? = ";
        facts += value.contains("line")
                     ? fmt::format("{} {} at {}:{}:{}\n", value.value("kind", ""), value.value("name", ""),
                                   value.value("file", ""), value.value("line", 0), value.value("column", 0))
                     : textOf(value) + "\n";
    }
    html = labelled("The request", facts) + html;
    for (const auto& fact : actual.items()) {
        html += fact.key().starts_with("output_") ? Html() : labelled(fact.key(), textOf(fact.value()));
    }
    return html;
}

class FindingWriter {
public:
    FindingWriter(checker::Specification& specification, const Places& places)
        : specification_(specification), places_(places) {}

    [[nodiscard]] Html cardOf(const Json& finding, bool isDecided) const {
        const std::string kind = finding.at("kind");
        const std::string cause = textOf(fieldOf(finding, "cause"));
        const std::string message = textOf(fieldOf(finding, "message"));
        // To refuse a safe request does no harm.
        const Standing standing = !isDecided          ? Standing::Undecided
                                  : kind == "refused" ? Standing::Neutral
                                                      : Standing::Fails;
        Html body = cause.empty() ? Html() : element("p", message);
        body += finding.contains("before") ? editOf(finding) : callOf(finding);
        body += labelled("The end of its stderr", textOf(fieldOf(finding, "stderr"))) + reasonsOf(finding);
        std::string origin = "From " + textOf(finding.value("from", Json("an unnamed call")));
        origin += "; seen " + counted(finding.value("count", std::uint64_t{1}), "time") + ".";
        origin += finding.value("repeats", true) ? "" : " It did not fail again on a fresh process.";
        const Html title = badge(standing, kind) + " " + element("b", textOf(finding.at("op"))) + ": " +
                           (cause.empty() ? message : cause);
        return foldable("card", title, element("div", body + styled("p", "note", origin)),
                        standing != Standing::Neutral);
    }

private:
    [[nodiscard]] Html reasonsOf(const Json& finding) const {
        std::string lines;
        for (const Json& reason : fieldOf(finding, "why")) {
            lines += fmt::format("{}:{}: {}\n", textOf(reason.at("file")), textOf(reason.at("line")),
                                 textOf(reason.at("text")));
            for (const Json& note : fieldOf(reason, "notes")) {
                lines += "    " + textOf(note) + "\n";
            }
        }
        return lines.empty() ? Html() : element("figure", element("figcaption", "It breaks") + places_.listing(lines));
    }

    // Values are read by their declarations, since JSON alone does not tell a set from a sequence.
    [[nodiscard]] Html typedCallOf(const Json& finding) const {
        const checker::Operation operation = checker::findOperation(specification_, textOf(finding.at("op")));
        const animator::Layout layout = animator::layoutOf(specification_, operation);
        const Json& call = finding.at("case");
        const animator::Snapshot before = animator::SnapshotText("case", call.dump()).read(layout);
        Scene scene = sceneOf(before, layout.declarations);
        const auto addOutcome = [&](const std::string& title, const Json& json) {
            if (json.is_object()) {
                const animator::Outcome outcome =
                    animator::SnapshotText(title, json.dump()).readOutcome(layout, operation.outputs, before);
                scene.outcomes.push_back(columnOf(title, outcome, before, layout.declarations));
            }
        };
        const Json& actual = fieldOf(finding, "actual");
        addOutcome(call.value("unique", false) ? "Expected" : "One allowed outcome", fieldOf(call, "expected"));
        addOutcome("Actual", actual);
        return (scene.outcomes.size() == 2 ? valueDiff(scene.outcomes[0], scene.outcomes[1]) : Html()) +
               styled("div", "scene", graphsOf(scene) + tableOf(scene)) +
               labelled("The reply", actual.is_string() ? textOf(actual) : "");
    }

    // A finding about an implementation that is given states.
    [[nodiscard]] Html callOf(const Json& finding) const {
        const Json& call = finding.at("case");
        std::string earlier;
        for (const Json& request : fieldOf(call, "earlier")) {
            earlier += request.dump() + "\n";
        }
        const Html history = labelled("It fails only after these requests", earlier);
        try {
            return typedCallOf(finding) + history;
        } catch (const lang::Failure& failure) {
            const Json& expected = fieldOf(call, "expected");
            const Json& actual = fieldOf(finding, "actual");
            const Html outcome = expected.is_object() && actual.is_object()
                                     ? textDiff("− Expected   + Actual", expected.dump(1) + "\n", actual.dump(1) + "\n")
                                     : labelled("The reply", textOf(actual));
            return element("p", "This call does not fit the specification, so it is shown as JSON: " +
                                    failure.diagnostic().message) +
                   outcome + labelled("The call", call.dump()) + history;
        }
    }

    checker::Specification& specification_;
    const Places& places_;
};

struct Tally {
    std::uint64_t passed = 0;
    std::uint64_t failed = 0;
    std::uint64_t undecided = 0;
    std::uint64_t incomplete = 0; // runs that ended early or in an error, or that tested nothing

    [[nodiscard]] std::string text() const {
        return fmt::format("{} passed, {} failed", counted(passed, "call"), failed) +
               (undecided > 0 ? fmt::format(", {} undecided", counted(undecided, "finding")) : "") +
               (incomplete > 0 ? fmt::format(", {} incomplete", counted(incomplete, "run")) : "");
    }
};

Html runIn(const Json& run, const FindingWriter& writer, Tally& total) {
    Tally own{run.at("passed"), run.at("failed"), fieldOf(run, "undecided").size()};
    Html html;
    for (const Json& diagnostic : fieldOf(run, "diagnostics")) {
        const std::string severity = diagnostic.at("severity");
        own.incomplete = severity == "error" ? 1 : own.incomplete;
        html += element("p", element("b", severity) + ": " + textOf(diagnostic.at("message")));
    }
    for (const Json& operation : fieldOf(run, "operations")) {
        if (const std::string cause = textOf(fieldOf(operation, "stopped")); !cause.empty()) {
            own.incomplete = 1;
            html += element("p", element("b", textOf(fieldOf(operation, "op"))) + " stopped early: " + cause);
        }
    }
    own.incomplete = own.passed + own.failed + own.undecided == 0 ? 1 : own.incomplete;
    for (const Json& finding : run.at("findings").get_ref<const Json::array_t&>()) {
        html += writer.cardOf(finding, true);
    }
    for (const Json& finding : fieldOf(run, "undecided")) {
        html += writer.cardOf(finding, false);
    }
    total = {total.passed + own.passed, total.failed + own.failed, total.undecided + own.undecided,
             total.incomplete + own.incomplete};
    return styled("p", "note", own.text() + ".") + html;
}

} // namespace

Section findingSection(checker::Specification& specification, const std::vector<std::string>& files,
                       const Places& places) {
    const FindingWriter writer(specification, places);
    Section section;
    Tally total;
    for (const std::string& file : files) {
        if (std::error_code ignored; std::filesystem::is_directory(file, ignored)) {
            throw lang::Failure(
                {.code = &codes::badFindings,
                 .message = "this is a folder, and not the result of a conformance run",
                 .help = "replay it with `zrule conform --findings`, and save what `--format json` prints",
                 .place = lang::Place{file}});
        }
        const std::string text = lang::decode(lang::readFile(file, maxBytes));
        // It gives the line of a syntax error, and limits the depth.
        std::ignore = animator::JsonDocument(file, text);
        try {
            section.body += element("h3", element("code", file)) + runIn(Json::parse(text), writer, total);
        } catch (const Json::exception& error) {
            const std::string_view cause = error.what();
            throw lang::Failure({.code = &codes::badFindings,
                                 .message = fmt::format("this is not the result of a conformance run: {}",
                                                        cause.substr(cause.find("] ") + 2)),
                                 .help = "save what `zrule conform --format json` prints",
                                 .place = lang::Place{file}});
        }
    }
    const bool isUndecided = total.undecided + total.incomplete > 0;
    section.summary = total.text();
    section.standing = total.failed > 0 ? Standing::Fails : isUndecided ? Standing::Undecided : Standing::Holds;
    section.exit = total.failed > 0 ? Exit::SubjectAtFault : isUndecided ? Exit::Undecided : Exit::Holds;
    return section;
}

} // namespace zrule::cli::page
