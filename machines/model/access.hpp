#pragma once

#include "machines/model/mealy.hpp"

namespace zrule::machines {

// A shortest word from the initial state to each state that has one. The words are closed under prefixes.
class AccessTree {
public:
    explicit AccessTree(const Mealy& machine);

    // The reachable states, nearest first.
    [[nodiscard]] const std::vector<State>& order() const { return order_; }

    [[nodiscard]] std::size_t depth(State state) const { return arrivals_[state].depth; }

    [[nodiscard]] Word word(State state) const;

    // Whether the word of `target` is that of `source` and then the input.
    [[nodiscard]] bool hasEdge(State source, Input input, State target) const {
        return arrivals_[target].source == source && arrivals_[target].input == input;
    }

private:
    struct Arrival {
        State source = none;
        Input input = none;
        std::uint32_t depth = none;
    };

    std::vector<Arrival> arrivals_;
    std::vector<State> order_;
};

// A transition, seen from its target.
struct Incoming {
    State source = none;
    Input input = none;
};

// By target.
std::vector<std::vector<Incoming>> incomingTransitions(const Mealy& machine);

} // namespace zrule::machines
