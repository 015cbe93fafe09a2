#include "cli/codes.hpp"
#include "cli/commands/machine/commands.hpp"
#include "cli/machines/machine_files.hpp"
#include "cli/machines/machine_text.hpp"
#include "cli/session.hpp"

namespace zrule::cli {
namespace {

class MachineConvertCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {.name = "machine convert",
                .summary = "Write a machine in another format, or as a specification in Z",
                .example = "zrule machine convert vending.dot --out vending.aut"};
    }

    Options options() override {
        Options all = output_.options();
        all.insert(all.begin(), modelOption(model_));
        all.push_back(
            {"--missing", &missing_, "Fill each gap with a transition that stays put and gives this", "OUTPUT"});
        return all;
    }

    Exit run(Session& session) override {
        output_.check();
        if (missing_.find_first_of("\r\n") != std::string::npos) {
            throw lang::Failure(codes::usage, {}, "--missing takes one line");
        }
        const machines::Mealy machine =
            loadMachine(session, model_, {missing_.empty() ? std::nullopt : std::optional(missing_)});
        output_.deliver(session, machine);
        describeSize(session, machine);
        return Exit::Holds;
    }

private:
    std::string model_;
    std::string missing_;
    MachineOutput output_;
};

} // namespace

std::unique_ptr<Command> makeMachineConvertCommand() {
    return std::make_unique<MachineConvertCommand>();
}

} // namespace zrule::cli
