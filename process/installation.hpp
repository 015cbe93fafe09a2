#pragma once

#include <filesystem>

namespace zrule::process {

// The folder `share/zrule` that belongs to the running program: beside it in a build folder, and beside its own folder
// once installed. Empty if there is none.
std::filesystem::path dataFolder();

} // namespace zrule::process
