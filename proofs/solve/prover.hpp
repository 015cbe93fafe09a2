#pragma once

#include "proofs/solve/tactics.hpp"

#include <optional>

namespace zrule::proofs {

// What is left of a proof that a problem has no solution.
class Goals {
public:
    explicit Goals(rewrite::Problem problem) {
        if (!problem.isContradictory()) {
            open_.push_back({std::move(problem)});
        }
    }

    [[nodiscard]] bool areMet() const { return open_.empty(); }

private:
    friend class Prover;

    struct Goal {
        rewrite::Problem problem;
        std::optional<Tactic> tried;
    };

    std::vector<Goal> open_;
    bool areSplit_ = false;
};

// Proves that problems have no solution, at any size.
//
// The cheap encoding gives an undefined term whatever value is convenient. A proof that rests on it counts only once
// all hazards are ruled out; failing that, it is redone in the strict encoding.
class Prover {
public:
    Prover(const Workspace& workspace, rewrite::Theory& theory, std::vector<const checker::Term*> hazards,
           std::vector<const checker::Term*>* ruledOut = nullptr);

    // All goals that are to be met must come from here, before the first call of `meet`.
    Goals goalsOf(const rewrite::Question& question);

    // Goes on with the tactics up to this one, until the goals are met or one of them resists.
    bool meet(Goals& goals, Tactic dearest);

    // The last thing that could not be encoded, or the like; empty if there was none.
    [[nodiscard]] const std::string& obstacle() const { return obstacle_; }

private:
    bool meetBy(Goals& goals, Tactic dearest, const std::function<bool(const rewrite::Problem&, Tactic)>& refutes);
    bool refutes(const rewrite::Problem& problem, Tactic tactic);
    bool isWellDefined();
    bool rulesOut(const rewrite::Problem& hazard);

    const Workspace& workspace_;
    rewrite::Theory& theory_;
    std::vector<const checker::Term*> hazards_;
    std::vector<const checker::Term*>* ruledOut_; // if set: hazards that other provers need not look at again
    std::set<const rewrite::Theory::Premise*> premises_;
    const checker::Axiom* ignoredAxiom_ = nullptr; // what the questions do not assume, the hazards may not either
    std::optional<bool> isWellDefined_;
    std::string obstacle_;
    Tactics cheap_;
    Tactics strict_;
};

} // namespace zrule::proofs
