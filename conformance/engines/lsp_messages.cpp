#include "conformance/engines/lsp_messages.hpp"

#include "languages/edit/edits.hpp"
#include "languages/edit/lsp_places.hpp"

#include <nlohmann/json.hpp>

namespace zrule::conformance::engines {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

void applyTextEdits(SourceFiles& files, const fs::path& root, const std::string& uri, const json& textEdits) {
    const fs::path path = languages::pathOf(uri);
    const auto file = std::ranges::find_if(files, [&](const auto& each) { return root / each.path == path; });
    if (file == files.end()) {
        throw std::invalid_argument("it edits a file outside the program");
    }
    const languages::Lines lines(file->text);
    std::vector<languages::Edit> edits;
    for (const json& edit : textEdits.get_ref<const json::array_t&>()) {
        edits.push_back({{0, languages::lspOffset(edit.at("range").at("start"), lines, file->text.size()),
                          languages::lspOffset(edit.at("range").at("end"), lines, file->text.size())},
                         edit.at("newText")});
    }
    std::optional edited = languages::applyEdits({*file}, std::move(edits));
    if (!edited) {
        throw std::invalid_argument("its edits overlap");
    }
    *file = std::move(edited->front());
}

} // namespace

// Where a server gives both forms, the protocol prefers `documentChanges`.
SourceFiles applyWorkspaceEdit(const json& edit, const SourceFiles& files, const fs::path& root) {
    SourceFiles edited = files;
    if (const json documents = edit.value("documentChanges", json()); !documents.is_null()) {
        for (const json& change : documents.get_ref<const json::array_t&>()) {
            if (change.contains("kind")) {
                throw std::invalid_argument("it creates, moves or deletes a file, which was not offered");
            }
            applyTextEdits(edited, root, change.at("textDocument").at("uri"), change.at("edits"));
        }
    } else if (const json changes = edit.value("changes", json()); !changes.is_null()) {
        for (const auto& [uri, edits] : changes.get_ref<const json::object_t&>()) {
            applyTextEdits(edited, root, uri, edits);
        }
    }
    return edited;
}

} // namespace zrule::conformance::engines
