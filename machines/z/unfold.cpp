#include "machines/z/unfold.hpp"

#include "animator/codes.hpp"
#include "animator/value/print.hpp"
#include "machines/codes.hpp"
#include "machines/formats/draft.hpp"
#include "machines/z/names.hpp"

#include <fmt/format.h>

namespace zrule::machines {
namespace {

using animator::Bindings;

class Unfolder {
public:
    Unfolder(checker::Specification& specification, const animator::Options& animation, const UnfoldOptions& options)
        : specification_(specification), options_(options),
          system_(animator::findSystem(specification, options.operations)), animator_(specification, animation) {
        animator::Snapshot model;
        animator::closeGivenSets(model, specification.definitions(), options.search.scope);
        animator_.load(std::move(model));
    }

    Mealy unfold(lang::Diagnostics& warnings) {
        const animator::Run start = findStart();
        listInputs(warnings);
        animator::ExploreOptions search = options_.search;
        search.allowDeadlock = true;
        search.keepGraph = true;
        search.maxStates = std::min<std::uint64_t>(search.maxStates, Draft::maxTransitions / machine_.inputs.size());
        const animator::Exploration exploration = explore(specification_.builder(), animator_, system_, start, search);
        requireWhole(exploration);

        for (const Bindings& state : exploration.states) {
            machine_.stateNames.push_back(stateName(state));
        }
        machine_.steps.resize(exploration.states.size() * machine_.inputs.size());
        for (const animator::Transition& transition : exploration.transitions) {
            add(transition);
        }
        for (std::size_t transition = 0; transition < machine_.steps.size(); ++transition) {
            if (machine_.steps[transition].target == none) {
                machine_.steps[transition] = {static_cast<State>(transition / machine_.inputs.size()),
                                              machine_.outputs.add(options_.refusal)};
            }
        }
        return std::move(machine_);
    }

private:
    [[nodiscard]] std::string textOf(const animator::Binding& binding) const {
        const checker::Type* type = binding.variable->type;
        if (binding.value.kind() == animator::Kind::Construction && !binding.value.argument()) {
            return symbolOfName(type->given->branches[binding.value.branch()]->name.plain());
        }
        return print(binding.value, type, *animator_.snapshot().elements, {});
    }

    [[nodiscard]] std::string valuesOf(const Bindings& bindings) const {
        std::vector<std::string> values;
        for (const animator::Binding& binding : bindings) {
            values.push_back(textOf(binding));
        }
        return fmt::format("{}", fmt::join(values, ", "));
    }

    [[nodiscard]] std::string stateName(const Bindings& state) const {
        std::vector<std::string> parts;
        for (const animator::Binding& binding : state) {
            parts.push_back((state.size() == 1 ? "" : binding.variable->name.plain() + " = ") + textOf(binding));
        }
        return fmt::format("{}", fmt::join(parts, "; "));
    }

    [[nodiscard]] std::string callOf(std::size_t operation, const Bindings& inputs) const {
        if (system_.operations.size() == 1 && inputs.size() == 1) {
            return valuesOf(inputs);
        }
        const std::string name = system_.operations[operation].schema->name.plain();
        return inputs.empty() ? name : fmt::format("{}({})", name, valuesOf(inputs));
    }

    [[noreturn]] static void failAtLimit(const animator::Gap& gap) {
        throw lang::Failure(
            {.code = &animator::codes::undecided,
             .message = "the specification was not unfolded: " + gap.cause,
             .help = "it must have few enough states; `zrule machine unfold` takes --max-states and --timeout"});
    }

    animator::Run findStart() {
        const checker::Initialisation initialisation =
            initialisationOf(specification_, system_, options_.initialisation);
        animator::Run start = initialise(animator_, system_, initialisation, 2);
        const lang::Span span = initialisation.schema->span;
        if (start.outcomes.size() > 1) {
            throw lang::Failure(codes::notAMachine, span,
                                fmt::format("a machine has one initial state, and this allows both `{}` and `{}`",
                                            stateName(start.outcomes[0].state), stateName(start.outcomes[1].state)));
        }
        if (start.gap && start.gap->truth == animator::Truth::Unknown) {
            failAtLimit(*start.gap);
        }
        if (start.outcomes.empty() || start.gap) {
            throw lang::Failure(
                {.code = &codes::notAMachine,
                 .span = span,
                 .message = start.gap ? "the initial state hangs on an undefined term" : "there is no initial state",
                 .help = "`zrule explore` shows why"});
        }
        return start;
    }

