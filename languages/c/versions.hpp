#pragma once

#include "languages/versions.hpp"

namespace zrule::languages::c {

// A function's label is its name. Where that does not tell it from another, its unit's name and a colon come first.
// Null if it reports an error.
std::unique_ptr<Versions> readVersions(VersionSources sources, lang::Diagnostics& diagnostics);

} // namespace zrule::languages::c
