#include "proofs/precondition/hidden_condition.hpp"

#include "checker/analysis/one_point.hpp"
#include "checker/analysis/structure.hpp"
#include "proofs/obligations/questions.hpp"
#include "proofs/solve/portfolio.hpp"

#include <algorithm>

namespace zrule::proofs {

void explainHiddenCondition(Portfolio& portfolio, const Limits& /*limits*/, const checker::Operation& operation,
                            const checker::OperationBranch& branch, Witness& witness) {
    checker::Builder& builder = portfolio.specification().builder();
    const std::vector<const checker::Variable*> results = resultsOf(operation);
    animator::Conflict conflict = portfolio.animator().explain(builder.conjunction(branch.conjuncts), results);
    conflict.path = branch.path;
    std::vector<const checker::Term*> conflicting;
    std::ranges::transform(conflict.reasons, std::back_inserter(conflicting), &animator::Reason::conjunct);
    witness.why = {std::move(conflict)};

    const checker::Elimination rest = checker::eliminateDefined(builder, results, builder.conjunction(conflicting));
    if (!checker::mentionsAny(builder.conjunction(rest.conjuncts), results)) {
        witness.hiddenConditions = rest.conjuncts;
    }
    for (std::size_t i = 0; i < operation.after.size(); ++i) {
        const auto definition = std::ranges::find(rest.definitions, operation.after[i], &checker::Definition::variable);
        if (definition != rest.definitions.end() && definition->value->variable == operation.before[i]) {
            witness.frozen.push_back(operation.before[i]);
        }
    }
}

} // namespace zrule::proofs
