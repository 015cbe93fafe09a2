#include "proofs/solve/prover.hpp"

#include "checker/analysis/structure.hpp"
#include "proofs/rewrite/subgoals.hpp"
#include "proofs/solve/attempt.hpp"
#include "proofs/solve/focus.hpp"

#include <algorithm>

namespace zrule::proofs {

using rewrite::Problem;

Prover::Prover(const Workspace& workspace, rewrite::Theory& theory, std::vector<const checker::Term*> hazards,
               std::vector<const checker::Term*>* ruledOut)
    : workspace_(workspace), theory_(theory), hazards_(std::move(hazards)), ruledOut_(ruledOut),
      cheap_(workspace, theory, false, obstacle_), strict_(workspace, theory, true, obstacle_) {
    if (std::ranges::count(hazards_, checker::Op::True, &checker::Term::op) > 0) {
        isWellDefined_ = false;
    }
}

Goals Prover::goalsOf(const rewrite::Question& question) {
    ignoredAxiom_ = question.ignoredAxiom;
    return Goals(theory_.problemOf(question, rewrite::Purpose::Proof, &premises_));
}

bool Prover::meet(Goals& goals, Tactic dearest) {
    return meetBy(goals, dearest, [&](const Problem& problem, Tactic tactic) { return refutes(problem, tactic); });
}

bool Prover::meetBy(Goals& goals, Tactic dearest, const std::function<bool(const Problem&, Tactic)>& refutes) {
    const auto isMet = [&](Goals::Goal& goal, Tactic last) {
        for (const Tactic tactic : {Tactic::Glance, Tactic::Reasoning, Tactic::Persistence}) {
            if (goal.tried < tactic && tactic <= last) {
                goal.tried = tactic;
                if (refutes(goal.problem, tactic)) {
                    return true;
                }
            }
        }
        return false;
    };
    std::vector<Goals::Goal>& open = goals.open_;
    if (!open.empty() && !goals.areSplit_) {
        const bool isLarge = open.front().problem.isLarge();
        if (!isLarge && isMet(open.front(), Tactic::Glance)) {
            open.clear();
        } else if (isLarge || dearest > Tactic::Glance) {
            goals.areSplit_ = true;
            std::vector<Problem> parts = subgoalsOf(workspace_.builder, open.front().problem);
            open.clear();
            for (Problem& part : parts) {
                // Reasoning starts with a glance of its own.
                open.push_back({std::move(part), isLarge ? std::nullopt : std::optional(Tactic::Glance)});
            }
        }
    }
    while (!open.empty() && isMet(open.back(), dearest)) {
        open.pop_back();
    }
    return open.empty();
}

bool Prover::refutes(const Problem& problem, Tactic tactic) {
    if (isWellDefined_ == false) {
        return strict_.apply(tactic, problem) == Progress::Proved;
    }
    const Progress progress = cheap_.apply(tactic, problem);
    if (progress != Progress::ProvedIfDefined || isWellDefined_ == true) {
        return progress != Progress::Failed;
    }
    // One more glance is far less work than all the hazards.
    if (tactic == Tactic::Glance && strict_.apply(tactic, problem) == Progress::Proved) {
        return true;
    }
    return isWellDefined() || (tactic != Tactic::Glance && strict_.apply(tactic, problem) == Progress::Proved);
}

bool Prover::rulesOut(const Problem& hazard) {
    Goals goals(hazard);
    const auto refutes = [&](const Problem& problem, Tactic tactic) {
        return cheap_.apply(tactic, problem) != Progress::Failed;
    };
    if (meetBy(goals, Tactic::Glance, refutes)) {
        return true;
    }
    try {
        // A small model shows sooner than a failed proof that there is no hope.
        if (Attempt(workspace_, hazard, {.bound = 2}, true).check(resources::some) == smt::Status::Satisfiable) {
            return false;
        }
    } catch (const encode::Unsupported&) {
        return false;
    }
    return meetBy(goals, Tactic::Reasoning, refutes);
}

// Each hazard is ruled out in the cheap encoding too. That is not circular: a hazard's own predicate is well defined
// once the hazards to its left are ruled out, and the premises' hazards assume nothing but earlier premises.
bool Prover::isWellDefined() {
    if (!isWellDefined_) {
        const auto isImpossible = [&](const checker::Term* hazard) {
            if (ruledOut_ != nullptr && checker::isAmong(hazard, *ruledOut_)) {
                return true;
            }
            const rewrite::Question question{.conjuncts = {hazard}, .ignoredAxiom = ignoredAxiom_};
            const bool isRuledOut = isSettledNearby(workspace_, theory_, question) ||
                                    rulesOut(theory_.problemOf(question, rewrite::Purpose::Proof, &premises_));
            // A proof from axioms holds only once their own hazards are ruled out.
            if (isRuledOut && ruledOut_ != nullptr && premises_.empty()) {
                ruledOut_->push_back(hazard);
            }
            return isRuledOut;
        };
        isWellDefined_ =
            std::ranges::all_of(hazards_, isImpossible) &&
            std::ranges::all_of(theory_.hazardsIn(premises_), [&](const Problem& hazard) { return rulesOut(hazard); });
    }
    return *isWellDefined_;
}

} // namespace zrule::proofs
