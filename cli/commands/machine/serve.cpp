#include "cli/commands/machine/commands.hpp"
#include "cli/machines/machine_files.hpp"
#include "cli/session.hpp"
#include "machines/component/live.hpp"

#include <cstdio>
#include <iostream>

namespace zrule::cli {
namespace {

class MachineServeCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {.name = "machine serve",
                .summary = "Play a machine as a component, on standard input and output",
                .example = "zrule machine serve vending.dot",
                .formats = {"text"}};
    }

    Options options() override {
        return {modelOption(model_), {"--reset", &resetLine_, "The line that resets it, which gets no answer", "TEXT"}};
    }

    Exit run(Session& session) override {
        const machines::Mealy machine = loadMachine(session, model_);
        machines::State state = machine.initial;
        for (std::string line; std::getline(std::cin, line);) {
            if (line.ends_with('\r')) {
                line.pop_back();
            }
            if (line == resetLine_ && !machine.inputs.find(line)) {
                state = machine.initial;
            } else if (!line.empty()) {
                const machines::Step& step = machine.step(state, symbolNamed(machine.inputs, line, "input"));
                state = step.target;
                session.print(machine.outputs[step.output] + "\n");
                std::fflush(stdout);
            }
        }
        return Exit::Holds;
    }

private:
    std::string model_;
    std::string resetLine_ = machines::LiveOptions{}.resetLine;
};

} // namespace

std::unique_ptr<Command> makeMachineServeCommand() {
    return std::make_unique<MachineServeCommand>();
}

} // namespace zrule::cli
