#include "proofs/rewrite/witnesses.hpp"

#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"
#include "proofs/rewrite/candidates.hpp"
#include "proofs/rewrite/shape.hpp"

#include <algorithm>

namespace zrule::proofs::rewrite {
namespace {

using checker::Builder;
using checker::Op;
using checker::Term;
using checker::TermList;
using checker::Variable;
using checker::VariableList;

constexpr std::size_t conjunctsInLongClaim = 16;

// Whether the quantifier's variable ranges over all sets of some kind, and not over the members of a set at hand.
bool needsWitness(const Variable* variable, checker::Terms conjuncts) {
    return variable->type->isSet() && std::ranges::none_of(conjuncts, [&](const Term* conjunct) {
               return conjunct->op == Op::Member && conjunct->operand(0)->variable == variable &&
                      !isTypeLike(conjunct->operand(1));
           });
}

// The quantifier for particular sets. Several sets take their first candidates together, then their second, and so on.
TermList instancesOf(Builder& builder, const Term* quantifier, const Surroundings& surroundings) {
    const TermList conjuncts = checker::conjuncts(quantifier->constraint());
    VariableList sets;
    VariableList others;
    for (const Variable* variable : quantifier->bound) {
        (needsWitness(variable, conjuncts) ? sets : others).push_back(variable);
    }
    const std::vector<std::vector<Candidate>> candidates = candidatesFor(builder, quantifier, sets, surroundings);
    const std::size_t rounds =
        sets.empty() ? 0 : std::ranges::max(candidates, {}, &std::vector<Candidate>::size).size();
    TermList instances;
    for (std::size_t round = 0; round < rounds; ++round) {
        TermList values;
        VariableList bound = others;
        for (const std::vector<Candidate>& own : candidates) {
            const Candidate& candidate = own[round % own.size()];
            values.push_back(candidate.value);
            std::ranges::copy_if(candidate.parameters, std::back_inserter(bound),
                                 [&](const Variable* one) { return std::ranges::find(bound, one) == bound.end(); });
        }
        const Term* instance = checker::substitute(builder, quantifier->constraint(), sets, values);
        instances.push_back(builder.exists(bound, instance));
    }
    return instances;
}

// A guard that says that new elements exist has named some, and the effect usually asks for them by the same names.
// Null unless some element has a namesake, and the claim is too long for Z3 to take whole.
const Term* withElementsByName(Builder& builder, const Term* quantifier, checker::Variables known) {
    VariableList elements;
    VariableList others;
    TermList namesakes;
    for (const Variable* variable : quantifier->bound) {
        const auto namesake = std::ranges::find_if(known.rbegin(), known.rend(), [&](const Variable* other) {
            return other->type == variable->type && other->name.word == variable->name.word;
        });
        const bool isElement = isElementType(variable->type);
        (isElement && namesake != known.rend() ? elements : others).push_back(variable);
        if (isElement && namesake != known.rend()) {
            namesakes.push_back(builder.reference(*namesake));
        }
    }
    if (elements.empty() || checker::conjuncts(quantifier->constraint()).size() < conjunctsInLongClaim) {
        return nullptr;
    }
    const Term* instance = checker::substitute(builder, quantifier->constraint(), elements, namesakes);
    return builder.exists(others, instance);
}

const Term* addWitnesses(Builder& builder, const Term* term, Surroundings surroundings, bool isDenied) {
    if (term->op != Op::And && term->op != Op::Or && term->op != Op::Not && term->op != Op::Exists) {
        return term;
    }
    TermList ways = term->op == Op::Exists && isDenied ? instancesOf(builder, term, surroundings) : TermList{};
    std::ranges::copy(term->bound, std::back_inserter(surroundings.variables));
    ways.push_back(builder.mapOperands(term, [&](const Term* operand) {
        return addWitnesses(builder, operand, surroundings, isDenied != (term->op == Op::Not));
    }));
    return ways.size() == 1 ? ways.front() : builder.disjunction(ways);
}

} // namespace

Problem withWitnesses(Builder& builder, Problem problem) {
    const Term* predicate = builder.conjunction(problem.conjuncts);
    const Term* richer = addWitnesses(builder, predicate, {problem.variables, problem.definitions}, false);
    if (richer != predicate) {
        restate(builder, problem, richer);
    }
    return problem;
}

std::vector<Problem> byWitness(Builder& builder, const Problem& problem) {
    const Term* claim = problem.conjuncts.empty() ? builder.truth(false) : builder.negation(problem.conjuncts.back());
    std::vector<Problem> problems;
    if (claim->op == Op::Exists) {
        TermList conjuncts = problem.conjuncts;
        const Surroundings surroundings{problem.variables, problem.definitions};
        TermList instances = instancesOf(builder, claim, surroundings);
        if (const Term* named = withElementsByName(builder, claim, problem.variables)) {
            const TermList further = named->op == Op::Exists ? instancesOf(builder, named, surroundings) : TermList{};
            instances.insert(instances.begin(), further.empty() ? named : further.front());
        }
        for (const Term* instance : instances) {
            conjuncts.back() = builder.negation(instance);
            restate(builder, problems.emplace_back(problem), builder.conjunction(conjuncts));
        }
    }
    return problems;
}

} // namespace zrule::proofs::rewrite
