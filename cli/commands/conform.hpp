#pragma once

#include "cli/command.hpp"

namespace zrule::cli {

std::unique_ptr<Command> makeConformCommand();

} // namespace zrule::cli
