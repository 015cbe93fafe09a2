#pragma once

#include "cli/command.hpp"

namespace zrule::cli {

std::unique_ptr<Command> makeTestsCommand();

} // namespace zrule::cli
