#pragma once

#include <span>
#include <string_view>

namespace zrule::languages::c {

// The words that C23 or GNU C keeps for itself, with the macros that no definition stands behind.
std::span<const std::string_view> keywords();

// It may be a keyword.
bool isIdentifier(std::string_view name);

// Whether it gives the name of the function that it is in, as `__func__` does.
bool namesOwnFunction(std::string_view word);

} // namespace zrule::languages::c
