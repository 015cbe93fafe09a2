#pragma once

#include "languages/language.hpp"

namespace zrule::languages::c {

// Language::read for C.
Program readProgram(const std::vector<std::filesystem::path>& units, const ReadOptions& options,
                    lang::Diagnostics& diagnostics);

} // namespace zrule::languages::c
