#pragma once

#include "machines/learn/teacher.hpp"
#include "machines/suites/suite.hpp"

namespace zrule::machines {

// Asks the teacher words until one gets another answer than the hypothesis gives, and says whether one did. The
// hypothesis is minimal, and numbers its symbols as the teacher does.
using Oracle = std::function<bool(const Mealy& hypothesis, Teacher& teacher)>;

// Asks the first of the shortest words on which the hypothesis differs from the machine, which must outlive it.
Oracle perfectOracle(const Mealy& machine);

// Asks a complete suite, in a seeded order. Throws lang::Failure if that is too large.
Oracle suiteOracle(SuiteMethod method, std::size_t extraStates, std::uint64_t seed);

// Asks so many seeded words of each hypothesis. Each goes to a state, takes random inputs, and identifies where it is.
Oracle randomOracle(std::size_t words, std::uint64_t seed);

} // namespace zrule::machines
