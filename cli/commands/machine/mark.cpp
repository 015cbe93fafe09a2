#include "animator/snapshot/json_document.hpp"
#include "cli/commands/machine/commands.hpp"
#include "cli/machines/machine_files.hpp"
#include "cli/machines/machine_text.hpp"
#include "cli/report/counted.hpp"
#include "cli/report/json_text.hpp"
#include "cli/session.hpp"
#include "machines/component/live.hpp"
#include "machines/learn/recorded.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace zrule::cli {
namespace {

using machines::Mealy;

void showUses(Session& session, const Mealy& machine, const machines::Marking& marking, std::size_t traces) {
    std::vector<std::vector<std::string>> rows{{"state", "used", "unused"}};
    std::vector<std::string> objects;
    for (machines::State state = 0; state < machine.size(); ++state) {
        std::vector<std::string> used;
        std::vector<std::string> unused;
        for (machines::Input input = 0; input < machine.inputs.size(); ++input) {
            const std::size_t uses = marking.uses[machine.transition(state, input)];
            const std::string name = machines::spelled(machine.inputs[input]);
            (uses > 0 ? used : unused).push_back(uses > 1 ? fmt::format("{} ({})", name, uses) : name);
            objects.push_back(fmt::format(R"({{"state":{},"input":{},"uses":{}}})",
                                          animator::jsonString(machine.stateNames[state]),
                                          animator::jsonString(machine.inputs[input]), uses));
        }
        rows.push_back({machine.stateNames[state], fmt::format("{}", fmt::join(used, ", ")),
                        used.empty() ? "all" : fmt::format("{}", fmt::join(unused, ", "))});
    }
    const std::size_t used = marking.uses.size() - std::ranges::count(marking.uses, 0);
    session.setField("traces", std::to_string(traces));
    session.setField("used", std::to_string(used));
    session.setField("transitions", fmt::format("[{}]", fmt::join(objects, ",")));
    if (!session.wantsJson()) {
        session.print(fmt::format("{} of {} are used by {}.\n{}", used, counted(marking.uses.size(), "transition"),
                                  counted(traces, "trace"), table(rows)));
    }
}

void showDisagreements(Session& session, const Mealy& machine, const machines::Marking& marking,
                       const std::vector<machines::Trace>& traces) {
    std::vector<std::string> objects;
    std::string text;
    for (const auto& [trace, index, state] : marking.disagreements) {
        const machines::TraceStep& step = traces[trace][index];
        const lang::Place place = session.sources().place(step.span);
        const std::string& expected = machine.outputs[machine.step(state, step.input).output];
        machines::Word word = inputsOf(traces[trace]);
        word.resize(index + 1);
        text += fmt::format("{}:{}: in state {}, the trace answers {} with {}, and the machine with {}\n", place.file,
                            place.line, machine.stateNames[state], machines::spelled(machine.inputs[step.input]),
                            machines::spelled(*step.output), machines::spelled(expected));
        objects.push_back(fmt::format(R"({{"file":{},"line":{},"state":{},"inputs":{},"expected":{},"recorded":{}}})",
                                      animator::jsonString(place.file), place.line,
                                      animator::jsonString(machine.stateNames[state]),
                                      jsonStrings(machine.inputs.namesOf(word)), animator::jsonString(expected),
                                      animator::jsonString(*step.output)));
    }
    session.setField("disagreements", fmt::format("[{}]", fmt::join(objects, ",")));
    if (!session.wantsJson()) {
        session.print(text.empty() ? "No trace disagrees with the machine.\n" : text);
    }
}

std::vector<machines::Emphasis> emphasesOf(const Mealy& machine, const machines::Marking& marking,
                                           const std::vector<machines::Trace>& traces) {
    std::vector<machines::Emphasis> emphases;
    emphases.reserve(marking.uses.size());
    for (const std::size_t uses : marking.uses) {
        emphases.push_back(uses > 0 ? machines::Emphasis::Used : machines::Emphasis::Faint);
    }
    for (const auto& [trace, index, state] : marking.disagreements) {
        emphases[machine.transition(state, traces[trace][index].input)] = machines::Emphasis::Wrong;
    }
    return emphases;
}

class MachineMarkCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {.name = "machine mark",
                .summary = "Show which transitions recorded traces use, and where they disagree",
                .example = "zrule machine mark vending.dot specs/vending/sales.log --out marked.svg"};
    }

    Options options() override {
        return {modelOption(model_),
                {.names = "TRACES", .target = &traces_, .help = "A file of recorded traces", .required = true},
                {"--reset", &resetLine_, "A line that ends a trace, as a blank one does", "TEXT"},
                {"-o,--out", &picture_, "Also draw the marked machine: .svg, .png, .pdf or .dot", "FILE"}};
    }

    Exit run(Session& session) override {
        const Mealy machine = loadMachine(session, model_);
        const std::vector<machines::Trace> traces = loadTraces(session, traces_, machine.inputs, resetLine_);
        const machines::Marking marking = markTraces(machine, traces);
        showUses(session, machine, marking, traces.size());
        showDisagreements(session, machine, marking, traces);
        if (!picture_.empty()) {
            deliverPicture(session, picture_, machine, emphasesOf(machine, marking, traces));
        }
        return marking.disagreements.empty() ? Exit::Holds : Exit::SubjectAtFault;
    }

private:
    std::string model_;
    std::vector<std::string> traces_;
    std::string resetLine_ = machines::LiveOptions{}.resetLine;
    std::string picture_;
};

} // namespace

std::unique_ptr<Command> makeMachineMarkCommand() {
    return std::make_unique<MachineMarkCommand>();
}

} // namespace zrule::cli
