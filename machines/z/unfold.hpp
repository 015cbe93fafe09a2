#pragma once

#include "animator/explore/explore.hpp"
#include "machines/model/mealy.hpp"

namespace zrule::machines {

struct UnfoldOptions {
    std::vector<std::string> operations; // by default, each that is not part of another
    std::string initialisation;          // by default, the schema with a conventional name
    std::string refusal = "refused";     // the output where an operation has no outcome; the state then stays
    animator::ExploreOptions search;
};

// The reachable states of a specification. An input is a call, such as `Lend(b, r)`, or just the value where there is
// one operation with one input. An output is the values of the operation's outputs, or `ok` if it has none.
// Throws lang::Failure unless there is one initial state, each call has at most one outcome, and no limit is reached.
Mealy unfold(checker::Specification& specification, const animator::Options& animation, const UnfoldOptions& options,
             lang::Diagnostics& warnings);

} // namespace zrule::machines
