#include "cli/lsp/features.hpp"
#include "cli/report/diagnostic_text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <set>

namespace zrule::cli::lsp {
namespace {

// An editor slows down under more, and nobody reads them.
constexpr std::size_t maxDiagnostics = 500;

// At the top of the file, until it is given a range.
Json asJson(const lang::Diagnostic& diagnostic, const std::string& lead) {
    const Json top{{"line", 0}, {"character", 0}};
    return {{"range", {{"start", top}, {"end", top}}},
            {"severity", static_cast<int>(diagnostic.severity()) + 1},
            {"code", diagnostic.code->id},
            {"source", "zrule"},
            {"message", lead + fullMessage(diagnostic)},
            {"relatedInformation", Json::array()}};
}

std::string leadFor(const lang::Place& place) {
    return place.line == 0 ? place.file + ": " : fmt::format("{}:{}: ", place.file, place.line);
}

} // namespace

Json diagnosticsOf(const Workspace& workspace, const Analysis& analysis, const Path& path) {
    Json list = Json::array();
    std::set<Path> otherFiles;
    for (const lang::Diagnostic& diagnostic : analysis.diagnostics()) {
        const Path file = analysis.pathOf(diagnostic.span);
        if (list.size() >= maxDiagnostics) {
            break;
        }
        if (file == path || file.empty()) {
            list.push_back(asJson(diagnostic, ""));
            if (!file.empty()) {
                list.back()["range"] = analysis.rangeOf(diagnostic.span);
            }
            for (const lang::Diagnostic::Note& note : diagnostic.notes) {
                if (!analysis.pathOf(note.span).empty()) {
                    list.back()["relatedInformation"].push_back(
                        {{"location", analysis.locationOf(note.span)}, {"message", note.text}});
                }
            }
        } else if (diagnostic.isError() && !workspace.documents.contains(file) && otherFiles.insert(file).second) {
            list.push_back(asJson(diagnostic, leadFor(analysis.sources().place(diagnostic.span))));
            list.back()["relatedInformation"].push_back(
                {{"location", analysis.locationOf(diagnostic.span)}, {"message", "the first error in that file"}});
        }
    }
    return list;
}

Json diagnosticsOf(const lang::Failure& failure) {
    const lang::Diagnostic& diagnostic = failure.diagnostic();
    return Json::array({asJson(diagnostic, diagnostic.place ? leadFor(*diagnostic.place) : "")});
}

} // namespace zrule::cli::lsp
