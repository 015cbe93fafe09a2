#pragma once

#include "cli/options.hpp"
#include "proofs/refinement/comparison.hpp"

namespace zrule::cli {

class Session;

// The arguments that name two operations, and how their states are related.
class ComparisonInput {
public:
    // A, B, --retrieve, --init and --no-init.
    Options options();

    // Throws lang::Failure if a file stands where an operation should.
    void requireBoth() const;

    // Throws lang::Failure or AlreadyReported unless they can be compared.
    proofs::refinement::Comparison read(Session& session, checker::Specification& specification) const;

private:
    void addInitialStates(checker::Specification& specification, proofs::refinement::Comparison& comparison) const;

    std::string first_;
    std::string second_;
    std::string retrieve_;
    std::vector<std::string> initialisations_;
    bool skipsInitialisation_ = false;
};

} // namespace zrule::cli
