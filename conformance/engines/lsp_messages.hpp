#pragma once

#include "conformance/engines/trial.hpp"

#include <nlohmann/json_fwd.hpp>

// The parts of the Language Server Protocol that name files and places.
namespace zrule::conformance::engines {

std::string uriOf(const std::filesystem::path& path);

// From 0, with columns in UTF-16.
nlohmann::json lspPosition(std::string_view text, std::uint32_t offset);

// The files after a WorkspaceEdit. Throws std::invalid_argument or nlohmann::json::exception if it is not one, or
// reaches beyond the files.
SourceFiles applyWorkspaceEdit(const nlohmann::json& edit, const SourceFiles& files, const std::filesystem::path& root);

} // namespace zrule::conformance::engines
