#pragma once

#include "machines/learn/teacher.hpp"

#include <memory>

namespace zrule::machines {

// Thrown when a learner finds more states than it may.
struct TooManyStates {};

class Learner {
public:
    virtual ~Learner() = default;

    // Asks what it needs to know for a complete machine.
    virtual Mealy hypothesis() = 0;

    // Takes an observed word to whose last input, and no other, the last hypothesis gives the wrong output. The next
    // hypothesis has more states, but may still be wrong on that word.
    virtual void refine(const Mealy& hypothesis, WordView counterexample) = 0;
};

// Angluin's observation table, with Rivest and Schapire's use of counterexamples.
std::unique_ptr<Learner> makeLStar(Teacher& teacher, std::size_t maxStates);

// The discrimination tree of Isberner, Howar and Steffen.
std::unique_ptr<Learner> makeTtt(Teacher& teacher, std::size_t maxStates);

// The apartness of Vaandrager, Garhewal, Rot and Wißmann, with adaptive distinguishing sequences.
std::unique_ptr<Learner> makeLSharp(Teacher& teacher, std::size_t maxStates);

} // namespace zrule::machines
