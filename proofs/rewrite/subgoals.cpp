#include "proofs/rewrite/subgoals.hpp"

#include "checker/analysis/structure.hpp"
#include "proofs/rewrite/neighbourhood.hpp"

#include <algorithm>
#include <limits>

namespace zrule::proofs::rewrite {
namespace {

using checker::Builder;
using checker::Op;
using checker::Term;

constexpr std::size_t maxSubgoals = 96;

// Whether it shows that a given set has a member, or a constructor's domain needs it.
bool mattersUnmentioned(const Problem& problem, const checker::Variable* variable) {
    const auto isNeededByDomain = [&](const checker::Variable* needed) {
        return std::ranges::any_of(problem.domains,
                                   [&](const auto& entry) { return checker::mentions(entry.second, needed); });
    };
    return isElementType(variable->type) || isNeededByDomain(variable) ||
           std::ranges::any_of(problem.definitions, [&](const checker::Definition& definition) {
               return checker::mentions(definition.value, variable) && isNeededByDomain(definition.variable);
           });
}

} // namespace

std::vector<Problem> subgoalsOf(Builder& builder, const Problem& problem) {
    std::vector<Problem> subgoals;
    std::vector<Problem> waiting{problem};
    while (!waiting.empty()) {
        Problem next = std::move(waiting.back());
        waiting.pop_back();
        if (next.isContradictory()) {
            continue;
        }
        const Term* last = next.conjuncts.empty() ? builder.truth(true) : next.conjuncts.back();
        if (last->op == Op::Or && subgoals.size() + waiting.size() + last->operands.size() <= maxSubgoals) {
            std::ranges::move(splitLastDisjunction(builder, next), std::back_inserter(waiting));
        } else {
            subgoals.push_back(std::move(next));
        }
    }
    return subgoals;
}

std::vector<Problem> splitLastDisjunction(Builder& builder, const Problem& problem) {
    std::vector<Problem> cases;
    for (std::size_t position = problem.conjuncts.size(); position-- > 0 && cases.empty();) {
        if (problem.conjuncts[position]->op != Op::Or) {
            continue;
        }
        for (const Term* disjunct : problem.conjuncts[position]->operands) {
            std::vector<const Term*> conjuncts = problem.conjuncts;
            conjuncts.erase(conjuncts.begin() + static_cast<std::ptrdiff_t>(position));
            conjuncts.push_back(disjunct);
            restate(builder, cases.emplace_back(problem), builder.conjunction(conjuncts));
        }
    }
    return cases;
}

std::vector<Problem> narrowingsOf(const Problem& problem) {
    std::vector<Problem> versions;
    if (!problem.conjuncts.empty()) {
        Neighbourhood neighbourhood(problem.conjuncts);
        for (const bool byAnyConjunct : {false, true}) {
            if (byAnyConjunct) {
                neighbourhood.growByConjuncts(std::numeric_limits<std::size_t>::max());
            } else {
                neighbourhood.growByDeclarations();
            }
            Problem narrow = problem;
            narrow.conjuncts = neighbourhood.conjuncts();
            std::erase_if(narrow.variables, [&](const checker::Variable* variable) {
                return !neighbourhood.contains(variable) && !mattersUnmentioned(problem, variable);
            });
            const std::size_t size = narrow.conjuncts.size();
            if (size < problem.conjuncts.size() && (versions.empty() || versions.back().conjuncts.size() < size)) {
                versions.push_back(std::move(narrow));
            }
        }
    }
    versions.push_back(problem);
    return versions;
}

} // namespace zrule::proofs::rewrite
