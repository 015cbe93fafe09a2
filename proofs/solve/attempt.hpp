#pragma once

#include "proofs/encode/translator.hpp"
#include "proofs/rewrite/theory.hpp"
#include "proofs/smt/solver.hpp"
#include "proofs/solve/example.hpp"
#include "proofs/solve/workspace.hpp"

namespace zrule::proofs {

// Counts of Z3's resources. It gets through a million in about a quarter of a second.
namespace resources {
inline constexpr unsigned few = 30'000;
inline constexpr unsigned some = 150'000;
inline constexpr unsigned many = 2'000'000;
} // namespace resources

// One problem put to Z3 in one mode, in a context of its own, so that no answer depends on what was asked before.
// The constructor throws encode::Unsupported, and any call may throw smt::Error.
class Attempt {
public:
    // `wanted` are the variables whose values an example is to have.
    Attempt(const Workspace& workspace, const rewrite::Problem& problem, const encode::Mode& mode, bool modelBased,
            checker::Variables wanted = {});

    smt::Status check(unsigned allowed = resources::many);

    [[nodiscard]] bool assumedDefined() const { return translator_.assumedDefined(); }

    [[nodiscard]] bool isNonlinear() const { return solver_.isNonlinear(); }

    // Whether some set had to become a term of Z3.
    bool hasCodes() { return !translator_.encoding().universe().codedTypes().empty(); }

    // Whether the clock, and not the count of resources, ended the check.
    [[nodiscard]] bool ranOutOfTime() const { return ranOutOfTime_; }

    // After a grounded check: what the model says, if there is one and it can be read. Only a replay can confirm it.
    std::optional<Example> example(const rewrite::Theory& theory);

    // Matching alone never confirms a quantifier, so for a guess that uses it, the lack of a conflict is good enough.
    [[nodiscard]] bool mayHaveModel(smt::Status status) const;

    // Moves to a model with fewer members, fewer elements and smaller numbers.
    void minimise();

private:
    [[nodiscard]] std::string stage() const;

    const Workspace& workspace_;
    const rewrite::Problem& problem_;
    encode::Mode mode_;
    std::vector<const checker::Variable*> wanted_;
    smt::Context z3_;
    encode::Translator translator_;
    smt::Solver solver_;
    std::optional<smt::Model> model_;

    bool ranOutOfTime_ = false;
};

} // namespace zrule::proofs
