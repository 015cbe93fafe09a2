#pragma once

#include "machines/learn/observations.hpp"

#include <map>

namespace zrule::machines {

// A node that a component may be in the same state as, and how likely that is beside the others.
struct Suspect {
    Node node = none;
    float weight = 1;
};

// Builds adaptive distinguishing sequences an input at a time, from what has been observed.
class InputChooser {
public:
    explicit InputChooser(const Observations& observations) : observations_(observations) {}

    // The first input of the sequence that is expected to rule out most suspects. Nothing if no two are apart.
    std::optional<Input> bestInput(std::span<const Suspect> suspects);

    // A choice among many suspects is remembered. It stays right, but more observations may allow a better one.
    void forget() { chosen_.clear(); }

private:
    const Observations& observations_;
    std::map<std::vector<Node>, Input> chosen_; // by the suspects, and then the likeliest again
};

} // namespace zrule::machines
