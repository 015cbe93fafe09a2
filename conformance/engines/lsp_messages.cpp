#include "conformance/engines/lsp_messages.hpp"

#include "languages/edit/edits.hpp"
#include "languages/program/lines.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <charconv>

namespace zrule::conformance::engines {
namespace {

namespace fs = std::filesystem;
using languages::ColumnUnit;
using nlohmann::json;

void applyTextEdits(SourceFiles& files, const fs::path& root, const std::string& uri, const json& textEdits) {
    const fs::path path = pathOf(uri);
    const auto file = std::ranges::find_if(files, [&](const auto& each) { return root / each.path == path; });
    if (file == files.end()) {
        throw std::invalid_argument("it edits a file outside the program");
    }
    const languages::Lines lines(file->text);
    std::vector<languages::Edit> edits;
    for (const json& edit : textEdits.get_ref<const json::array_t&>()) {
        edits.push_back({{0, lspOffset(edit.at("range").at("start"), lines, file->text.size()),
                          lspOffset(edit.at("range").at("end"), lines, file->text.size())},
                         edit.at("newText")});
    }
    std::optional edited = languages::applyEdits({*file}, std::move(edits));
    if (!edited) {
        throw std::invalid_argument("its edits overlap");
    }
    *file = std::move(edited->front());
}

} // namespace

fs::path pathOf(std::string_view uri) {
    if (!uri.starts_with("file:")) {
        throw std::invalid_argument("it names something that is no file");
    }
    uri.remove_prefix(uri.starts_with("file://") ? std::min(uri.find('/', 7), uri.size()) : 5);
    std::string path;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        auto byte = static_cast<unsigned char>(uri[at]);
        if (byte == '%' && at + 2 < uri.size()) {
            at = std::from_chars(uri.data() + at + 1, uri.data() + at + 3, byte, 16).ptr - uri.data() - 1;
        }
        path += static_cast<char>(byte);
    }
    return fs::path(path).lexically_normal();
}

std::uint32_t lspOffset(const json& position, const languages::Lines& lines, std::size_t size) {
    if (!position.at("line").is_number_unsigned() || !position.at("character").is_number_unsigned()) {
        throw std::invalid_argument("a position is not two natural numbers");
    }
    const auto fromOne = [&](const char* key) {
        return std::min<std::size_t>(position.at(key).get<std::size_t>(), UINT32_MAX) + 1;
    };
    return lines.offsetOf({fromOne("line"), fromOne("character")}, ColumnUnit::Utf16).value_or(size);
}

std::string uriOf(const fs::path& path) {
    std::string uri = "file://";
    for (const unsigned char byte : path.string()) {
        const bool isPlain = std::isalnum(byte) != 0 ||
                             std::string_view("/-._~").find(static_cast<char>(byte)) != std::string_view::npos;
        uri += isPlain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
    }
    return uri;
}

json lspPosition(std::string_view text, std::uint32_t offset) {
    const languages::Position position = languages::Lines(text).positionOf(offset, ColumnUnit::Utf16);
    return {{"line", position.line - 1}, {"character", position.column - 1}};
}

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
