#include "proofs/simplify/simplifier.hpp"

#include "checker/analysis/one_point.hpp"
#include "checker/analysis/structure.hpp"
#include "proofs/rewrite/definedness.hpp"
#include "proofs/simplify/guesses.hpp"
#include "proofs/simplify/laws.hpp"

#include <algorithm>
#include <array>

namespace zrule::proofs::simplification {
namespace {

using checker::Op;
using checker::Term;
using Predicates = std::vector<const Term*>;

// The result of a rewording is simplified in turn, but not for ever.
constexpr int maxRewordings = 4;

// What may be assumed where a predicate stands, beyond the context.
struct Place {
    Predicates known;
    int rewordings = 0;

    [[nodiscard]] Place assuming(checker::Terms more) const {
        Place inner = *this;
        inner.known.insert(inner.known.end(), more.begin(), more.end());
        return inner;
    }

    [[nodiscard]] Place reworded() const { return {known, rewordings + 1}; }
};

// A predicate is read from left to right, so each part is simplified with those before it assumed. That keeps the
// conditions on which later parts depend for being defined.
class Simplifier {
public:
    Simplifier(checker::Builder& builder, Entailment& entailment, const checker::TermSet& written)
        : builder_(builder), entailment_(entailment), written_(written) {}

    const Term* conjunction(const Term* predicate, const Place& place) {
        const Predicates needed = withoutImplied(checker::conjuncts(predicate), place);
        Predicates parts;
        for (const Term* conjunct : needed) {
            parts.push_back(reword(conjunct, place.assuming(parts)));
            if (parts.back()->op == Op::False) {
                return parts.back();
            }
        }
        if (parts != needed) {
            parts = withoutImplied(checker::conjuncts(builder_.conjunction(parts)), place);
        }
        return builder_.conjunction(parts);
    }

private:
    bool isAlwaysDefined(const Term* predicate) { return rewrite::hazardsOf(builder_, predicate).empty(); }

    // From the last to the first, so that of two that imply each other the written one stays.
    Predicates withoutImplied(Predicates parts, const Place& place) {
        for (std::size_t i = parts.size(); i-- > 0;) {
            const checker::Terms later = std::span(parts).subspan(i + 1);
            Place others = place.assuming(std::span(parts).first(i));
            if (isAlwaysDefined(builder_.conjunction(later))) {
                others = others.assuming(later);
            }
            if (entailment_.implies(others.known, parts[i])) {
                parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(i));
            }
        }
        return parts;
    }

    const Term* reword(const Term* predicate, const Place& place) {
        if (written_.contains(predicate) || place.rewordings > maxRewordings) {
            return predicate;
        }
        switch (predicate->op) {
        case Op::Or:
            return disjunction(predicate, place);
        case Op::Exists:
            return existential(predicate, place);
        case Op::Forall:
        case Op::Implies: {
            const Term* reworded = byLawsOrGuesses(predicate, place);
            return reworded == predicate ? conditional(predicate, place) : reworded;
        }
        default:
            return byLawsOrGuesses(predicate, place);
        }
    }

    const Term* byLawsOrGuesses(const Term* predicate, const Place& place) {
        for (const Term* guess : guessesAtChangedPoint(builder_, predicate)) {
            if (entailment_.areEquivalent(place.known, predicate, guess)) {
                return conjunction(guess, place.reworded());
            }
        }
        for (const Outlook outlook : {Outlook::Hopeful, Outlook::Cautious}) {
            const Term* proposal = withLawsApplied(builder_, predicate, outlook);
            proposal = withNamesRestored(builder_, proposal, entailment_.context());
            if (checker::sameTerm(proposal, predicate) ||
                !entailment_.areEquivalent(place.known, predicate, proposal)) {
                continue;
            }
            // Taking a claim apart pays only if some of the parts then go.
            const Term* simplified = conjunction(proposal, place.reworded());
            if (lengthOf(simplified) <= lengthOf(predicate) || needsNewValue(predicate)) {
                return simplified;
            }
        }
        return predicate;
    }

    // A declaration with the new value in it, such as `f \cup \{ x \mapsto y \} \in X \pfun Y`, tells a reader little.
    static bool needsNewValue(const Term* predicate) {
        return predicate->origin == checker::Origin::Declaration && predicate->operand(0)->type->isSet();
    }

