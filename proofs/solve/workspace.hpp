#pragma once

#include "checker/core/builder.hpp"
#include "proofs/solve/limits.hpp"

namespace zrule::proofs {

// What all attempts at one unit of work share. Its time runs from when it is made.
struct Workspace {
    checker::Builder& builder;
    Limits limits;
    Deadline deadline{limits.timeout};
};

} // namespace zrule::proofs
