#pragma once

#include "languages/program/lines.hpp"

#include <nlohmann/json_fwd.hpp>

#include <filesystem>

namespace zrule::languages {

// How the Language Server Protocol names files and places, for zrule as a client and as a server.

// With each byte that a URI cannot hold as %XX.
std::string escapedForUri(std::string_view path);

std::string uriOf(const std::filesystem::path& path);

// Throws std::invalid_argument if it names no file.
std::filesystem::path pathOf(std::string_view uri);

// In a text of that size, whose end may be given as the line after its last. Throws std::invalid_argument or
// nlohmann::json::exception if it is no position.
std::uint32_t lspOffset(const nlohmann::json& position, const Lines& lines, std::size_t size);

// From 0, with columns in UTF-16.
nlohmann::json lspPosition(const Lines& lines, std::size_t offset);

} // namespace zrule::languages