    // The conclusion of an implication or a \forall, given its premise.
    const Term* conditional(const Term* predicate, const Place& place) {
        const Term* premise = predicate->operand(0);
        const Term* conclusion = conjunction(predicate->operand(1), place.assuming({&premise, 1}));
        if (predicate->op == Op::Implies && entailment_.implies(place.known, premise)) {
            return conclusion;
        }
        return conclusion->op == Op::True ? conclusion
                                          : builder_.withOperands(predicate, std::array{premise, conclusion});
    }

    const Term* existential(const Term* quantifier, const Place& place) {
        for (const Term* guess : guessesFor(builder_, quantifier)) {
            if (entailment_.areEquivalent(place.known, quantifier, guess)) {
                return conjunction(guess, place.reworded());
            }
        }
        std::vector<const checker::Variable*> variables;
        Predicates declarations;
        Predicates rest;
        for (const Term* conjunct : checker::conjuncts(checker::openExists(builder_, quantifier, variables))) {
            (isDeclarationOf(conjunct, variables) ? declarations : rest).push_back(conjunct);
        }
        const Term* body = builder_.conjunction(rest);
        const Term* simplified = conjunction(body, place.assuming(declarations));
        if (checker::sameTerm(simplified, body)) {
            return quantifier;
        }
        declarations.push_back(simplified);
        return conjunction(eliminate(builder_, variables, builder_.conjunction(declarations), {}, written_),
                           place.reworded());
    }

    const Term* disjunction(const Term* predicate, const Place& place) {
        Predicates branches;
        for (const Term* branch : checker::disjuncts(predicate)) {
            branches.push_back(conjunction(branch, place));
            if (branches.back()->op == Op::True) {
                return branches.back();
            }
        }
        branches = withoutCovered(checker::disjuncts(builder_.disjunction(branches)), place);
        if (branches.size() < 2) {
            return builder_.disjunction(branches);
        }
        if (const Term* factored = withCommonPartsOutside(branches)) {
            return conjunction(factored, place.reworded());
        }
        // A short branch is often the negation of a longer one's first condition, which can then go.
        std::ranges::stable_sort(branches, {}, [](const Term* branch) { return checker::conjuncts(branch).size(); });
        Place remaining = place;
        for (const Term*& branch : branches) {
            branch = conjunction(branch, remaining.reworded());
            if (branch->op == Op::True) {
                return branch;
            }
            remaining.known.push_back(builder_.negation(branch));
        }
        return builder_.disjunction(branches);
    }

    // Drops each branch that allows nothing beyond the others, and so each that is dead.
    Predicates withoutCovered(Predicates branches, const Place& place) {
        for (std::size_t i = branches.size(); i-- > 0;) {
            Predicates others = branches;
            others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
            if (entailment_.implies(place.assuming({&branches[i], 1}).known, builder_.disjunction(others))) {
                branches = std::move(others);
            }
        }
        return branches;
    }

    // Null if the branches share no conjunct.
    const Term* withCommonPartsOutside(const Predicates& branches) {
        std::vector<Predicates> parts;
        std::ranges::transform(branches, std::back_inserter(parts), checker::conjuncts);
        Predicates before;
        Predicates after;
        bool isLeading = true;
        for (const Term* conjunct : parts.front()) {
            const bool isCommon =
                std::ranges::all_of(parts, [&](const Predicates& own) { return checker::isAmong(conjunct, own); });
            isLeading = isLeading && isCommon;
            if (isCommon) {
                (isLeading || isAlwaysDefined(conjunct) ? before : after).push_back(conjunct);
            }
        }
        if (before.empty() && after.empty()) {
            return nullptr;
        }
        Predicates differences;
        for (Predicates& own : parts) {
            std::erase_if(own, [&](const Term* conjunct) {
                return checker::isAmong(conjunct, before) || checker::isAmong(conjunct, after);
            });
            differences.push_back(builder_.conjunction(own));
        }
        if (std::ranges::count(differences, Op::True, &Term::op) == 0) {
            before.push_back(builder_.disjunction(differences));
        }
        before.insert(before.end(), after.begin(), after.end());
        return builder_.conjunction(before);
    }

    checker::Builder& builder_;
    Entailment& entailment_;
    const checker::TermSet& written_;
};

} // namespace

const Term* simplify(checker::Builder& builder, Entailment& entailment, const checker::TermSet& written,
                     const Term* predicate) {
    const Term* simplified = Simplifier(builder, entailment, written).conjunction(predicate, {});
    const Term* never = builder.truth(false);
    return simplified->op != Op::True && entailment.implies({&simplified, 1}, never) ? never : simplified;
}

} // namespace zrule::proofs::simplification
