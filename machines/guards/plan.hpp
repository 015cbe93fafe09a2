#pragma once

#include "machines/model/mealy.hpp"

namespace zrule::machines {

// What a guard does with an input whose output, in the machine, is not accepted. Each logs it.
enum class GuardKind : std::uint8_t {
    Observer, // passes it on
    Armor,    // blocks it
    Enforcer, // blocks it, and takes the component back to its initial state
    Shield,   // first takes the component to a state that accepts it
};

struct GuardRequest {
    GuardKind kind = GuardKind::Armor;
    std::vector<bool> isAccepted;       // by output
    std::vector<std::uint64_t> weights; // by input
    Word resetWord;                     // for an Enforcer, in place of the cheapest word from each state
    bool callsReset = false;            // likewise: the component has a reset of its own
};

// A state that a guard can be in, and can do no better from than to block.
struct DeadEnd {
    State state = none;
    Input input = none; // the input that a Shield cannot make legal
};

// The cheapest words that a guard needs. They take accepted transitions only, and each is kept as its first input,
// after which the word of the next state goes on.
struct GuardPlan {
    std::vector<Input> homeward;   // for an Enforcer, by state; `none` in the initial one
    std::vector<Input> legalising; // for a Shield, by transition; `none` if it is accepted
    std::vector<DeadEnd> deadEnds; // these have `none` too; nearest first
};

// The machine is minimal. A state from which the request's reset word does not lead home is a dead end.
GuardPlan planGuard(const Mealy& machine, const GuardRequest& request);

} // namespace zrule::machines
