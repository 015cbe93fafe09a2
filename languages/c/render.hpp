#pragma once

#include "languages/language.hpp"

namespace zrule::languages::c {

// Language::render for C. It keeps the state's scopes, declarations, names and their order, and which declarations are
// linked. It leaves out arguments, effects, `token` and `fixed`, and any use that refers to nothing.
std::optional<Rendering> renderState(const Program& state);

} // namespace zrule::languages::c
