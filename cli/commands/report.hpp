#pragma once

#include "cli/command.hpp"

namespace zrule::cli {

std::unique_ptr<Command> makeReportCommand();

} // namespace zrule::cli
