#pragma once

#include "languages/versions.hpp"

namespace zrule::languages::erlang {

// Null if it reports an error.
std::unique_ptr<Versions> readVersions(VersionSources sources, lang::Diagnostics& diagnostics);

} // namespace zrule::languages::erlang
