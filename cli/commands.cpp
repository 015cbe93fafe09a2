#include "cli/command.hpp"
#include "cli/commands/check.hpp"

namespace zrule::cli {

std::vector<std::unique_ptr<Command>> allCommands() {
    std::vector<std::unique_ptr<Command>> commands;
    commands.push_back(makeCheckCommand());
    return commands;
}

} // namespace zrule::cli
