#include "cli/report/diagnostic_formats.hpp"

#include "cli/report/diagnostic_text.hpp"
#include "cli/report/json_text.hpp"
#include "languages/edit/lsp_places.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <filesystem>

namespace zrule::cli {
namespace {

using Json = nlohmann::ordered_json;

Json placeAsJson(const lang::Place& place) {
    return {{"file", place.file}, {"line", place.line}, {"column", place.column}};
}

template <typename Test>
std::string percentEncode(std::string_view text, Test isSafe) {
    std::string encoded;
    for (const char character : text) {
        const auto byte = static_cast<unsigned char>(character);
        encoded += isSafe(byte) ? std::string(1, character) : fmt::format("%{:02X}", byte);
    }
    return encoded;
}

// GitHub finds a file only by its path from the root of the checkout, which is where CI runs.
std::string repositoryPath(const std::string& file) {
    std::error_code ignored;
    const std::filesystem::path path = std::filesystem::path(file).lexically_normal();
    const std::filesystem::path relative = path.lexically_relative(std::filesystem::current_path(ignored));
    return (path.is_absolute() && !relative.empty() && *relative.begin() != ".." ? relative : path).generic_string();
}

Json sarifLocation(const lang::Place& place, lang::Span span, const lang::SourceSet& sources) {
    const std::string path = repositoryPath(place.file);
    const std::string uri = languages::escapedForUri(path);
    Json region{{"startLine", std::max<std::size_t>(place.line, 1)},
                {"startColumn", std::max<std::size_t>(place.column, 1)}};
    if (span.isKnown()) {
        const lang::Place end = sources.endPlace(span);
        region["endLine"] = std::max<std::size_t>(end.line, region["startLine"]);
        region["endColumn"] = end.column;
    }
    return {{"physicalLocation",
             {{"artifactLocation", {{"uri", path.starts_with('/') ? "file://" + uri : uri}}}, {"region", region}}}};
}

// SARIF reads `[text](target)` as a link, which in Z is a generic function applied. A blank makes no difference to Z.
std::string withoutLinks(std::string text) {
    for (std::size_t at = 0; (at = text.find("](", at)) != std::string::npos;) {
        text.insert(++at, " ");
    }
    return text;
}

Json sarifRule(const lang::Code& code) {
    const Json summary{{"text", code.summary}};
    return {{"id", code.id},
            {"shortDescription", summary},
            {"fullDescription", summary},
            {"help", summary},
            {"defaultConfiguration", {{"level", severityName(code.severity)}}}};
}

bool isInUsersFile(lang::Span span, const lang::SourceSet& sources) {
    return span.isKnown() && !sources.sourceOf(span).isBuiltIn;
}

} // namespace

std::string diagnosticsAsSarif(const lang::Diagnostics& diagnostics, const lang::SourceSet& sources) {
    std::vector<const lang::Code*> codes;
    Json rules = Json::array();
    Json results = Json::array();
    Json notifications = Json::array();
    for (const lang::Diagnostic& diagnostic : diagnostics) {
        const lang::Place place = placeOf(diagnostic, sources);
        Json result{{"level", severityName(diagnostic.severity())},
                    {"message", {{"text", withoutLinks(fullMessage(diagnostic))}}}};
        // GitHub rejects a result with no location, and a fault of the run is no finding.
        if (place.file.empty()) {
            notifications.push_back(std::move(result));
            continue;
        }
        if (std::ranges::find(codes, diagnostic.code) == codes.end()) {
            codes.push_back(diagnostic.code);
            rules.push_back(sarifRule(*diagnostic.code));
        }
        result["ruleId"] = diagnostic.code->id;
        result["ruleIndex"] = std::ranges::find(codes, diagnostic.code) - codes.begin();
        result["locations"].push_back(sarifLocation(place, diagnostic.span, sources));
        for (const lang::Diagnostic::Note& note : diagnostic.notes) {
            if (isInUsersFile(note.span, sources)) {
                Json related = sarifLocation(sources.place(note.span), note.span, sources);
                related["id"] = &note - diagnostic.notes.data() + 1;
                related["message"]["text"] = note.text;
                result["relatedLocations"].push_back(std::move(related));
            }
        }
        results.push_back(std::move(result));
    }
    const bool ranToEnd = std::ranges::all_of(
        diagnostics, [](const lang::Diagnostic& each) { return each.code->fault == lang::Fault::Subject; });
    Json run{{"tool", {{"driver", {{"name", "zrule"}, {"semanticVersion", ZRULE_VERSION}, {"rules", rules}}}}},
             {"columnKind", "unicodeCodePoints"},
             {"results", results}};
    run["invocations"].push_back({{"executionSuccessful", ranToEnd}, {"toolExecutionNotifications", notifications}});
    return jsonText({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                     {"version", "2.1.0"},
                     {"runs", Json::array({run})}},
                    2) +
           "\n";
}

std::string diagnosticAsGithubCommand(const lang::Diagnostic& diagnostic, const lang::SourceSet& sources) {
    const auto isData = [](unsigned char byte) { return byte != '%' && byte != '\n' && byte != '\r'; };
    const auto isProperty = [&](unsigned char byte) { return isData(byte) && byte != ':' && byte != ','; };
    const lang::Place place = placeOf(diagnostic, sources);
    std::string properties =
        place.file.empty() ? "" : fmt::format("file={},", percentEncode(repositoryPath(place.file), isProperty));
    if (place.line > 0) {
        const lang::Place end = diagnostic.span.isKnown() ? sources.endPlace(diagnostic.span) : place;
        // Columns are allowed only within one line.
        properties += end.line == place.line
                          ? fmt::format("line={},col={},endColumn={},", place.line, place.column, end.column)
                          : fmt::format("line={},endLine={},", place.line, end.line);
    }
    const std::string_view level =
        diagnostic.severity() == lang::Severity::Note ? "notice" : severityName(diagnostic.severity());
    return fmt::format("::{} {}title={}::{}\n", level, properties, diagnostic.code->id,
                       percentEncode(fullMessage(diagnostic), isData));
}

std::string diagnosticAsFuzzMessage(const lang::Diagnostic& diagnostic, const lang::SourceSet& sources) {
    const lang::Place place = placeOf(diagnostic, sources);
    if (place.line == 0) {
        return fmt::format("fuzz: {}{}\n", place.file.empty() ? "" : place.file + ": ", diagnostic.message);
    }
    std::string text = fmt::format("\"{}\", line {}: {}{}\n", place.file, place.line,
                                   diagnostic.isError() ? "" : "Warning - ", diagnostic.message);
    constexpr std::size_t longestPhrase = 200;
    if (const std::string phrase = sources.phrase(diagnostic.span); !phrase.empty() && phrase.size() <= longestPhrase) {
        text += fmt::format("> phrase: {}\n", phrase);
    }
    for (const lang::Diagnostic::Detail& detail : diagnostic.details) {
        text += fmt::format("> {}: {}\n", detail.label, detail.text);
    }
    return text + (diagnostic.help.empty() ? "" : fmt::format("> help: {}\n", diagnostic.help)) + "\n";
}

std::string diagnosticsAsJson(const lang::Diagnostics& diagnostics, const lang::SourceSet& sources) {
    Json all = Json::array();
    for (const lang::Diagnostic& diagnostic : diagnostics) {
        Json entry = placeAsJson(placeOf(diagnostic, sources));
        if (diagnostic.span.isKnown()) {
            const lang::Place end = sources.endPlace(diagnostic.span);
            entry["end_line"] = end.line;
            entry["end_column"] = end.column;
        }
        entry["severity"] = severityName(diagnostic.severity());
        entry["code"] = diagnostic.code->id;
        entry["message"] = diagnostic.message;
        for (const lang::Diagnostic::Detail& detail : diagnostic.details) {
            entry["details"][detail.label] = detail.text;
        }
        if (!diagnostic.help.empty()) {
            entry["help"] = diagnostic.help;
        }
        for (const lang::Diagnostic::Note& note : diagnostic.notes) {
            Json related = placeAsJson(sources.place(note.span));
            related["message"] = note.text;
            entry["notes"].push_back(std::move(related));
        }
        all.push_back(std::move(entry));
    }
    return jsonText(all);
}

} // namespace zrule::cli
