#pragma once

#include "spec-lang/tree/document.hpp"

#include <string>

namespace zrule::lang {

// The users' paragraphs as the S-expressions of `fuzz -l`, which other tools read. Throws Failure at a form that only
// ISO Z has.
std::string dumpAsLisp(const Document& document, const SourceSet& sources);

} // namespace zrule::lang
