#include "changes/compare/theory.hpp"

#include "checker/analysis/substitution.hpp"
#include "proofs/obligations/inquiry_verdict.hpp"

#include <algorithm>

namespace zrule::changes::compare {
namespace {

using checker::Op;
using checker::Term;
using proofs::Answer;
using proofs::Decision;
using proofs::Verdict;

// Those of the facts, and of the paragraphs behind them and behind the claim.
std::vector<const Term*> hazardsAround(checker::Specification& specification, const Theory& theory, const Term* claim) {
    const proofs::Paragraphs paragraphs(specification);
    std::vector<const Term*> hazards = paragraphs.hazardsWithin({.term = theory.facts, .components = theory.variables});
    std::ranges::copy(paragraphs.hazardsBehind(claim), std::back_inserter(hazards));
    return hazards;
}

proofs::rewrite::Question askForModel(checker::Builder& builder, const Theory& theory, const Term* also) {
    return {.variables = theory.variables,
            .conjuncts = {checker::expandSchemas(builder, theory.facts), checker::expandSchemas(builder, also)}};
}

// That the claim's condition is never met; null if it has none.
const Term* vacuityOf(checker::Builder& builder, const Term* claim) {
    if (claim->op == Op::Implies) {
        return builder.negation(claim->operand(0));
    }
    if (claim->op != Op::Forall) {
        return nullptr;
    }
    const Term* inner = vacuityOf(builder, claim->body());
    return builder.binder(Op::Forall, claim->bound, claim->constraint(),
                          inner != nullptr ? inner : builder.truth(false));
}

} // namespace

Theory theoryOf(const checker::Schema* design) {
    return {{design->components.begin(), design->components.end()}, design->predicate};
}

Decision decideImplication(checker::Specification& specification, const Theory& theory, const Term* claim,
                           const proofs::Limits& limits, proofs::Thoroughness thoroughness) {
    return proofs::withoutThrowing([&] {
        checker::Builder& builder = specification.builder();
        proofs::Inquiry inquiry{.hazards = hazardsAround(specification, theory, claim),
                                .isExampleShown = thoroughness == proofs::Thoroughness::Full};
        const std::vector<proofs::rewrite::Hazard> hazards = proofs::rewrite::hazardsOf(builder, claim);
        for (const proofs::rewrite::Hazard& hazard : hazards) {
            inquiry.questions.push_back(askForModel(builder, theory, hazard.happens));
        }
        inquiry.questions.push_back(askForModel(builder, theory, builder.negation(claim)));

        const Answer answer = proofs::Portfolio(specification, limits).answer(inquiry, thoroughness);
        Decision decision = proofs::verdictOn(answer);
        if (answer.kind == Answer::Kind::Found) {
            decision.witness =
                proofs::Witness{.snapshot = answer.example.snapshot,
                                .layout = {.definitions = &specification.definitions(),
                                           .declarations = checker::expandSchemas(builder, theory.facts)},
                                .others = bindingsOf(answer.example, theory.variables)};
            if (answer.question < hazards.size()) {
                decision.witness->hazard = hazards[answer.question];
            }
        }
        return decision;
    });
}

Decision decideConsistency(checker::Specification& specification, const Theory& theory, const proofs::Limits& limits) {
    return proofs::withoutThrowing([&]() -> Decision {
        checker::Builder& builder = specification.builder();
        proofs::Inquiry inquiry{.questions = {askForModel(builder, theory, builder.truth(true))},
                                .hazards = hazardsAround(specification, theory, builder.truth(true)),
                                .isExampleShown = false};
        inquiry.questions.front().needsAllAxioms = true;
        const Answer answer = proofs::Portfolio(specification, limits).answer(inquiry);
        switch (answer.kind) {
        case Answer::Kind::Found:
            return {.verdict = Verdict::Proved};
        case Answer::Kind::None:
            return {.verdict = Verdict::Refuted};
        case Answer::Kind::NoneWithinScope:
            return {.obstacle = "there is no example within scope " + std::to_string(answer.scope)};
        default:
            return {.obstacle = answer.obstacle};
        }
    });
}

bool isShownVacuous(checker::Specification& specification, const Theory& theory, const Term* claim,
                    const proofs::Limits& limits) {
    const Term* vacuity = vacuityOf(specification.builder(), claim);
    return vacuity != nullptr &&
           decideImplication(specification, theory, vacuity, limits, proofs::Thoroughness::Brief).verdict ==
               Verdict::Proved;
}

} // namespace zrule::changes::compare
