#include "conformance/generate/calls.hpp"

#include <algorithm>

namespace zrule::conformance {
namespace {

using animator::Binding;
using animator::Bindings;
using Variables = std::vector<const checker::Variable*>;

constexpr std::size_t drawsForEachBranch = 16;
constexpr std::size_t solutionsToChooseFrom = 8;
constexpr std::size_t maxAims = 6;

Variables concatenated(Variables variables, const Variables& more) {
    variables.insert(variables.end(), more.begin(), more.end());
    return variables;
}

} // namespace

CallMaker::CallMaker(Oracle& oracle, const Numbers& numbers)
    : scout_(oracle), operation_(oracle.operation()),
      sketcher_(oracle.specification().builder(), oracle.format().layout()), numbers_(numbers),
      changesState_(oracle.branches().size()) {}

// Those for which the sampler finds no value are left out.
Bindings CallMaker::drawInputs(Sampler& sampler) {
    Bindings inputs;
    for (const checker::Variable* input : operation_.inputs) {
        if (Value value = sampler.draw(sketcher_.declared(input))) {
            inputs.push_back({input, std::move(value)});
        }
    }
    return inputs;
}

// Drawing gives the most variety. A narrow guard needs a search: first for one input, and then for all.
std::optional<Bindings> CallMaker::inputsFor(const Branch& branch, Sampler& sampler, Random& random) {
    if (operation_.inputs.empty()) {
        return scout_.holds(branch.guard) ? std::optional(Bindings()) : std::nullopt;
    }
    Bindings inputs;
    for (std::size_t draws = 0; draws < drawsForEachBranch; ++draws) {
        inputs = drawInputs(sampler);
        if (inputs.size() == operation_.inputs.size() && scout_.holds(branch.guard, inputs)) {
            return inputs;
        }
    }
    if (inputs.size() == operation_.inputs.size() && inputs.size() > 1) {
        Binding& open = random.among(inputs);
        const auto solutions = scout_.solve(branch.guard, {&open.variable, 1}, solutionsToChooseFrom, inputs);
        if (!solutions.empty()) {
            open = random.among(solutions).front();
            return inputs;
        }
    }
    const auto solutions = scout_.solve(branch.guard, operation_.inputs, solutionsToChooseFrom);
    return solutions.empty() ? std::nullopt : std::optional(random.among(solutions));
}

std::optional<Call> CallMaker::admit(Sketch sketch, const Bindings& inputs) {
    for (const checker::Variable* input : operation_.inputs) {
        sketch.components.push_back(
            {Component::Role::Input, input, &sketcher_.declared(input), animator::valueOf(inputs, input)});
    }
    return scout_.admit(snapshotOf(sketch));
}

// A branch that changes the state has more to get wrong than a refusal, so it comes first more often.
std::vector<std::size_t> CallMaker::branchOrder(Random& random) const {
    std::vector<std::size_t> order;
    for (std::size_t position = 0; position < changesState_.size(); ++position) {
        order.insert(order.end(), changesState_[position] ? 3 : 1, position);
    }
    random.shuffle(order);
    return order;
}

std::optional<Call> CallMaker::callFrom(const animator::Snapshot& state, Random& random) {
    const Sketch sketch = sketcher_.sketchOf(state);
    Sampler sampler(sketch, numbers_, random);
    const std::size_t timeouts = scout_.timeouts();
    std::vector<bool> isOutOfReach(changesState_.size());
    std::size_t aims = 0;
    for (const std::size_t position : branchOrder(random)) {
        if (isOutOfReach[position]) {
            continue;
        }
        scout_.load(state);
        const std::optional<Bindings> inputs = inputsFor(scout_.oracle().branches()[position], sampler, random);
        isOutOfReach[position] = !inputs;
        if (std::optional<Call> call = inputs ? admit(sketch, *inputs) : std::nullopt) {
            changesState_[position] = changesState_[position] || !areSame(state.state, call->expected.state);
            return call;
        }
        if (scout_.timeouts() != timeouts || (inputs && ++aims == maxAims)) {
            return std::nullopt;
        }
    }
    if (aims == 0 || operation_.inputs.empty()) {
        return std::nullopt;
    }
    // A guard held and yet there was no outcome, so the effect hides a part of the precondition.
    scout_.load(state);
    const Variables unknowns = concatenated(concatenated(operation_.inputs, operation_.after), operation_.outputs);
    const auto solutions = scout_.solve(operation_.predicate, unknowns, solutionsToChooseFrom);
    return solutions.empty() ? std::nullopt : admit(sketch, random.among(solutions));
}

std::optional<Call> CallMaker::callBack(const animator::Snapshot& state, const Call& earlier) {
    const std::optional<animator::Snapshot> goal = asStateOf(operation_, earlier.snapshot);
    if (!goal) {
        return std::nullopt;
    }
    const Bindings after = animator::resultsIn({.state = goal->state}, operation_);
    // The way back tends to share inputs with the way there, and each one that is fixed narrows the search.
    Bindings known = after;
    Variables open;
    for (const checker::Variable* input : operation_.inputs) {
        const auto namesake = std::ranges::find_if(earlier.snapshot.inputs, [&](const Binding& binding) {
            return binding.variable->name == input->name && binding.variable->type == input->type;
        });
        if (namesake != earlier.snapshot.inputs.end()) {
            known.push_back({input, namesake->value});
        } else {
            open.push_back(input);
        }
    }
    std::vector<Variables> attempts{open};
    for (const Binding& shared : std::span(known).subspan(after.size())) {
        attempts.push_back(concatenated(open, {shared.variable}));
    }
    if (attempts.back().size() < operation_.inputs.size()) {
        attempts.push_back(operation_.inputs);
    }
    scout_.load(state);
    for (const Variables& unknowns : attempts) {
        auto solutions = scout_.solve(operation_.predicate, concatenated(unknowns, operation_.outputs), 1, known);
        if (!solutions.empty()) {
            Bindings& inputs = solutions.front();
            std::ranges::copy_if(known, std::back_inserter(inputs), [&](const Binding& binding) {
                return std::ranges::count(unknowns, binding.variable) == 0;
            });
            return admit(sketcher_.sketchOf(state), inputs);
        }
    }
    return std::nullopt;
}

} // namespace zrule::conformance
