#include "proofs/solve/guess.hpp"

#include "checker/analysis/rules.hpp"
#include "checker/analysis/structure.hpp"
#include "proofs/rewrite/shape.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace zrule::proofs {
namespace {

using checker::Op;
using checker::Term;
using checker::Variable;
using checker::VariableList;
using rewrite::Problem;
using rewrite::Question;

bool deniesExistence(const Term* conjunct) {
    return conjunct->op == Op::Not && conjunct->operand(0)->op == Op::Exists;
}

// Whether the conjunct, in normal form, makes a claim for each of infinitely many values.
bool isEndlessClaim(const Term* conjunct) {
    if (!deniesExistence(conjunct)) {
        return false;
    }
    const Term* quantifier = conjunct->operand(0);
    const std::vector<const Term*> conditions = checker::conjuncts(quantifier->constraint());
    return std::ranges::any_of(quantifier->bound, [&](const Variable* bound) {
        const auto isConfined = [&](const Term* condition) {
            return condition->op == Op::Member && condition->operand(0)->variable == bound &&
                   !rewrite::isLikelyInfinite(condition->operand(1)) && condition->operand(1)->op != Op::Variable;
        };
        return rewrite::isInfiniteType(bound->type) && std::ranges::none_of(conditions, isConfined);
    });
}

// The constants that are reached from the conjuncts about other variables, through any conjuncts.
std::set<const Variable*> constantsInUse(const Problem& problem, const rewrite::Theory& theory) {
    std::vector<VariableList> mentioned;
    std::ranges::transform(problem.conjuncts, std::back_inserter(mentioned), checker::freeVariables);
    std::set<const Variable*> used;
    const auto isUsed = [&](const Variable* one) { return used.contains(one) || !theory.standsForConstant(one); };
    for (std::size_t before = 1; before != used.size();) {
        before = used.size();
        for (const VariableList& variables : mentioned) {
            if (std::ranges::any_of(variables, isUsed)) {
                used.insert(variables.begin(), variables.end());
            }
        }
    }
    return used;
}

bool hasInfiniteDomain(const rewrite::Shape& shape) {
    return shape.hasInfiniteDomain || std::ranges::any_of(shape.parts, hasInfiniteDomain);
}

// Whether the predicate gives the constant's value at some argument, or says whether something is a member of it.
bool mayDefine(const Term* predicate, const Variable* constant) {
    if (predicate->op == Op::Member) {
        return predicate->operand(1)->variable == constant;
    }
    return predicate->op == Op::Equal && std::ranges::any_of(predicate->operands, [&](const Term* side) {
               std::vector<const Term*> arguments;
               return checker::headOf(side, arguments)->variable == constant;
           });
}

// What the predicate demands, beyond the hypotheses, whatever values the variables have.
const Term* guardOf(checker::Builder& builder, const Term* predicate, checker::Variables variables,
                    checker::Terms hypotheses) {
    if (predicate->op != Op::And && predicate->op != Op::Or) {
        return checker::mentionsAny(predicate, variables) ? builder.truth(true) : predicate;
    }
    const bool isConjunction = predicate->op == Op::And;
    std::vector<const Term*> parts = isConjunction ? checker::conjuncts(predicate) : checker::disjuncts(predicate);
    for (const Term*& part : parts) {
        part = checker::isAmong(part, hypotheses) ? builder.truth(true) : guardOf(builder, part, variables, hypotheses);
    }
    return isConjunction ? builder.conjunction(parts) : builder.disjunction(parts);
}

// With the first branch in place of each choice between large schemas, which lets the one-point rule work on it.
Question withFirstBranches(checker::Builder& builder, Question question) {
    const auto isLargeChoice = [](const Term* conjunct) {
        return conjunct->op == Op::Or && checker::freeVariables(conjunct->operand(0)).size() >= manyVariables;
    };
    for (auto choice = std::ranges::find_if(question.conjuncts, isLargeChoice); choice != question.conjuncts.end();
         choice = std::ranges::find_if(question.conjuncts, isLargeChoice)) {
        *choice = (*choice)->operand(0);
        question = opened(builder, std::move(question));
    }
    return question;
}

} // namespace

Guess guessFor(Problem problem, const rewrite::Theory& theory) {
    const auto isConstant = [&](const Variable* one) { return theory.standsForConstant(one); };
    const std::set<const Variable*> used = constantsInUse(problem, theory);
    encode::Mode mode{.isGuess = true};
    std::erase_if(problem.conjuncts, [&](const Term* conjunct) {
        const VariableList free = checker::freeVariables(conjunct);
        if (!isEndlessClaim(conjunct) || !std::ranges::all_of(free, isConstant)) {
            return false;
        }
        const std::size_t before = mode.ruled.size();
        std::ranges::copy_if(free, std::back_inserter(mode.ruled), [&](const Variable* one) {
            return one->type->isSet() && rewrite::isInfiniteType(one->type->member()) &&
                   checker::hasSubterm(conjunct, [&](const Term* part) { return mayDefine(part, one); });
        });
        return mode.ruled.size() > before && !used.contains(mode.ruled.back());
    });
    // Even the declaration of an infinite function is a quantifier.
    std::erase_if(problem.conjuncts, [&](const Term* conjunct) {
        const Variable* declared = conjunct->op == Op::Member ? conjunct->operand(0)->variable : nullptr;
        return std::ranges::count(mode.ruled, declared) > 0 && !used.contains(declared);
    });
    return {std::move(problem), std::move(mode)};
}

bool mayNeedInfiniteValues(const Guess& guess) {
    const Problem& problem = guess.problem;
    const auto isInfiniteSpace = [](const Term* set) {
        return rewrite::isTypeLike(set) && hasInfiniteDomain(rewrite::shapeOfMembers(set));
    };
    const auto mentionsOne = [&](const Term* term) { return checker::hasSubterm(term, isInfiniteSpace); };
    return !guess.mode.ruled.empty() || std::ranges::any_of(problem.conjuncts, mentionsOne) ||
           std::ranges::any_of(problem.domains, [&](const auto& entry) { return mentionsOne(entry.second); });
}

bool speaksOfFiniteness(const Problem& problem) {
    const auto needsFiniteness = [](const Term* term) {
        return isOneOf(term->op, {Op::Size, Op::Finite, Op::Finite1, Op::FiniteFunctions, Op::FiniteInjections});
    };
    return std::ranges::any_of(problem.conjuncts,
                               [&](const Term* one) { return checker::hasSubterm(one, needsFiniteness); });
}

std::vector<Question> easierQuestions(checker::Builder& builder, const Question& question) {
    if (question.conjuncts.empty() || !deniesExistence(question.conjuncts.back())) {
        Question narrow = withFirstBranches(builder, question);
        return narrow.conjuncts == question.conjuncts ? std::vector{question}
                                                      : std::vector{std::move(narrow), question};
    }
    const Term* quantifier = question.conjuncts.back()->operand(0);
    const Term* demand = builder.conjunction(std::array{quantifier->constraint(), quantifier->body()});
    // First the smallest values that meet the hypotheses, then the smallest for which the rest plainly fails.
    std::vector<Question> easier{question, question};
    easier[0].conjuncts.pop_back();
    easier[1].conjuncts.back() = builder.negation(guardOf(builder, demand, quantifier->bound, easier[0].conjuncts));
    return easier;
}

} // namespace zrule::proofs
