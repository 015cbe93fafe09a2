#pragma once

#include "machines/learn/oracles.hpp"

namespace zrule::machines {

enum class Algorithm : std::uint8_t { LSharp, Ttt, LStar };

struct LearningPlan {
    Algorithm algorithm = Algorithm::LSharp;
    std::vector<Oracle> oracles; // tried in order
    std::size_t maxStates = 10'000;
};

// How far learning has come.
struct Learning {
    std::optional<Mealy> hypothesis; // the last one that held all observations when it was made; it is minimal
    std::size_t rounds = 0;          // such hypotheses so far
};

// Goes on until no observation and no oracle refutes the hypothesis. `learning` is kept up to date, so that it holds
// what was learnt if the teacher throws. Throws lang::Failure past the limit on states.
void learn(Teacher& teacher, LearningPlan& plan, Learning& learning);

} // namespace zrule::machines
