#include "cli/commands/machine/commands.hpp"
#include "cli/machines/machine_files.hpp"
#include "cli/machines/machine_text.hpp"
#include "cli/report/json_text.hpp"
#include "cli/session.hpp"
#include "machines/model/difference.hpp"

#include <fmt/format.h>

#include <array>

namespace zrule::cli {
namespace {

class MachineDiffCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {.name = "machine diff",
                .summary = "Find the shortest word that tells two machines apart",
                .example = "zrule machine diff learnt.dot specs/vending/vending.zr"};
    }

    Options options() override { return {modelOption(paths_[0], "A"), modelOption(paths_[1], "B")}; }

    Exit run(Session& session) override {
        const std::array pair{loadMachine(session, paths_[0]), loadMachine(session, paths_[1])};
        const std::array only{lacking(pair[0].inputs, pair[1].inputs), lacking(pair[1].inputs, pair[0].inputs)};
        const std::optional<machines::Word> word = shortestDifference(pair[0], pair[1]);
        const bool hasSameInputs = only[0].empty() && only[1].empty();
        session.setField("equivalent", hasSameInputs && !word ? "true" : "false");
        session.setField("only_in_a", jsonStrings(only[0]));
        session.setField("only_in_b", jsonStrings(only[1]));
        session.setField("difference", "null");

        std::string text;
        for (const std::size_t side : {0, 1}) {
            if (!only[side].empty()) {
                text += fmt::format("Only {} takes {}\n", paths_[side], machines::spelled(only[side]));
            }
        }
        if (word) {
            text += describeDifference(session, pair, pair[0].inputs.namesOf(*word));
        } else {
            text += hasSameInputs ? "The machines are equivalent.\n"
                                  : "No word of the inputs that both take tells them apart.\n";
        }
        if (!session.wantsJson()) {
            session.print(text);
        }
        return hasSameInputs && !word ? Exit::Holds : Exit::SubjectAtFault;
    }

private:
    std::string describeDifference(Session& session, const std::array<machines::Mealy, 2>& pair,
                                   const std::vector<std::string>& word) const {
        std::vector<std::vector<std::string>> rows{{"input", paths_[0], paths_[1]}};
        std::array states{pair[0].initial, pair[1].initial};
        std::array<std::vector<std::string>, 2> answers;
        for (const std::string& input : word) {
            rows.push_back({machines::spelled(input)});
            for (const std::size_t side : {0, 1}) {
                const machines::Mealy& machine = pair[side];
                const machines::Step& step = machine.step(states[side], machine.inputs.find(input).value());
                answers[side].push_back(machine.outputs[step.output]);
                rows.back().push_back(
                    fmt::format("{}, to {}", machines::spelled(answers[side].back()), machine.stateNames[step.target]));
                states[side] = step.target;
            }
        }
        session.setField("difference", fmt::format(R"({{"inputs":{},"a":{},"b":{}}})", jsonStrings(word),
                                                   jsonStrings(answers[0]), jsonStrings(answers[1])));
        return fmt::format("The machines differ on {}\n{}", machines::spelled(word), table(rows));
    }

    std::array<std::string, 2> paths_;
};

} // namespace

std::unique_ptr<Command> makeMachineDiffCommand() {
    return std::make_unique<MachineDiffCommand>();
}

} // namespace zrule::cli
