#pragma once

#include "cli/command.hpp"

namespace zrule::cli {

std::unique_ptr<Command> makeMachineCheckCommand();
std::unique_ptr<Command> makeMachineConvertCommand();
std::unique_ptr<Command> makeMachineMinimiseCommand();
std::unique_ptr<Command> makeMachineDiffCommand();
std::unique_ptr<Command> makeMachineDrawCommand();
std::unique_ptr<Command> makeMachineUnfoldCommand();
std::unique_ptr<Command> makeMachineStubCommand();
std::unique_ptr<Command> makeMachineLearnCommand();
std::unique_ptr<Command> makeMachineMarkCommand();
std::unique_ptr<Command> makeMachineTestsCommand();
std::unique_ptr<Command> makeMachineGuardCommand();
std::unique_ptr<Command> makeMachineServeCommand();

} // namespace zrule::cli
