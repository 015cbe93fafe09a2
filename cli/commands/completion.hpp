#pragma once

#include "cli/command.hpp"

namespace zrule::cli {

std::unique_ptr<Command> makeCompletionCommand();

} // namespace zrule::cli
