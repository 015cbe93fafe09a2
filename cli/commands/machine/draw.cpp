#include "cli/commands/machine/commands.hpp"
#include "cli/machines/machine_files.hpp"
#include "cli/session.hpp"

namespace zrule::cli {
namespace {

class MachineDrawCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {.name = "machine draw",
                .summary = "Draw a machine through Graphviz",
                .example = "zrule machine draw vending.dot --hide NOK --out vending.svg"};
    }

    Options options() override {
        return {modelOption(model_),
                {"-o,--out", &picture_, "The picture: .svg, .png, .pdf or .dot. By default, DOT is printed", "FILE"},
                {"--hide", &hidden_, "Leave out the transitions with this output", "OUTPUT"}};
    }

    Exit run(Session& session) override {
        const machines::Mealy machine = loadMachine(session, model_);
        const std::vector<bool> isHidden = outputsNamed(machine, hidden_);
        std::vector<machines::Emphasis> emphases;
        emphases.reserve(machine.steps.size());
        for (const machines::Step& step : machine.steps) {
            emphases.push_back(isHidden[step.output] ? machines::Emphasis::Hidden : machines::Emphasis::Plain);
        }
        deliverPicture(session, picture_, machine, emphases);
        return Exit::Holds;
    }

private:
    std::string model_;
    std::string picture_;
    std::vector<std::string> hidden_;
};

} // namespace

std::unique_ptr<Command> makeMachineDrawCommand() {
    return std::make_unique<MachineDrawCommand>();
}

} // namespace zrule::cli
