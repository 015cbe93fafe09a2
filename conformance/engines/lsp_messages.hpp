#pragma once

#include "conformance/engines/trial.hpp"

#include <nlohmann/json_fwd.hpp>

namespace zrule::conformance::engines {

// The files after a WorkspaceEdit. Throws std::invalid_argument or nlohmann::json::exception if it is not one, or
// reaches beyond the files.
SourceFiles applyWorkspaceEdit(const nlohmann::json& edit, const SourceFiles& files, const std::filesystem::path& root);

} // namespace zrule::conformance::engines
