#include "machines/model/minimise.hpp"

#include "cli/commands/machine/commands.hpp"
#include "cli/machines/machine_files.hpp"
#include "cli/machines/machine_text.hpp"
#include "cli/report/counted.hpp"
#include "cli/session.hpp"

#include <fmt/format.h>

namespace zrule::cli {
namespace {

class MachineMinimiseCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {.name = "machine minimise",
                .summary = "Write the machine with the fewest states that behaves alike",
                .example = "zrule machine minimise vending.dot --out small.dot"};
    }

    Options options() override {
        Options all = output_.options();
        all.insert(all.begin(), modelOption(model_));
        return all;
    }

    Exit run(Session& session) override {
        output_.check();
        const machines::Mealy machine = loadMachine(session, model_);
        const machines::Mealy minimal = minimised(machine);
        output_.deliver(session, minimal);
        const std::string size = describeSize(session, minimal);
        session.setField("states_before", std::to_string(machine.size()));
        if (!session.wantsJson() && !output_.path().empty()) {
            session.print(fmt::format("{}: {}, from {}\n", output_.path(), size, counted(machine.size(), "state")));
        }
        return Exit::Holds;
    }

private:
    std::string model_;
    MachineOutput output_;
};

} // namespace

std::unique_ptr<Command> makeMachineMinimiseCommand() {
    return std::make_unique<MachineMinimiseCommand>();
}

} // namespace zrule::cli
