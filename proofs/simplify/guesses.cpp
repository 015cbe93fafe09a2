#include "proofs/simplify/guesses.hpp"

#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"
#include "proofs/rewrite/phrases.hpp"
#include "proofs/simplify/arithmetic.hpp"

#include <algorithm>

namespace zrule::proofs::simplification {
namespace {

using checker::Op;
using checker::Term;
using checker::Variable;

// Each wrong guess costs a call of the solver.
constexpr std::size_t maxGuesses = 6;

class Guesser : rewrite::Phrases {
public:
    Guesser(checker::Builder& builder, const Term* quantifier)
        : Phrases(builder), bound_(quantifier->bound),
          conjuncts_(checker::conjuncts(builder.conjunction(quantifier->operands))) {}

    std::vector<const Term*> all() {
        std::vector consequences{boundsWithout(builder_, bound_, conjuncts_)};
        for (const Term* conjunct : conjuncts_) {
            consequences.push_back(consequenceOf(conjunct));
        }
        for (const Variable* variable : bound_) {
            consequences.push_back(roomFor(variable));
        }
        std::erase(consequences, nullptr);
        add(builder_.conjunction(consequences));
        std::ranges::for_each(consequences, [&](const Term* consequence) { add(consequence); });
        addInstances();
        return std::move(guesses_);
    }

private:
    void add(const Term* guess) {
        if (guess->op != Op::True && guesses_.size() < maxGuesses && !checker::isAmong(guess, guesses_)) {
            guesses_.push_back(guess);
        }
    }

    [[nodiscard]] bool isKnown(const Term* term) const { return !checker::mentionsAny(term, bound_); }

    // What the conjunct says of the free variables alone; null if nothing is seen.
    const Term* consequenceOf(const Term* conjunct) {
        if (conjunct->op == Op::Member && isKnown(conjunct->operand(1))) {
            const Term* pair = conjunct->operand(0);
            if (pair->op == Op::Tuple && pair->type->isPair()) {
                return isKnown(pair->operand(0))   ? in(pair->operand(0), domain(conjunct->operand(1)))
                       : isKnown(pair->operand(1)) ? in(pair->operand(1), range(conjunct->operand(1)))
                                                   : isNotEmpty(conjunct->operand(1));
            }
        }
        for (std::size_t side = 0; conjunct->op == Op::Equal && side < 2; ++side) {
            const Term* known = conjunct->operand(side);
            const Term* pattern = conjunct->operand(1 - side);
            if (isKnown(known) && pattern->op == Op::Concatenate) {
                return isNotEmpty(known, Op::SeqDisplay);
            }
            if (isKnown(known) && pattern->op == Op::Apply && isKnown(pattern->operand(0))) {
                return in(known, range(pattern->operand(0)));
            }
            if (isKnown(known) && pattern->op == Op::Union) {
                const auto part =
                    std::ranges::find_if(pattern->operands, [&](const Term* one) { return isKnown(one); });
                return part == pattern->operands.end() ? isNotEmpty(known) : subset(*part, known);
            }
        }
        return nullptr;
    }

    // That the sets which the variable is said to be in, and not to be in, leave it a value.
    const Term* roomFor(const Variable* variable) {
        const Term* inside = nullptr;
        const Term* outside = nullptr;
        for (const Term* conjunct : conjuncts_) {
            const bool isDenied = conjunct->op == Op::Not;
            const Term* atom = isDenied ? conjunct->operand(0) : conjunct;
            if (atom->op != Op::Member || atom->operand(0)->variable != variable || !isKnown(atom->operand(1))) {
                continue;
            }
            const Term* set = atom->operand(1);
            if (isDenied) {
                outside = outside == nullptr ? set : binary(Op::Union, outside, set);
            } else if (inside == nullptr || inside->op == Op::Carrier) {
                inside = set;
            } else if (set->op != Op::Carrier) {
                // A set that the predicate names is most often within the declared one.
                inside = inside == checker::declaredSet(builder_.conjunction(conjuncts_), variable)
                             ? set
                             : binary(Op::Intersection, inside, set);
            }
        }
        if (inside == nullptr) {
            return nullptr;
        }
        if (outside == nullptr) {
            return isNotEmpty(inside);
        }
        return builder_.negation(inside->op == Op::Carrier ? equal(outside, inside) : subset(inside, outside));
    }

    // A set that is bounded on one side may as well be that bound.
    void addInstances() {
        for (const Term* conjunct : conjuncts_) {
            for (std::size_t side = 0; bound_.size() == 1 && conjunct->op == Op::SubsetEqual && side < 2; ++side) {
                const Term* limit = conjunct->operand(1 - side);
                if (conjunct->operand(side)->variable == bound_.front() && isKnown(limit)) {
                    add(checker::substitute(builder_, builder_.conjunction(conjuncts_), bound_, {&limit, 1}));
                }
            }
        }
    }

    checker::Variables bound_;
    std::vector<const Term*> conjuncts_;
    std::vector<const Term*> guesses_;
};

// The member of each singleton in the claim; of a pair, also its first part.
std::vector<const Term*> changedPoints(const Term* claim) {
    std::vector<const Term*> points;
    const std::vector<const Variable*> free = checker::freeVariables(claim);
    const auto add = [&](const Term* point) {
        const auto isFree = [&](const Variable* variable) { return std::ranges::count(free, variable) > 0; };
        if (std::ranges::all_of(checker::freeVariables(point), isFree) && !checker::isAmong(point, points)) {
            points.push_back(point);
        }
    };
    checker::forEachSubterm(claim, [&](const Term* part) {
        if (part->isSingleton()) {
            add(part->operand(0));
            if (part->operand(0)->op == Op::Tuple) {
                add(part->operand(0)->operand(0));
            }
        }
        return true;
    });
    return points;
}

} // namespace

std::vector<const Term*> guessesAtChangedPoint(checker::Builder& builder, const Term* claim) {
    rewrite::Phrases phrases(builder);
    std::vector<const Term*> guesses;
    for (const Term* point : changedPoints(claim)) {
        if (claim->op == Op::Forall && claim->bound.size() == 1 && claim->bound.front()->type == point->type) {
            guesses.push_back(checker::substitute(builder, claim->body(), claim->bound, {&point, 1}));
        }
        if (claim->op != Op::Equal && claim->op != Op::SubsetEqual) {
            continue;
        }
        for (const Variable* set : checker::freeVariables(claim)) {
            if (set->type == builder.powerType(point->type)) {
                guesses.push_back(phrases.in(point, builder.reference(set)));
                guesses.push_back(phrases.notIn(point, builder.reference(set)));
            }
        }
    }
    guesses.resize(std::min(guesses.size(), maxGuesses));
    return guesses;
}

std::vector<const Term*> guessesFor(checker::Builder& builder, const Term* quantifier) {
    return Guesser(builder, quantifier).all();
}

} // namespace zrule::proofs::simplification
