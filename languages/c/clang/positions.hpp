#pragma once

#include "languages/c/clang/macros.hpp"

namespace zrule::languages::c {

// Whether the declaration of a function has an attribute that names a parameter by its position, as `nonnull(1)` does.
bool countsParameters(CXCursor function, Unit& unit, const Macros& macros);

} // namespace zrule::languages::c
