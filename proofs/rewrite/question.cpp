#include "proofs/rewrite/question.hpp"

#include "checker/analysis/known_parts.hpp"
#include "checker/analysis/one_point.hpp"
#include "checker/analysis/substitution.hpp"

#include <algorithm>
#include <deque>
#include <utility>

namespace zrule::proofs::rewrite {
namespace {

using checker::Builder;
using checker::Op;
using checker::Term;

constexpr std::size_t maxCases = 256;

// An equivalent predicate whose outermost operator is a conjunction, a disjunction or \exists, where there is one.
const Term* exposed(Builder& builder, const Term* predicate) {
    if (predicate->op == Op::Let) {
        return exposed(builder, checker::unfoldLet(builder, predicate));
    }
    if (predicate->op != Op::Not) {
        return predicate;
    }
    const Term* denied = predicate->operand(0);
    std::vector<const Term*> negations;
    if (denied->op == Op::And || denied->op == Op::Or || denied->op == Op::Implies || denied->op == Op::Iff) {
        std::ranges::transform(denied->operands, std::back_inserter(negations),
                               [&](const Term* operand) { return builder.negation(operand); });
    }
    switch (denied->op) {
    case Op::Not:
        return exposed(builder, denied->operand(0));
    case Op::Let:
        return exposed(builder, builder.negation(checker::unfoldLet(builder, denied)));
    case Op::And:
        return builder.disjunction(negations);
    case Op::Or:
        return builder.conjunction(negations);
    case Op::Implies:
        return builder.predicate(Op::And, {denied->operand(0), negations[1]});
    case Op::Iff:
        return builder.predicate(Op::Or, {builder.predicate(Op::And, {denied->operand(0), negations[1]}),
                                          builder.predicate(Op::And, {denied->operand(1), negations[0]})});
    case Op::Forall:
        return builder.binder(Op::Exists, denied->bound, denied->constraint(), builder.negation(denied->body()));
    default:
        return predicate;
    }
}

void addConjuncts(Builder& builder, const Term* predicate, Question& question) {
    if (predicate->op == Op::Exists || predicate->op == Op::Let) {
        question.takenApart.push_back(predicate);
    }
    predicate = exposed(builder, predicate);
    if (predicate->op == Op::Exists) {
        addConjuncts(builder, checker::openExists(builder, predicate, question.variables), question);
    } else if (predicate->op == Op::And) {
        for (const Term* operand : predicate->operands) {
            addConjuncts(builder, operand, question);
        }
    } else if (predicate->op != Op::True &&
               std::ranges::find(question.conjuncts, predicate) == question.conjuncts.end()) {
        question.conjuncts.push_back(predicate);
    }
}

bool hidesSomething(Builder& builder, const Term* predicate) {
    predicate = exposed(builder, predicate);
    if (predicate->op == Op::And || predicate->op == Op::Or) {
        return std::ranges::any_of(predicate->operands,
                                   [&](const Term* part) { return hidesSomething(builder, part); });
    }
    const auto isSetVariable = [](const Term* side) { return side->op == Op::Variable && side->type->isSet(); };
    return predicate->op == Op::Exists ||
           (predicate->op == Op::Equal && std::ranges::any_of(predicate->operands, isSetVariable));
}

// Otherwise each copy of an invariant under a negation would be split into cases of its own.
Question openedWithoutRepeats(Builder& builder, const Question& question) {
    Question whole = opened(builder, question);
    whole.conjuncts = checker::withoutKnownParts(builder, whole.conjuncts, whole.conjuncts);
    return opened(builder, std::move(whole));
}

} // namespace

Question opened(Builder& builder, Question question) {
    for (const Term* conjunct : std::exchange(question.conjuncts, {})) {
        addConjuncts(builder, conjunct, question);
    }
    return question;
}

Question withHypothesesApart(Builder& builder, Question question) {
    while (!question.conjuncts.empty() && question.conjuncts.back()->op == Op::Not) {
        const Term* claim = question.conjuncts.back()->operand(0);
        if (claim->op != Op::Forall && claim->op != Op::Implies) {
            break;
        }
        std::ranges::copy(claim->bound, std::back_inserter(question.variables));
        question.conjuncts.back() = claim->operand(0);
        question.conjuncts.push_back(builder.predicate(Op::Not, {claim->operand(1)}));
    }
    return question;
}

std::vector<Question> casesOf(Builder& builder, const Question& question) {
    std::vector<Question> cases;
    Question whole = question;
    whole.takenApart.clear(); // its conjuncts may have changed since
    std::deque<Question> waiting{openedWithoutRepeats(builder, whole)};
    while (!waiting.empty()) {
        Question next = std::move(waiting.front());
        waiting.pop_front();
        // The claim comes last, and matters more than the hypotheses.
        const auto choice = std::find_if(next.conjuncts.rbegin(), next.conjuncts.rend(), [&](const Term* conjunct) {
            return conjunct->op == Op::Or && cases.size() + waiting.size() + conjunct->operands.size() <= maxCases &&
                   hidesSomething(builder, conjunct);
        });
        if (choice == next.conjuncts.rend()) {
            cases.push_back(std::move(next));
            continue;
        }
        for (const Term* disjunct : (*choice)->operands) {
            *choice = disjunct;
            waiting.push_back(openedWithoutRepeats(builder, next));
        }
    }
    return cases;
}

} // namespace zrule::proofs::rewrite
