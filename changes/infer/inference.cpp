#include "changes/infer/inference.hpp"

#include "changes/infer/terms.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"

#include <algorithm>

namespace zrule::changes::infer {
namespace {

using checker::Term;
using checker::Variable;

const Term* membership(checker::Builder& builder, const Declaration& declared) {
    return declaration(builder, builder.reference(declared.variable), declared.set);
}

std::vector<Declaration> declarationsOf(checker::Builder& builder, const Sample& sample, const Survey& survey) {
    std::vector<const Variable*> variables = sample.variables;
    if (sample.operation != nullptr) {
        variables = sample.operation->inputs;
        std::ranges::copy(sample.operation->outputs, std::back_inserter(variables));
    }
    std::vector<Declaration> declarations;
    for (const Variable* variable : variables) {
        const Term* set = checker::declaredSet(sample.declarations, variable);
        const bool isBorneOut =
            set != nullptr && checker::freeVariables(set).empty() && survey.holds(membership(builder, {variable, set}));
        declarations.push_back({variable, isBorneOut ? set : wholeType(builder, variable->type)});
    }
    return declarations;
}

const Term* predicateOf(checker::Builder& builder, const ObservedSchema& schema) {
    std::vector<const Term*> conjuncts;
    std::ranges::transform(schema.declarations, std::back_inserter(conjuncts),
                           [&](const Declaration& declared) { return membership(builder, declared); });
    std::ranges::transform(schema.facts, std::back_inserter(conjuncts), &Fact::predicate);
    return builder.conjunction(conjuncts);
}

// `side` is the operation's before-state or its after-state.
const Term* invariantOn(checker::Builder& builder, const ObservedSchema& state, const checker::Operation& operation,
                        checker::Variables side) {
    std::vector<const Term*> values;
    for (const Variable* variable : state.sample->variables) {
        const auto position = std::ranges::find(operation.before, variable->name, &Variable::name);
        values.push_back(builder.reference(side[static_cast<std::size_t>(position - operation.before.begin())]));
    }
    return checker::substitute(builder, predicateOf(builder, state), state.sample->variables, values);
}

} // namespace

std::vector<ObservedSchema> inferSchemas(checker::Specification& specification, std::span<const Sample* const> samples,
                                         const animator::Options& options, const Settings& settings,
                                         const Implication& implies) {
    checker::Builder& builder = specification.builder();
    animator::Animator animator(specification, options);
    std::vector<ObservedSchema> schemas;
    for (const Sample* sample : samples) {
        std::vector<const animator::Snapshot*> observations;
        std::ranges::transform(sample->observations, std::back_inserter(observations),
                               [](const animator::Snapshot& observation) { return &observation; });
        const Survey survey(animator, std::move(observations));

        ObservedSchema schema{sample, declarationsOf(builder, *sample, survey)};
        std::vector<const Term*> known{predicateOf(builder, schema)};
        if (const checker::Operation* operation = sample->operation) {
            const ObservedSchema& state = *std::ranges::find(schemas, sample->state, &ObservedSchema::sample);
            known.push_back(invariantOn(builder, state, *operation, operation->before));
            known.push_back(invariantOn(builder, state, *operation, operation->after));
        }
        schema.facts = withoutRedundant(builder, {sample->variables, builder.conjunction(known)},
                                        observedFacts(builder, *sample, survey, settings), implies);
        schemas.push_back(std::move(schema));
    }
    return schemas;
}

} // namespace zrule::changes::infer
