#pragma once

#include "proofs/rewrite/theory.hpp"
#include "proofs/solve/workspace.hpp"

#include <optional>

namespace zrule::proofs {

enum class Tactic {
    Matching,   // quantifiers are instantiated by matching alone
    ModelBased, // and also from candidate models
    ByCases,    // both, on each disjunct in turn
};

// Proves that problems have no solution, at any size.
//
// The cheap encoding gives an undefined term whatever value is convenient. A proof that rests on it counts only once
// all hazards are ruled out; failing that, it is redone in the strict encoding.
class Prover {
public:
    Prover(const Workspace& workspace, rewrite::Theory& theory, checker::Terms hazards);

    // Every problem that is to be refuted must come from here, before the first call of `refutes`.
    rewrite::Problem problemOf(const rewrite::Question& question);

    bool refutes(const rewrite::Problem& problem, Tactic tactic);

    // The last thing that could not be encoded, or the like; empty if there was none.
    [[nodiscard]] const std::string& obstacle() const { return obstacle_; }

private:
    enum class Result { Failed, Proved, ProvedIfDefined };

    Result attempt(const rewrite::Problem& problem, Tactic tactic, bool strict);
    Result attemptByCases(const rewrite::Problem& problem, bool strict, int depth);
    bool isWellDefined();
    bool rulesOut(const rewrite::Problem& hazard);

    const Workspace& workspace_;
    rewrite::Theory& theory_;
    checker::Terms hazards_;
    std::set<const rewrite::Theory::Premise*> premises_;
    const checker::Axiom* ignoredAxiom_ = nullptr; // what the questions do not assume, the hazards may not either
    std::optional<bool> isWellDefined_;
    std::string obstacle_;
};

} // namespace zrule::proofs
