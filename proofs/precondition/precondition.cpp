#include "proofs/precondition/precondition.hpp"

#include "checker/analysis/substitution.hpp"
#include "proofs/obligations/inquiry_verdict.hpp"
#include "proofs/simplify/simplifier.hpp"

#include <algorithm>

namespace zrule::proofs::precondition {
namespace {

using checker::Term;

// The laws and the simplifier walk a predicate as a tree, so one that is small only by sharing is left alone.
const Term* byOnePointRule(checker::Builder& builder, const checker::Operation& operation, const Heading& heading,
                           const checker::TermSet& written) {
    const Term* predicate =
        simplification::eliminate(builder, resultsOf(operation), operation.predicate, heading.facts, written);
    return simplification::lengthOf(predicate) < simplification::maxLength ? predicate : nullptr;
}

} // namespace

const Term* unsimplified(checker::Builder& builder, const checker::Operation& operation, const Heading& heading) {
    const Term* predicate =
        byOnePointRule(builder, operation, heading, simplification::writtenConditions(operation.predicate));
    return predicate == nullptr ? nullptr : simplification::presentable(builder, predicate);
}

Simplification simplified(checker::Specification& specification, const checker::Operation& operation,
                          const Heading& heading, const Limits& limits) {
    checker::Builder& builder = specification.builder();
    const checker::TermSet written = simplification::writtenConditions(operation.predicate);
    const Term* predicate = byOnePointRule(builder, operation, heading, written);
    if (predicate == nullptr) {
        return {};
    }
    simplification::Entailment entailment(specification, limits, heading.facts, operation.predicate);
    predicate = simplification::presentable(builder, simplification::simplify(builder, entailment, written, predicate));
    return {predicate, entailment.ranOutOfTime()};
}

Decision confirm(checker::Specification& specification, const checker::Operation& operation, const Heading& heading,
                 const Term* predicate, const Limits& limits) {
    checker::Builder& builder = specification.builder();
    predicate = checker::expandSchemas(builder, predicate);
    const std::vector<const checker::Variable*> results = resultsOf(operation);

    rewrite::Question tooWeak{heading.variables, heading.facts};
    tooWeak.conjuncts.push_back(predicate);
    tooWeak.conjuncts.push_back(builder.negation(builder.exists(results, operation.predicate)));

    rewrite::Question tooStrong{heading.variables, heading.facts};
    std::ranges::copy(results, std::back_inserter(tooStrong.variables));
    tooStrong.conjuncts.push_back(operation.predicate);
    tooStrong.conjuncts.push_back(builder.negation(predicate));

    Inquiry inquiry{.questions = {tooWeak, tooStrong},
                    .hazards = hazardsOfSchema(Paragraphs(specification), operation.schema)};
    std::ranges::copy(simplification::closedHazards(builder, builder.conjunction(heading.facts), predicate),
                      std::back_inserter(inquiry.hazards));
    return withoutThrowing([&] { return verdictOn(Portfolio(specification, limits).answer(inquiry)); });
}

} // namespace zrule::proofs::precondition
