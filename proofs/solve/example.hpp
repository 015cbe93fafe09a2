#pragma once

#include "animator/snapshot/snapshot.hpp"

namespace zrule::proofs {

// A model of a question.
struct Example {
    animator::Snapshot snapshot; // the given sets and the constants
    animator::Bindings bindings; // the question's variables, then those of its outermost quantifiers
};

// The bindings of these variables, in their order.
animator::Bindings bindingsOf(const Example& example, checker::Variables variables);

// The example's model, with the values of these variables as its state and its inputs.
animator::Snapshot snapshotOf(const Example& example, checker::Variables state, checker::Variables inputs);

} // namespace zrule::proofs
