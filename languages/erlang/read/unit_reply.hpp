#pragma once

#include "languages/erlang/read/unit.hpp"

#include <nlohmann/json_fwd.hpp>

namespace zrule::languages::erlang {

// Adds the reply's problems to the diagnostics. None if one of them is an error.
std::optional<Unit> unitFrom(const nlohmann::json& reply, lang::Diagnostics& diagnostics);

} // namespace zrule::languages::erlang
