#include "proofs/obligations/refusal.hpp"

#include "checker/analysis/one_point.hpp"
#include "checker/analysis/structure.hpp"

namespace zrule::proofs {
namespace {

using checker::Term;

const Term* opened(checker::Builder& builder, const Term* predicate, std::vector<const checker::Variable*>& unknowns) {
    std::vector<const Term*> parts = checker::conjuncts(predicate);
    for (const Term*& part : parts) {
        if (part->op == checker::Op::Exists && part->origin != checker::Origin::Written) {
            part = opened(builder, checker::openExists(builder, part, unknowns), unknowns);
        }
    }
    return builder.conjunction(parts);
}

} // namespace

animator::Conflict explainRefusal(checker::Builder& builder, animator::Animator& animator, checker::Terms conjuncts,
                                  std::vector<const checker::Variable*> unknowns, const animator::Bindings& bindings) {
    const Term* predicate = opened(builder, builder.conjunction(conjuncts), unknowns);
    return animator.explain(predicate, unknowns, bindings);
}

} // namespace zrule::proofs
