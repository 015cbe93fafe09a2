#include "proofs/solve/prover.hpp"

#include "proofs/solve/attempt.hpp"

#include <algorithm>

namespace zrule::proofs {
namespace {

using rewrite::Problem;

constexpr int maxCaseDepth = 3;

} // namespace

Prover::Prover(const Workspace& workspace, rewrite::Theory& theory, checker::Terms hazards)
    : workspace_(workspace), theory_(theory), hazards_(hazards) {}

Problem Prover::problemOf(const rewrite::Question& question) {
    ignoredAxiom_ = question.ignoredAxiom;
    return theory_.problemOf(question, rewrite::Purpose::Proof, &premises_);
}

bool Prover::refutes(const Problem& problem, Tactic tactic) {
    if (isWellDefined_ != false) {
        const Result result = attempt(problem, tactic, false);
        if (result != Result::ProvedIfDefined || isWellDefined()) {
            return result != Result::Failed;
        }
    }
    return attempt(problem, tactic, true) == Result::Proved;
}

Prover::Result Prover::attempt(const Problem& problem, Tactic tactic, bool strict) {
    if (problem.isContradictory()) {
        return Result::Proved;
    }
    if (workspace_.deadline.hasPassed()) {
        return Result::Failed;
    }
    if (tactic == Tactic::ByCases) {
        return attemptByCases(problem, strict, 1);
    }
    try {
        const bool modelBased = tactic == Tactic::ModelBased;
        Attempt attempt(workspace_, problem, {.strict = strict, .namedIntervals = !modelBased}, modelBased);
        if (attempt.check() == smt::Status::Unsatisfiable) {
            return attempt.assumedDefined() ? Result::ProvedIfDefined : Result::Proved;
        }
        if (attempt.ranOutOfTime()) {
            obstacle_ = "time ran out";
        }
    } catch (const encode::Unsupported& unsupported) {
        obstacle_ = std::string("the prover cannot encode ") + unsupported.what();
    } catch (const smt::Error& error) {
        obstacle_ = std::string("Z3 failed: ") + error.what();
    }
    return Result::Failed;
}

Prover::Result Prover::attemptByCases(const Problem& problem, bool strict, int depth) {
    Result all = Result::Failed;
    for (const Problem& part : splitLastDisjunction(workspace_.builder, problem)) {
        Result result = attempt(part, Tactic::Matching, strict);
        if (result == Result::Failed) {
            result = attempt(part, Tactic::ModelBased, strict);
        }
        if (result == Result::Failed && depth < maxCaseDepth) {
            result = attemptByCases(part, strict, depth + 1);
        }
        if (result == Result::Failed) {
            return result;
        }
        all = std::max(all, result);
    }
    return all;
}

bool Prover::rulesOut(const Problem& hazard) {
    if (attempt(hazard, Tactic::Matching, false) != Result::Failed) {
        return true;
    }
    try {
        // A small model shows sooner than a failed proof that there is no hope.
        if (Attempt(workspace_, hazard, {.bound = 2}, true).check() == smt::Status::Satisfiable) {
            return false;
        }
    } catch (const encode::Unsupported&) {
        return false;
    }
    return attempt(hazard, Tactic::ModelBased, false) != Result::Failed ||
           attempt(hazard, Tactic::ByCases, false) != Result::Failed;
}

// Each hazard is ruled out in the cheap encoding too. That is not circular: a hazard's own predicate is well defined
// once the hazards to its left are ruled out, and the premises' hazards assume nothing but earlier premises.
bool Prover::isWellDefined() {
    if (!isWellDefined_) {
        const auto isRuledOut = [&](const Problem& hazard) { return rulesOut(hazard); };
        isWellDefined_ =
            std::ranges::all_of(hazards_,
                                [&](const checker::Term* hazard) {
                                    return rulesOut(problemOf({.conjuncts = {hazard}, .ignoredAxiom = ignoredAxiom_}));
                                }) &&
            std::ranges::all_of(theory_.hazardsIn(premises_), isRuledOut);
    }
    return *isWellDefined_;
}

} // namespace zrule::proofs
