#include "proofs/obligations/skeleton.hpp"

#include "checker/analysis/known_parts.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"

#include <algorithm>

namespace zrule::proofs {

using checker::Op;
using checker::Term;

rewrite::Question skeletonOf(checker::Builder& builder, const rewrite::Question& question) {
    rewrite::Question skeleton;
    std::vector<const Term*> atoms; // one for each of the skeleton's variables
    const auto truthOf = [&](const Term* atom) {
        const auto known = std::ranges::find_if(atoms, [&](const Term* one) { return checker::sameTerm(one, atom); });
        const auto position = static_cast<std::size_t>(known - atoms.begin());
        if (known == atoms.end()) {
            atoms.push_back(atom);
            skeleton.variables.push_back(builder.variable({"atom"}, builder.integerType()));
        }
        return builder.predicate(Op::Less, {builder.number(0), builder.reference(skeleton.variables[position])});
    };
    const auto abstracted = [&](const Term* part) -> const Term* {
        if (part->op == Op::Forall) {
            return builder.negation(
                truthOf(builder.binder(Op::Exists, part->bound, part->constraint(), builder.negation(part->body()))));
        }
        const bool isConnective = Op::True <= part->op && part->op <= Op::Iff;
        return isConnective ? nullptr : truthOf(part);
    };
    const std::vector<const Term*> conjuncts = checker::conjuncts(builder.conjunction(question.conjuncts));
    for (const Term* conjunct : checker::withoutKnownParts(builder, conjuncts, conjuncts)) {
        skeleton.conjuncts.push_back(checker::rewrite(builder, conjunct, abstracted));
    }
    return skeleton;
}

} // namespace zrule::proofs
