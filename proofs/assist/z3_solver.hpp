#pragma once

#include "animator/search/solver.hpp"
#include "checker/core/builder.hpp"

namespace zrule::proofs {

// Takes over the searches that the animator cannot finish. Each problem goes to Z3 in a worker process, for a few
// seconds at most. It assumes no axioms: all that it knows of the constants is their values.
class Z3Solver final : public animator::Solver {
public:
    // The builder must be that of the animator's specification.
    explicit Z3Solver(checker::Builder& builder) : builder_(builder) {}

    animator::Solution solve(const animator::Problem& problem) override;

private:
    checker::Builder& builder_;
};

} // namespace zrule::proofs
