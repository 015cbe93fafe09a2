#pragma once

#include "animator/explore/scope.hpp"
#include "animator/explore/system.hpp"

#include <functional>

namespace zrule::animator {

struct Transition {
    std::size_t from = 0;
    std::size_t to = 0;
    std::size_t operation = 0; // its position in the system
    Bindings inputs;
    Bindings outputs;
};

// What is wrong in one state.
struct Finding {
    enum class Kind : std::uint8_t {
        Invariant,    // one of ExploreOptions::invariants is false
        Deadlock,     // no operation has an outcome, even for inputs outside the scope
        Undefined,    // an operation or an invariant hangs on an undefined term
        InvalidState, // the state breaks an operation's own invariant, or the model breaks the axioms
    };

    Kind kind = Kind::Invariant;
    std::size_t state = 0;
    std::optional<std::size_t> operation;
    Bindings inputs;
    Explanation why;
    std::optional<Gap> gap;
};

struct Exploration {
    std::vector<Bindings> states; // on the system's state, the initial ones first
    std::size_t initialCount = 0;
    std::vector<Transition> transitions; // without `keepGraph`, perhaps only enough to reach each state
    std::vector<std::uint64_t> taken;    // for each operation, the transitions that it made
    std::vector<std::vector<const checker::Variable*>> narrowed; // for each operation, InputChoices::narrowed
    std::optional<Finding> finding;
    std::optional<Gap> limit; // the first reason why some states or transitions may have been missed

    // The fewest of `transitions` that lead from an initial state to this one.
    [[nodiscard]] std::vector<Transition> traceTo(std::size_t state) const;
};

struct ExploreOptions {
    static constexpr std::size_t maxOutcomes = 10'000; // of one operation, from one state and choice of inputs
    static constexpr std::uint64_t defaultWalkLength = 50;

    Scope scope;
    std::vector<const checker::Term*> invariants; // on the system's state
    bool allowDeadlock = false;
    bool keepGraph = false;
    std::uint64_t maxStates = 100'000;
    std::uint64_t maxDepth = 0; // 0 for no limit, or in a random search for defaultWalkLength
    std::uint64_t walks = 0;    // 0 for a breadth-first search
    std::uint64_t seed = 0;
    std::function<void(const Exploration&)> onProgress;
};

// Searches from the outcomes of `start`, in the loaded snapshot's model, whose given sets must be closed. It stops at
// the first finding, which a breadth-first search meets at the least depth.
Exploration explore(checker::Builder& builder, Animator& animator, const System& system, const Run& start,
                    const ExploreOptions& options);

} // namespace zrule::animator
