#pragma once

#include "animator/animator.hpp"
#include "proofs/derive/classes.hpp"
#include "proofs/obligations/paragraphs.hpp"
#include "proofs/solve/limits.hpp"

namespace zrule::proofs {

// A call, replayed by the animator, with an outcome that lies in its class.
struct TestCase {
    animator::Snapshot snapshot;
    animator::Outcome expected;
    bool isUnique = false; // the animator has shown that the operation allows no other outcome
};

struct Derivation {
    enum class Status : std::uint8_t {
        Case,
        Empty, // proved, for all sizes
        Split,
        Unknown,
    };

    Status status = Status::Unknown;
    std::optional<TestCase> testCase;
    std::string obstacle; // if Unknown: what stood in the way, as a clause, if that is known
};

std::string_view nameOf(Derivation::Status status);

// A small case of the class. Runs Z3 in this process; see `workerLimitsFor`.
Derivation deriveCase(checker::Specification& specification, const Paragraphs& paragraphs,
                      const checker::Operation& operation, const TestClass& testClass, const Limits& limits);

} // namespace zrule::proofs
