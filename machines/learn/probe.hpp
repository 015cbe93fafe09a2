#pragma once

#include "machines/learn/frontier.hpp"

namespace zrule::machines {

// A word to ask after a state of the basis.
struct Probe {
    State state = none;
    Word word;
};

// A new state is a candidate of many transitions only because little is known of it. A word that they have answered
// already can then rule it out for all of them, in one query. Gives the word that is expected to do so for most, if
// that is more than one. It has not been asked yet.
std::optional<Probe> bestProbe(const Observations& observations, const Frontier& frontier);

} // namespace zrule::machines
