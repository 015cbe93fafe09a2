#include "proofs/solve/focus.hpp"

#include "checker/analysis/substitution.hpp"
#include "proofs/rewrite/neighbourhood.hpp"
#include "proofs/rewrite/subgoals.hpp"
#include "proofs/solve/tactics.hpp"

#include <algorithm>

namespace zrule::proofs {
namespace {

using rewrite::manyConjuncts;
using rewrite::Problem;
using rewrite::Purpose;
using rewrite::Question;

constexpr std::size_t manyAxioms = 10;
// A conjunct with more variables than this is a whole schema in disguise.
constexpr std::size_t fewVariables = 4;

Question within(const rewrite::Neighbourhood& neighbourhood, Question question) {
    question.conjuncts = neighbourhood.conjuncts();
    std::erase_if(question.variables, [&](const checker::Variable* one) { return !neighbourhood.contains(one); });
    return question;
}

} // namespace

bool isSettledNearby(const Workspace& workspace, rewrite::Theory& theory, const Question& question) {
    Question whole = question;
    for (const checker::Term*& conjunct : whole.conjuncts) {
        conjunct = checker::expandSchemas(workspace.builder, conjunct);
    }
    whole = opened(workspace.builder, std::move(whole));
    const bool hasManyAxioms = theory.axiomCount() >= manyAxioms;
    if (whole.conjuncts.empty() || whole.needsAllAxioms || (whole.conjuncts.size() < manyConjuncts && !hasManyAxioms)) {
        return false;
    }
    // The strict encoding does not depend on the rest of the specification being well defined.
    std::string obstacle;
    Tactics tactics(workspace, theory, true, obstacle);
    rewrite::Neighbourhood neighbourhood(whole.conjuncts);
    std::size_t sizeTried = 0;
    for (const Purpose purpose : {Purpose::ProofFromDeclarations, Purpose::ProofFromNeighbours}) {
        if (purpose == Purpose::ProofFromNeighbours) {
            neighbourhood.growByConjuncts(fewVariables);
        }
        neighbourhood.growByDeclarations();
        const Question near = within(neighbourhood, whole);
        if (near.conjuncts.size() >= manyConjuncts && 2 * near.conjuncts.size() > whole.conjuncts.size()) {
            return false;
        }
        const Problem problem = theory.problemOf(near, purpose);
        if (problem.conjuncts.size() > sizeTried &&
            std::ranges::all_of(subgoalsOf(workspace.builder, problem),
                                [&](const Problem& part) { return tactics.briefly(part) == Progress::Proved; })) {
            return true;
        }
        sizeTried = problem.conjuncts.size();
    }
    return false;
}

} // namespace zrule::proofs
