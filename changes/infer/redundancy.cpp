#include "changes/infer/redundancy.hpp"

#include "changes/infer/terms.hpp"

#include <algorithm>

namespace zrule::changes::infer {
namespace {

using checker::Op;
using checker::Term;
using proofs::Thoroughness;
using proofs::Verdict;

bool statesFiniteness(const Fact& fact) {
    return hasOperator(fact.predicate, Op::Finite);
}

} // namespace

std::vector<Fact> withoutRedundant(checker::Builder& builder, const compare::Theory& known, std::span<const Fact> facts,
                                   const Implication& implies) {
    // Most facts follow from earlier ones, and a short attempt shows it.
    std::vector<Fact> kept;
    std::vector<const Term*> earlier{known.facts};
    for (const Fact& fact : facts) {
        if (implies({known.variables, builder.conjunction(earlier)}, fact.predicate, Thoroughness::Brief) !=
            Verdict::Proved) {
            kept.push_back(fact);
            earlier.push_back(fact.predicate);
        }
    }

    for (std::size_t at = kept.size(); at-- > 0;) {
        // Any recorded set is finite, which is worth saying only where a size needs it.
        const bool isIdle = statesFiniteness(kept[at]) && std::ranges::none_of(kept, [](const Fact& fact) {
                                return hasOperator(fact.predicate, Op::Size);
                            });
        // The later partial facts are part of the claim, so that it fails if one is undefined without this fact.
        std::vector<const Term*> assumed{known.facts};
        std::vector<const Term*> partial;
        for (std::size_t other = 0; other < kept.size(); ++other) {
            if (other != at) {
                (kept[other].isPartial && other > at ? partial : assumed).push_back(kept[other].predicate);
            }
        }
        const Term* claim = partial.empty()
                                ? kept[at].predicate
                                : builder.predicate(Op::Implies, {builder.conjunction(partial), kept[at].predicate});
        const Verdict verdict =
            isIdle ? Verdict::Proved
                   : implies({known.variables, builder.conjunction(assumed)}, claim, Thoroughness::BriefExampleFirst);
        kept[at].mayBeRedundant = verdict != Verdict::Refuted;
        if (verdict == Verdict::Proved) {
            kept.erase(kept.begin() + static_cast<std::ptrdiff_t>(at));
        }
    }
    return kept;
}

} // namespace zrule::changes::infer
