#pragma once

#include "machines/model/mealy.hpp"

namespace zrule::machines {

// Adds each word of at most `length` inputs to `word` in turn, the empty one last, and calls `visit` with the state
// that it leads to from `state`. A longer word comes before its prefixes, since its tests often hold theirs.
template <typename Visit>
void forEachMiddle(const Mealy& machine, State state, std::size_t length, Word& word, const Visit& visit) {
    for (Input input = 0; length > 0 && input < machine.inputs.size(); ++input) {
        word.push_back(input);
        forEachMiddle(machine, machine.step(state, input).target, length - 1, word, visit);
        word.pop_back();
    }
    visit(state);
}

} // namespace zrule::machines
