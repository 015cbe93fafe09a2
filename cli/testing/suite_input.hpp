#pragma once

#include "cli/proving/solver_input.hpp"
#include "proofs/derive/suite.hpp"

namespace zrule::cli {

// The arguments that say how tests are derived, and the deriving itself.
class SuiteInput {
public:
    // --tactic, --max-classes, and those of the solver, whose limits apply to each `unit`.
    Options options(const std::string& unit = "class");

    [[nodiscard]] const SolverInput& solver() const { return solver_; }

    // Throws lang::Failure if an argument is wrong.
    [[nodiscard]] proofs::SuiteOptions settings() const;

    // Shows progress on a terminal.
    proofs::Suite derive(checker::Specification& specification, const checker::Operation& operation,
                         std::vector<proofs::TestCase> known = {}) const;

    // Without --tactic, just a case for each branch that is quick to find.
    proofs::Suite deriveQuickly(checker::Specification& specification, const checker::Operation& operation) const;

private:
    static proofs::Suite deriveWith(proofs::SuiteOptions options, checker::Specification& specification,
                                    const checker::Operation& operation);

    SolverInput solver_;
    std::vector<std::string> tactics_;
    std::uint64_t maxClasses_ = proofs::SuiteOptions{}.maxClasses;
};

// The one that --op names, or if that is empty, all that are worth testing.
std::vector<checker::Operation> chooseOperations(checker::Specification& specification, const std::string& name);

} // namespace zrule::cli
