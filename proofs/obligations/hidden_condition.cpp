#include "proofs/obligations/hidden_condition.hpp"

#include "checker/analysis/one_point.hpp"
#include "checker/analysis/structure.hpp"
#include "proofs/obligations/refusal.hpp"
#include "proofs/simplify/simplifier.hpp"
#include "proofs/solve/portfolio.hpp"

#include <algorithm>

namespace zrule::proofs {
namespace {

using checker::Op;
using checker::Operation;
using checker::Term;
using Source = HiddenCondition::Source;

// The verdict is settled by now, so tidying its wording must fit in the grace that a worker gets.
constexpr double shareOfTime = 0.15;

// The components that the conflict equates to their values before.
std::vector<const checker::Variable*> frozenBy(checker::Builder& builder, const Operation& operation,
                                               const animator::Conflict& conflict) {
    std::vector<const Term*> conflicting;
    std::ranges::transform(conflict.reasons, std::back_inserter(conflicting), &animator::Reason::conjunct);
    const checker::Elimination rest =
        checker::eliminateDefined(builder, resultsOf(operation), builder.conjunction(conflicting));
    std::vector<const checker::Variable*> frozen;
    for (std::size_t i = 0; i < operation.after.size(); ++i) {
        const auto definition = std::ranges::find(rest.definitions, operation.after[i], &checker::Definition::variable);
        if (definition != rest.definitions.end() && definition->value->variable == operation.before[i]) {
            frozen.push_back(operation.before[i]);
        }
    }
    return frozen;
}

// The one-point rule uses the first equation that it finds. If that were the invariant's, the blame for breaking it
// would fall on an innocent line of the effect.
const Term* withInvariantLast(checker::Builder& builder, const Operation& operation,
                              std::vector<const Term*> conjuncts) {
    const std::vector<const Term*> invariant = checker::conjuncts(operation.invariant);
    std::ranges::stable_partition(conjuncts, [&](const Term* conjunct) {
        return std::ranges::count(invariant, conjunct->span, &Term::span) == 0;
    });
    return builder.conjunction(conjuncts);
}

// Substitution keeps spans, so a condition still points to the conjuncts that it came from.
std::vector<Source> sourcesOf(const Term* condition, const Operation& operation) {
    const std::vector<const Term*> invariant = checker::conjuncts(operation.invariant);
    std::vector<Source> sources;
    std::vector<Source> declarations;
    checker::forEachSubterm(condition, [&](const Term* part) {
        const bool isCompound = part->op == Op::And || part->op == Op::Or || part->op == Op::Exists;
        if (isCompound && (!part->span.isKnown() || part->origin != checker::Origin::Written)) {
            return true;
        }
        const bool isDeclaration = part->origin == checker::Origin::Declaration;
        const bool isInvariant = std::ranges::count(invariant, part->span, &Term::span) > 0;
        std::vector<Source>& kind = isDeclaration ? declarations : sources;
        if (part->span.isKnown() && std::ranges::count(kind, part->span, &Source::span) == 0) {
            kind.push_back({part->span, isInvariant     ? Source::Role::Invariant
                                        : isDeclaration ? Source::Role::Declaration
                                                        : Source::Role::Effect});
        }
        return false;
    });
    return sources.empty() ? declarations : sources;
}

} // namespace

void explainHiddenCondition(Portfolio& portfolio, const Limits& limits, const Operation& operation,
                            const checker::OperationBranch& branch, Witness& witness) {
    checker::Builder& builder = portfolio.specification().builder();
    const Term* effect = withInvariantLast(builder, operation, branch.conjuncts);
    witness.why = {explainRefusal(builder, portfolio.animator(), branch.conjuncts, resultsOf(operation))};
    witness.why.front().path = branch.path;
    witness.frozen = frozenBy(builder, operation, witness.why.front());

    std::vector<const Term*> facts{operation.invariant, operation.inputDeclarations};
    std::ranges::copy(branch.guard, std::back_inserter(facts));
    const Limits share{.timeout = limits.timeout * shareOfTime, .scope = limits.scope};
    simplification::Entailment entailment(portfolio.specification(), share, facts, effect);
    const checker::TermSet written = simplification::writtenConditions(effect);
    const Term* needed =
        simplification::eliminate(builder, resultsOf(operation), effect, entailment.context(), written);

    std::vector<const Term*> shown;
    for (const Term* conjunct : checker::conjuncts(needed)) {
        if (simplification::lengthOf(conjunct) >= simplification::maxLength ||
            portfolio.animator().evaluate(conjunct).truth != animator::Truth::False ||
            (!shown.empty() && entailment.implies(shown, conjunct))) {
            continue;
        }
        shown.push_back(simplification::simplify(builder, entailment, written, conjunct));
        witness.hiddenConditions.push_back(
            {simplification::presentable(builder, shown.back()), sourcesOf(conjunct, operation)});
    }
}

} // namespace zrule::proofs
