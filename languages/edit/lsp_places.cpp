#include "languages/edit/lsp_places.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <charconv>

namespace zrule::languages {

std::string escapedForUri(std::string_view path) {
    std::string escaped;
    for (const char character : path) {
        const auto byte = static_cast<unsigned char>(character);
        const bool isPlain =
            std::isalnum(byte) != 0 || std::string_view("/-._~").find(character) != std::string_view::npos;
        escaped += isPlain ? std::string(1, character) : fmt::format("%{:02X}", byte);
    }
    return escaped;
}

std::string uriOf(const std::filesystem::path& path) {
    return "file://" + escapedForUri(path.string());
}

std::filesystem::path pathOf(std::string_view uri) {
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
    return std::filesystem::path(path).lexically_normal();
}

std::uint32_t lspOffset(const nlohmann::json& position, const Lines& lines, std::size_t size) {
    if (!position.at("line").is_number_unsigned() || !position.at("character").is_number_unsigned()) {
        throw std::invalid_argument("a position is not two natural numbers");
    }
    const auto fromOne = [&](const char* key) {
        return std::min<std::size_t>(position.at(key).get<std::size_t>(), UINT32_MAX) + 1;
    };
    return lines.offsetOf({fromOne("line"), fromOne("character")}, ColumnUnit::Utf16).value_or(size);
}

nlohmann::json lspPosition(const Lines& lines, std::size_t offset) {
    const Position position = lines.positionOf(offset, ColumnUnit::Utf16);
    return {{"line", position.line - 1}, {"character", position.column - 1}};
}

} // namespace zrule::languages
