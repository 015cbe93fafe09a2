#include "animator/explore/explore.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <set>
#include <unordered_map>

namespace zrule::animator {
namespace {

Value keyOf(const Bindings& state) {
    std::vector<Value> values;
    std::ranges::transform(state, std::back_inserter(values), &Binding::value);
    return Value::sequence(values);
}

class Explorer {
public:
    Explorer(checker::Builder& builder, Animator& animator, const System& system, const ExploreOptions& options)
        : builder_(builder), animator_(animator), system_(system), options_(options), model_(modelOf(animator)),
          random_(options.seed) {
        choices_.reserve(system.operations.size());
        for (const checker::Operation& operation : system.operations) {
            choices_.emplace_back(builder, animator, operation, options.scope);
        }
        std::ranges::transform(choices_, std::back_inserter(result_.narrowed), &InputChoices::narrowed);
        result_.taken.resize(system.operations.size());
    }

    Exploration run(const Run& start) {
        if (start.more != false) {
            noteLimit(start.gap.value_or(Gap{.cause = "there are too many initial states to list"}));
        }
        for (const Outcome& outcome : start.outcomes) {
            reach(outcome.state, 0);
        }
        result_.initialCount = result_.states.size();
        if (options_.walks == 0) {
            for (std::size_t state = 0; state < result_.states.size() && !isOver(); ++state) {
                expand(state);
            }
        } else {
            for (std::uint64_t count = 0; count < options_.walks && result_.initialCount > 0 && !isOver(); ++count) {
                walk();
            }
            noteLimit({.cause = "a random search can find a fault, but cannot show that there is none"});
        }
        return std::move(result_);
    }

private:
    [[nodiscard]] bool isOver() const { return result_.finding || isStopped_; }

    void noteLimit(const Gap& gap) {
        if (!result_.limit) {
            result_.limit = Gap{.term = gap.term, .cause = gap.cause};
        }
    }

    // Whatever kept one evaluation from ending would do so again in the next state.
    void stop(const Gap& gap) {
        result_.limit.reset();
        noteLimit(gap);
        isStopped_ = true;
    }

    // The state's number, or nothing if it is new and past a limit.
    std::optional<std::size_t> reach(const Bindings& state, std::uint64_t depth) {
        if (!isLasting(state)) {
            noteLimit({.cause = "a state holds a set that cannot be listed"});
            return std::nullopt;
        }
        Value key = keyOf(state);
        if (const auto known = numbers_.find(key); known != numbers_.end()) {
            return known->second;
        }
        if (result_.states.size() >= options_.maxStates) {
            noteLimit({.cause = fmt::format("the limit of {} states was reached", options_.maxStates)});
            return std::nullopt;
        }
        if (options_.walks == 0 && options_.maxDepth > 0 && depth > options_.maxDepth) {
            noteLimit({.cause = fmt::format("there are states beyond the depth of {}", options_.maxDepth)});
            return std::nullopt;
        }
        numbers_.emplace(std::move(key), result_.states.size());
        result_.states.push_back(state);
        depths_.push_back(depth);
        return result_.states.size() - 1;
    }

    void enter(std::size_t state, checker::Variables variables) {
        Snapshot snapshot = model_;
        snapshot.state = rebind(result_.states[state], variables);
        animator_.load(std::move(snapshot));
    }

    void checkInvariants(std::size_t state) {
        enter(state, system_.layout.state);
        for (const checker::Term* invariant : options_.invariants) {
            const Judgement judgement = animator_.check(invariant);
            if (judgement.truth == Truth::Unknown) {
                stop(*judgement.gap);
            } else if (judgement.truth != Truth::True) {
                result_.finding = {.kind = judgement.gap ? Finding::Kind::Undefined : Finding::Kind::Invariant,
                                   .state = state,
                                   .why = judgement.why,
                                   .gap = judgement.gap};
                return;
            }
        }
    }

    // The outcomes for one choice of inputs, from the state that has been entered.
    std::vector<Outcome> attempt(std::size_t state, std::size_t operation, const Bindings& inputs) {
        if (options_.onProgress) {
            options_.onProgress(result_);
        }
        animator_.setInputs(inputs);
        Run run =
            animator_.run(system_.operations[operation], {.limit = ExploreOptions::maxOutcomes, .explain = false});
        const bool isUndefined = run.gap && run.gap->truth == Truth::Undefined;
        if (isUndefined || run.status == RunStatus::BrokenInvariant || run.status == RunStatus::BrokenAxioms) {
            run = animator_.run(system_.operations[operation], {.limit = ExploreOptions::maxOutcomes});
            result_.finding = {.kind = isUndefined ? Finding::Kind::Undefined : Finding::Kind::InvalidState,
                               .state = state,
                               .operation = operation,
                               .inputs = isUndefined ? inputs : Bindings(),
                               .why = run.why,
                               .gap = run.gap};
            return {};
        }
        if (run.gap) {
            stop(*run.gap);
        } else if (run.more == true) {
            noteLimit({.cause = fmt::format("{} has more than {} outcomes from one state",
                                            system_.operations[operation].schema->name.plain(),
                                            ExploreOptions::maxOutcomes)});
        }
        return std::move(run.outcomes);
    }