    void listInputs(lang::Diagnostics& warnings) {
        for (std::size_t index = 0; index < system_.operations.size(); ++index) {
            const checker::Operation& operation = system_.operations[index];
            const animator::InputChoices choices(specification_.builder(), animator_, operation, options_.search.scope);
            for (std::size_t choice = 0; choice < choices.count(); ++choice) {
                const std::string call = callOf(index, choices.at(choice));
                if (call.empty() || machine_.inputs.find(call)) {
                    throw lang::Failure(
                        codes::notAMachine, operation.schema->span,
                        fmt::format("`{}` cannot be an input: it is empty, or stands for two calls", call));
                }
                machine_.inputs.add(call);
            }
            for (const checker::Variable* input : choices.narrowed()) {
                lang::report(warnings, codes::narrowedInput, operation.schema->span,
                             fmt::format("`{}` has too many values, so the machine takes only those in the scope",
                                         input->name.plain()))
                    .suggest("declare it in a finite set, or widen the scope with --scope and --max-int");
            }
        }
        if (machine_.inputs.size() == 0) {
            throw lang::Failure(codes::notAMachine, system_.operations.front().schema->span,
                                "no operation can be given its inputs");
        }
    }

    void requireWhole(const animator::Exploration& exploration) const {
        if (const std::optional<animator::Finding>& finding = exploration.finding) {
            const bool isUndefined = finding->kind == animator::Finding::Kind::Undefined;
            const std::size_t operation = finding->operation.value_or(0);
            throw lang::Failure(
                {.code = &codes::notAMachine,
                 .span = system_.operations[operation].schema->span,
                 .message = fmt::format("in the state `{}`, `{}` {}", stateName(exploration.states[finding->state]),
                                        callOf(operation, finding->inputs),
                                        isUndefined ? "hangs on an undefined term" : "finds its invariant broken"),
                 .help = "`zrule explore` shows why"});
        }
        if (exploration.limit) {
            failAtLimit(*exploration.limit);
        }
    }

    void add(const animator::Transition& transition) {
        const checker::Operation& operation = system_.operations[transition.operation];
        const std::string call = callOf(transition.operation, transition.inputs);
        if (transition.outputs.size() < operation.outputs.size()) {
            throw lang::Failure(codes::notAMachine, operation.schema->span,
                                fmt::format("an output of `{}` is a set that cannot be listed", call));
        }
        const Step step{static_cast<State>(transition.to),
                        machine_.outputs.add(operation.outputs.empty() ? "ok" : valuesOf(transition.outputs))};
        Step& slot =
            machine_
                .steps[machine_.transition(static_cast<State>(transition.from), machine_.inputs.find(call).value())];
        if (slot.target != none && slot != step) {
            lang::Diagnostic fault{.code = &codes::nondeterministic,
                                   .span = operation.schema->span,
                                   .message = fmt::format("the state `{}` has two outcomes for the input `{}`",
                                                          machine_.stateNames[transition.from], call)};
            for (const Step& outcome : {slot, step}) {
                fault.with("outcome", fmt::format("`{}`, and the state `{}`", machine_.outputs[outcome.output],
                                                  machine_.stateNames[outcome.target]));
            }
            throw lang::Failure(std::move(fault));
        }
        slot = step;
    }

    checker::Specification& specification_;
    const UnfoldOptions& options_;
    animator::System system_;
    animator::Animator animator_;
    Mealy machine_;
};

} // namespace

Mealy unfold(checker::Specification& specification, const animator::Options& animation, const UnfoldOptions& options,
             lang::Diagnostics& warnings) {
    return Unfolder(specification, animation, options).unfold(warnings);
}

} // namespace zrule::machines
