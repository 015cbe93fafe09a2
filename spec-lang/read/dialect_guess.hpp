#pragma once

#include "spec-lang/source/notation.hpp"
#include "spec-lang/source/source_set.hpp"

#include <span>
#include <vector>

namespace zrule::lang {

// The dialects in which to try the LaTeX among the files, the likeliest first.
std::vector<Dialect> likelyDialects(std::span<const Source* const> files);

} // namespace zrule::lang
