#include "cli/report/diagnostic_formats.hpp"

#include "cli/report/diagnostic_text.hpp"

#include <nlohmann/json.hpp>

namespace zrule::cli {
namespace {

using Json = nlohmann::ordered_json;

// A file's name need not be UTF-8.
std::string dump(const Json& json, int indent = -1) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json placeAsJson(const lang::Place& place) {
    return {{"file", place.file}, {"line", place.line}, {"column", place.column}};
}

} // namespace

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
    return dump(all);
}

} // namespace zrule::cli
