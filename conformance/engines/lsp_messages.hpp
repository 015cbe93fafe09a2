#pragma once

#include "conformance/engines/trial.hpp"
#include "languages/program/lines.hpp"

#include <nlohmann/json_fwd.hpp>

// The parts of the Language Server Protocol that name files and places.
namespace zrule::conformance::engines {

std::string uriOf(const std::filesystem::path& path);

// Throws std::invalid_argument if it names no file.
std::filesystem::path pathOf(std::string_view uri);

// In a text of that size, whose end may be given as the line after its last. Throws std::invalid_argument or
// nlohmann::json::exception if it is no position.
std::uint32_t lspOffset(const nlohmann::json& position, const languages::Lines& lines, std::size_t size);

// From 0, with columns in UTF-16.
nlohmann::json lspPosition(std::string_view text, std::uint32_t offset);

// The files after a WorkspaceEdit. Throws std::invalid_argument or nlohmann::json::exception if it is not one, or
// reaches beyond the files.
SourceFiles applyWorkspaceEdit(const nlohmann::json& edit, const SourceFiles& files, const std::filesystem::path& root);

} // namespace zrule::conformance::engines
