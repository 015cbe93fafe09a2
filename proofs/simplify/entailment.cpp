#include "proofs/simplify/entailment.hpp"

#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"
#include "proofs/rewrite/definedness.hpp"
#include "proofs/rewrite/paragraphs.hpp"
#include "proofs/smt/context.hpp"
#include "proofs/solve/portfolio.hpp"

#include <algorithm>
#include <array>

namespace zrule::proofs::simplification {
namespace {

using checker::Term;

// A counterexample only saves the time of further attempts at a proof, so a large one is not worth seeking.
constexpr std::size_t searchScope = 3;
// One hard claim must leave time for the others.
constexpr double sharePerClaim = 1.0 / 3;

} // namespace

std::vector<const Term*> closedHazards(checker::Builder& builder, const Term* assumed, const Term* predicate) {
    std::vector<const Term*> hazards;
    for (const rewrite::Hazard& hazard : rewrite::hazardsOf(builder, predicate)) {
        const Term* happens = builder.conjunction(std::array{assumed, hazard.happens});
        hazards.push_back(builder.exists(checker::freeVariables(happens), happens));
    }
    return hazards;
}

Entailment::Entailment(checker::Specification& specification, const Limits& limits, checker::Terms context,
                       const Term* subject)
    : specification_(specification), builder_(specification.builder()), limits_(limits), deadline_(limits.timeout),
      context_(checker::conjuncts(builder_.conjunction(context))), subject_(subject) {}

bool Entailment::implies(checker::Terms hypotheses, const Term* claim) {
    std::vector<const Term*> parts(hypotheses.begin(), hypotheses.end());
    parts.push_back(builder_.negation(claim));
    const Term* denial = builder_.conjunction(parts);
    const auto earlier =
        std::ranges::find_if(results_, [&](const Result& result) { return checker::sameTerm(result.denial, denial); });
    if (earlier != results_.end()) {
        return earlier->isImpossible;
    }
    if (deadline_.hasPassed()) {
        ranOutOfTime_ = true;
        return false;
    }
    const Term* counterexample = builder_.conjunction(std::array{builder_.conjunction(context_), denial});
    results_.push_back({denial, isImpossible({&counterexample, 1}, hazardsIn(denial))});
    return results_.back().isImpossible;
}

bool Entailment::areEquivalent(checker::Terms hypotheses, const Term* one, const Term* other) {
    const auto leadsTo = [&](const Term* premise, const Term* conclusion) {
        std::vector<const Term*> assumed(hypotheses.begin(), hypotheses.end());
        assumed.push_back(premise);
        return implies(assumed, conclusion);
    };
    return leadsTo(other, one) && leadsTo(one, other);
}

// A hazard that is simply true makes the prover give each undefined term an unknown value.
std::vector<const Term*> Entailment::hazardsIn(const Term* predicate) {
    return isContextDefined() ? closedHazards(builder_, builder_.conjunction(context_), predicate)
                              : std::vector{builder_.truth(true)};
}

// All claims share the context, so its hazards are ruled out once.
bool Entailment::isContextDefined() {
    if (!isContextDefined_) {
        const Term* context = builder_.conjunction(context_);
        std::vector<const Term*> hazards =
            Paragraphs(specification_).hazardsBehind(builder_.conjunction(std::array{context, subject_}));
        std::ranges::copy(closedHazards(builder_, builder_.truth(true), context), std::back_inserter(hazards));
        isContextDefined_ = hazards.empty() || isImpossible(hazards, {});
    }
    return *isContextDefined_;
}

bool Entailment::isImpossible(checker::Terms cases, std::vector<const Term*> hazards) {
    Limits limits = limits_;
    limits.timeout = std::min(deadline_.left().count(), limits_.timeout * sharePerClaim);
    limits.scope = std::min(limits_.scope, searchScope);
    if (limits.timeout <= 0) {
        ranOutOfTime_ = true;
        return false;
    }
    Inquiry inquiry{.hazards = std::move(hazards)};
    for (const Term* predicate : cases) {
        inquiry.questions.push_back(
            {checker::freeVariables(predicate), checker::conjuncts(checker::expandSchemas(builder_, predicate))});
    }
    try {
        const Answer answer = Portfolio(specification_, limits).answer(inquiry);
        ranOutOfTime_ = ranOutOfTime_ || answer.obstacle == timeRanOut;
        return answer.kind == Answer::Kind::None;
    } catch (const smt::Error&) {
        return false;
    } catch (const lang::Failure&) {
        return false;
    }
}

} // namespace zrule::proofs::simplification
