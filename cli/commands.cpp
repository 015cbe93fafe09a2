#include "cli/commands/machine/commands.hpp"

#include "cli/command.hpp"
#include "cli/commands/check.hpp"
#include "cli/commands/compare.hpp"
#include "cli/commands/completion.hpp"
#include "cli/commands/conform.hpp"
#include "cli/commands/equiv.hpp"
#include "cli/commands/eval.hpp"
#include "cli/commands/explore.hpp"
#include "cli/commands/fmt.hpp"
#include "cli/commands/generate.hpp"
#include "cli/commands/impact.hpp"
#include "cli/commands/infer.hpp"
#include "cli/commands/init.hpp"
#include "cli/commands/lsp.hpp"
#include "cli/commands/manual.hpp"
#include "cli/commands/pre.hpp"
#include "cli/commands/prove.hpp"
#include "cli/commands/regress.hpp"
#include "cli/commands/repl.hpp"
#include "cli/commands/report.hpp"
#include "cli/commands/run.hpp"
#include "cli/commands/snapshot.hpp"
#include "cli/commands/tests.hpp"
#include "cli/commands/validate.hpp"

namespace zrule::cli {

std::vector<CommandGroup> allCommandGroups() {
    return {{"machine", "Learn what a component does as a Mealy machine, test other code against it, and guard it"}};
}

std::vector<std::unique_ptr<Command>> allCommands() {
    std::vector<std::unique_ptr<Command>> commands;
    commands.push_back(makeInitCommand());
    commands.push_back(makeCheckCommand());
    commands.push_back(makeFmtCommand());
    commands.push_back(makeEvalCommand());
    commands.push_back(makeRunCommand());
    commands.push_back(makeReplCommand());
    commands.push_back(makeExploreCommand());
    commands.push_back(makePreCommand());
    commands.push_back(makeProveCommand());
    commands.push_back(makeEquivCommand());
    commands.push_back(makeCompareCommand());
    commands.push_back(makeInferCommand());
    commands.push_back(makeTestsCommand());
    commands.push_back(makeReportCommand());
    commands.push_back(makeSnapshotCommand());
    commands.push_back(makeGenerateCommand());
    commands.push_back(makeConformCommand());
    commands.push_back(makeRegressCommand());
    commands.push_back(makeImpactCommand());
    commands.push_back(makeValidateCommand());
    commands.push_back(makeLspCommand());
    commands.push_back(makeCompletionCommand());
    commands.push_back(makeManualCommand());
    commands.push_back(makeMachineCheckCommand());
    commands.push_back(makeMachineConvertCommand());
    commands.push_back(makeMachineMinimiseCommand());
    commands.push_back(makeMachineDiffCommand());
    commands.push_back(makeMachineDrawCommand());
    commands.push_back(makeMachineUnfoldCommand());
    commands.push_back(makeMachineStubCommand());
    commands.push_back(makeMachineLearnCommand());
    commands.push_back(makeMachineMarkCommand());
    commands.push_back(makeMachineTestsCommand());
    commands.push_back(makeMachineGuardCommand());
    commands.push_back(makeMachineServeCommand());
    return commands;
}

} // namespace zrule::cli
