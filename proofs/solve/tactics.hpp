#pragma once

#include "proofs/encode/encoding.hpp"
#include "proofs/rewrite/theory.hpp"
#include "proofs/solve/workspace.hpp"

namespace zrule::proofs {

// From the worst to the best.
enum class Progress { Failed, ProvedIfDefined, Proved };

// From the cheapest to the dearest. None repeats the work of an earlier one.
enum class Tactic {
    Glance,      // one short run of Z3
    Reasoning,   // short runs, with fewer hypotheses, with witnesses, with instances of lemmas, and by induction
    Persistence, // long runs
};

// Ways to show that a problem has no solution, at any size.
class Tactics {
public:
    // See encode::Mode for `strict`. `obstacle` is set to whatever could not be encoded, or the like.
    Tactics(const Workspace& workspace, rewrite::Theory& theory, bool strict, std::string& obstacle)
        : workspace_(workspace), builder_(workspace.builder), theory_(theory), strict_(strict), obstacle_(obstacle) {}

    Progress apply(Tactic tactic, const rewrite::Problem& problem);

    // The shortest runs, by matching and from models, and then again with instances of lemmas.
    Progress briefly(const rewrite::Problem& problem);

private:
    using Problem = rewrite::Problem;

    Progress attempt(const Problem& problem, encode::Mode mode, bool modelBased, unsigned allowed);
    Progress bothWays(const Problem& problem, unsigned allowed, encode::Mode mode = {});
    Progress glance(const rewrite::Problem& problem);
    Progress byNames(const Problem& problem, unsigned allowed);
    Progress inLayers(const Problem& problem, unsigned allowed);
    Progress directly(const Problem& problem);
    Progress byInstances(const Problem& problem);
    Progress byWitness(const Problem& problem, int depth);
    Progress byPathInduction(const Problem& problem);
    Progress byInduction(const Problem& problem);
    Progress byCases(const Problem& problem, int depth);
    Progress reason(const Problem& problem);
    Progress persist(const Problem& problem);

    const Workspace& workspace_;
    checker::Builder& builder_;
    rewrite::Theory& theory_;
    bool strict_;
    std::string& obstacle_;
    bool hadCodes_ = false; // in the last attempt, some quantifier ranged over sets
};

} // namespace zrule::proofs
