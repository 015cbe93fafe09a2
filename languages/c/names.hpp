#pragma once

#include <span>
#include <string_view>

namespace zrule::languages::c {

// The words that C23 or GNU C keeps for itself, with the macros that no definition stands behind.
std::span<const std::string_view> keywords();

// It may be a keyword.
bool isIdentifier(std::string_view name);

} // namespace zrule::languages::c