    std::optional<std::size_t> follow(std::size_t state, std::size_t operation, const Bindings& inputs,
                                      Outcome outcome) {
        ++result_.taken[operation];
        const std::size_t known = result_.states.size();
        const std::optional<std::size_t> target =
            reach(rebind(outcome.state, system_.layout.state), depths_[state] + 1);
        // A walk may come upon a shorter way to a state that it knows, and may repeat itself.
        const bool isWanted = target && (options_.walks > 0 ? walked_.insert({state, operation, *target}).second
                                                            : options_.keepGraph || *target == known);
        if (isWanted) {
            std::erase_if(outcome.outputs, [](const Binding& output) { return !isLasting(output.value); });
            result_.transitions.push_back({state, *target, operation, inputs, std::move(outcome.outputs)});
        }
        return target;
    }

    // For a state that no inputs of the scope lead out of.
    void checkDeadlock(std::size_t state) {
        if (options_.allowDeadlock || isOver()) {
            return;
        }
        for (std::size_t index = 0; index < choices_.size(); ++index) {
            if (choices_[index].narrowed().empty()) {
                continue;
            }
            const checker::Operation& operation = system_.operations[index];
            enter(state, operation.before);
            const Enabling enabling = findEnabling(animator_, operation);
            if (enabling.truth != Truth::False) {
                noteLimit(
                    {.cause = fmt::format("a state can be left, if at all, only by {} with inputs outside the scope",
                                          operation.schema->name.plain())});
                return;
            }
        }
        Finding finding{.kind = Finding::Kind::Deadlock, .state = state};
        for (const checker::Operation& operation : system_.operations) {
            enter(state, operation.before);
            std::ranges::move(explainDisabled(builder_, animator_, operation), std::back_inserter(finding.why));
        }
        result_.finding = std::move(finding);
    }

    void expand(std::size_t state) {
        checkInvariants(state);
        bool isStuck = true;
        for (std::size_t operation = 0; operation < choices_.size() && !isOver(); ++operation) {
            enter(state, system_.operations[operation].before);
            for (std::size_t choice = 0; choice < choices_[operation].count() && !isOver(); ++choice) {
                const Bindings inputs = choices_[operation].at(choice);
                for (Outcome& outcome : attempt(state, operation, inputs)) {
                    isStuck = false;
                    follow(state, operation, inputs, std::move(outcome));
                }
            }
        }
        if (isStuck) {
            checkDeadlock(state);
        }
    }

    // The standard's distributions differ between libraries, and a seed must mean the same everywhere.
    std::size_t below(std::size_t bound) { return random_() % bound; }

    // Visits 0 up to count - 1 in a random order, until `visit` answers false. It costs only as much as it visits.
    void inRandomOrder(std::size_t count, const std::function<bool(std::size_t)>& visit) {
        std::unordered_map<std::size_t, std::size_t> moved;
        const auto at = [&](std::size_t position) { return moved.contains(position) ? moved[position] : position; };
        for (std::size_t left = count; left > 0 && !isOver(); --left) {
            const std::size_t position = below(left);
            if (!visit(at(position))) {
                return;
            }
            moved[position] = at(left - 1);
        }
    }

    std::optional<std::size_t> stepAtRandom(std::size_t state) {
        bool isStuck = true;
        std::optional<std::size_t> target;
        inRandomOrder(choices_.size(), [&](std::size_t operation) {
            enter(state, system_.operations[operation].before);
            inRandomOrder(choices_[operation].count(), [&](std::size_t choice) {
                const Bindings inputs = choices_[operation].at(choice);
                const std::vector<Outcome> outcomes = attempt(state, operation, inputs);
                if (!outcomes.empty()) {
                    isStuck = false;
                    target = follow(state, operation, inputs, outcomes[below(outcomes.size())]);
                }
                return isStuck;
            });
            return isStuck;
        });
        if (isStuck) {
            checkDeadlock(state);
        }
        return target;
    }

    void walk() {
        std::uint64_t stepsLeft = options_.maxDepth > 0 ? options_.maxDepth : ExploreOptions::defaultWalkLength;
        std::optional<std::size_t> state = below(result_.initialCount);
        while (state && !isOver()) {
            checkInvariants(*state);
            state = stepsLeft-- > 0 && !isOver() ? stepAtRandom(*state) : std::nullopt;
        }
    }

    checker::Builder& builder_;
    Animator& animator_;
    const System& system_;
    const ExploreOptions& options_;
    Snapshot model_;
    std::mt19937_64 random_;
    std::vector<InputChoices> choices_;
    std::unordered_map<Value, std::size_t, HashValue> numbers_;
    std::vector<std::uint64_t> depths_;
    std::set<std::array<std::size_t, 3>> walked_;
    bool isStopped_ = false;
    Exploration result_;
};

} // namespace

std::vector<Transition> Exploration::traceTo(std::size_t state) const {
    std::vector<std::vector<const Transition*>> leaving(states.size());
    for (const Transition& transition : transitions) {
        leaving[transition.from].push_back(&transition);
    }
    std::vector<const Transition*> arrival(states.size());
    std::vector<std::size_t> queue(initialCount);
    std::iota(queue.begin(), queue.end(), 0);
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (const Transition* transition : leaving[queue[next]]) {
            if (transition->to >= initialCount && arrival[transition->to] == nullptr) {
                arrival[transition->to] = transition;
                queue.push_back(transition->to);
            }
        }
    }
    std::vector<Transition> trace;
    while (state >= initialCount) {
        trace.push_back(*arrival[state]);
        state = trace.back().from;
    }
    std::ranges::reverse(trace);
    return trace;
}

Exploration explore(checker::Builder& builder, Animator& animator, const System& system, const Run& start,
                    const ExploreOptions& options) {
    return Explorer(builder, animator, system, options).run(start);
}

} // namespace zrule::animator
