#pragma once

#include "machines/learn/teacher.hpp"

namespace zrule::machines {

// Rivest and Schapire's binary search. A hypothesis predicts the wrong last output for the word, and `access` has the
// node of its state before each input. Gives the position of an input whose transition has the wrong target, as the
// inputs after it show.
inline std::size_t findBreakpoint(Teacher& teacher, std::span<const Node> access, WordView word, Output predicted) {
    std::size_t wrong = 0;
    std::size_t right = word.size() - 1;
    while (right - wrong > 1) {
        const std::size_t middle = (wrong + right) / 2;
        const Node end = teacher.ask(access[middle], word.subspan(middle));
        (teacher.observations().output(end) == predicted ? right : wrong) = middle;
    }
    return wrong;
}

} // namespace zrule::machines
