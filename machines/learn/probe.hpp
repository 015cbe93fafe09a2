#pragma once

#include "machines/learn/frontier.hpp"

namespace zrule::machines {

// A new state is a candidate of many transitions only because little is known of it. A word that they have answered
// already can then rule it out for all of them, in one query. Gives the word that is expected to do so for most of
// these claimants, if
// that is more than one. It has not been asked after the state yet.
std::optional<Word> bestProbe(const Observations& observations, const Frontier& frontier, State state,
                              const std::vector<Node>& claimants);

} // namespace zrule::machines
