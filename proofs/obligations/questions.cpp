#include "proofs/obligations/questions.hpp"

#include "checker/analysis/one_point.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"
#include "proofs/rewrite/phrases.hpp"

#include <algorithm>

namespace zrule::proofs {
namespace {

using checker::Builder;
using checker::Op;
using checker::Term;
using checker::VariableList;

VariableList joined(VariableList first, const VariableList& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

} // namespace

std::vector<const Term*> roomForOutputs(Builder& builder, const checker::Operation& operation) {
    std::vector<const Term*> claims;
    for (const checker::Variable* output : operation.outputs) {
        if (isElementType(output->type)) {
            claims.push_back(rewrite::Phrases(builder).isNotEmpty(builder.carrier(output->type)));
        }
    }
    return claims;
}

const Term* withLooseStateKept(Builder& builder, const checker::Operation& operation, const Term* predicate) {
    const rewrite::Question whole = rewrite::opened(builder, {.conjuncts = {predicate}});
    std::vector<const Term*> conjuncts{predicate};
    for (std::size_t i = 0; i < operation.after.size(); ++i) {
        const auto definesIt = [&](const Term* conjunct) {
            return checker::definitionIn(conjunct, {&operation.after[i], 1}).has_value();
        };
        if (std::ranges::none_of(whole.conjuncts, definesIt)) {
            conjuncts.push_back(builder.predicate(
                Op::Equal, {builder.reference(operation.after[i]), builder.reference(operation.before[i])}));
        }
    }
    return builder.conjunction(conjuncts);
}

rewrite::Question askForValidStart(const checker::Operation& operation) {
    return {givensOf(operation), {operation.invariant, operation.inputDeclarations}};
}

rewrite::Question askForOutcome(const checker::Operation& operation, const Term* predicate) {
    rewrite::Question question = askForValidStart(operation);
    question.variables = joined(question.variables, resultsOf(operation));
    question.conjuncts.push_back(predicate);
    return question;
}

rewrite::Question askForNoOutcome(Builder& builder, const checker::Operation& operation, checker::Terms guard,
                                  const Term* predicate) {
    rewrite::Question question = askForValidStart(operation);
    std::ranges::copy(guard, std::back_inserter(question.conjuncts));
    question.conjuncts.push_back(builder.negation(builder.exists(resultsOf(operation), predicate)));
    return question;
}

TwoOutcomes::TwoOutcomes(Builder& builder, const checker::Operation& operation)
    : builder_(builder), first_(resultsOf(operation)), second_(builder.copies(first_)),
      both_(askForOutcome(operation, operation.predicate)) {
    both_.variables = joined(both_.variables, second_);
    both_.conjuncts.push_back(checker::substituteVariables(builder, operation.predicate, first_, second_));
}

rewrite::Question TwoOutcomes::askForDifference(const std::vector<std::size_t>& positions) const {
    std::vector<const Term*> differences;
    differences.reserve(positions.size());
    for (const std::size_t position : positions) {
        differences.push_back(builder_.negation(builder_.predicate(
            Op::Equal, {builder_.reference(first_[position]), builder_.reference(second_[position])})));
    }
    rewrite::Question question = both_;
    question.conjuncts.push_back(builder_.disjunction(differences));
    return question;
}

rewrite::Question askForNoInitialState(Builder& builder, const checker::Initialisation& initialisation) {
    const VariableList all = joined(initialisation.state, initialisation.others);
    rewrite::Question question;
    for (const checker::Variable* other : initialisation.others) {
        const Term* declared = checker::declaredSet(initialisation.predicate, other);
        if (other->name.endsIn('?') && declared != nullptr && !checker::mentionsAny(declared, all)) {
            const checker::Variable* input = builder.variable(other->name, other->type, other->span);
            question.variables.push_back(input);
            question.conjuncts.push_back(builder.predicate(Op::Member, {builder.reference(input), declared}));
        }
    }
    question.conjuncts.push_back(builder.negation(builder.exists(all, initialisation.predicate)));
    return question;
}

} // namespace zrule::proofs
