#pragma once

#include "languages/language.hpp"

namespace zrule::languages::erlang {

// Each declaration gets a value of its own, and each name that refers to one prints it. Nodes without a name are left
// out. None if a name cannot be spelt or refers to nothing, or Erlang cannot nest and order the declarations so.
std::optional<Rendering> renderState(const Program& state);

} // namespace zrule::languages::erlang
