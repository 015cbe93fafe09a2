#pragma once

#include "languages/language.hpp"

namespace zrule::languages::c {

// Language::generate for C. Each declaration has a value of its own, and all code runs.
SourceFiles generateProgram(const GeneratorKnobs& knobs);

} // namespace zrule::languages::c
