#pragma once

#include "machines/model/mealy.hpp"

namespace zrule::machines {

// For each state, the words that tell it from all others.
// Invariant: for any two states, a word of one and a word of the other have a common prefix that tells them apart.
// Each state has a word, which is empty if there is no other state.
using Identifiers = std::vector<std::vector<Word>>;

// Adaptive distinguishing sequences of a minimal machine. Where the machine has one for all its states, each state
// gets one word. Otherwise the states that a sequence merges get a further sequence of their own. Each choice of
// inputs looks at so many sets of states beyond the one in hand.
Identifiers adaptiveIdentifiers(const Mealy& machine, std::size_t lookahead = 0);

// One set of words that tells any two states of a minimal machine apart. None is a prefix of another.
std::vector<Word> characterisingSet(const Mealy& machine);

} // namespace zrule::machines
