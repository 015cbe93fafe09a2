#include "machines/learn/recorded.hpp"

#include "machines/codes.hpp"

#include <fmt/core.h>

namespace zrule::machines {

lang::Diagnostics askTraces(Teacher& teacher, const std::vector<Trace>& traces) {
    lang::Diagnostics errors;
    for (const Trace& trace : traces) {
        const Word word = inputsOf(trace);
        const Answer answer = teacher.observations().answer(teacher.ask(Observations::root, word));
        for (std::size_t index = 0; index < trace.size(); ++index) {
            const std::string& actual = teacher.outputs()[answer[index]];
            if (trace[index].output.value_or(actual) != actual) {
                lang::report(
                    errors, codes::traceDisagrees, trace[index].span,
                    fmt::format("the trace has `{}`, but the component answers `{}`", *trace[index].output, actual))
                    .with("word", spelled(teacher.inputs().namesOf(WordView(word).first(index + 1))))
                    .suggest("a trace must start in the initial state, and hold every input since");
                break;
            }
        }
    }
    return errors;
}

Marking markTraces(const Mealy& machine, const std::vector<Trace>& traces) {
    Marking marking{.uses = std::vector<std::size_t>(machine.steps.size())};
    for (std::size_t trace = 0; trace < traces.size(); ++trace) {
        State state = machine.initial;
        for (std::size_t index = 0; index < traces[trace].size(); ++index) {
            const TraceStep& recorded = traces[trace][index];
            const Step& step = machine.step(state, recorded.input);
            if (recorded.output && *recorded.output != machine.outputs[step.output]) {
                marking.disagreements.push_back({trace, index, state});
                break;
            }
            ++marking.uses[machine.transition(state, recorded.input)];
            state = step.target;
        }
    }
    return marking;
}

} // namespace zrule::machines
