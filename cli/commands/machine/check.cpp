#include "cli/commands/machine/commands.hpp"
#include "cli/machines/machine_files.hpp"
#include "cli/machines/machine_text.hpp"
#include "cli/session.hpp"
#include "machines/model/access.hpp"
#include "machines/model/minimise.hpp"

#include <fmt/format.h>

namespace zrule::cli {
namespace {

class MachineCheckCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {.name = "machine check",
                .summary = "Check that a machine is complete and deterministic, and describe it",
                .example = "zrule machine check vending.dot"};
    }

    Options options() override { return {modelOption(model_)}; }

    Exit run(Session& session) override {
        const machines::Mealy machine = loadMachine(session, model_);
        const std::size_t reachable = machines::AccessTree(machine).order().size();
        const std::size_t minimal = minimised(machine).size();
        const std::string size = describeSize(session, machine);
        session.setField("reachable_states", std::to_string(reachable));
        session.setField("minimal_states", std::to_string(minimal));
        if (!session.wantsJson()) {
            session.print(size + "\n");
            session.print(table({{"initial", machine.stateNames[machine.initial]},
                                 {"inputs", machines::spelled(machine.inputs.names())},
                                 {"outputs", machines::spelled(outputsInUse(machine))}}));
            session.print(
                minimal == machine.size()
                    ? "It is complete, deterministic and minimal.\n"
                    : fmt::format(
                          "It is complete and deterministic. Of its states, {} can be reached, and {} would do.\n",
                          reachable, minimal));
        }
        return Exit::Holds;
    }

private:
    std::string model_;
};

} // namespace

std::unique_ptr<Command> makeMachineCheckCommand() {
    return std::make_unique<MachineCheckCommand>();
}

} // namespace zrule::cli
