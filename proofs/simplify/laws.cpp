#include "proofs/simplify/laws.hpp"

#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"
#include "proofs/rewrite/phrases.hpp"
#include "proofs/simplify/arithmetic.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace zrule::proofs::simplification {
namespace {

using checker::Builder;
using checker::Op;
using checker::Term;

constexpr std::size_t maxRewrites = 500;

// `\{ a \mapsto b \}`
bool isMaplet(const Term* set) {
    return set->isSingleton() && set->operand(0)->op == Op::Tuple && set->operand(0)->operands.size() == 2;
}

bool isEmptyDisplay(const Term* set) {
    return (set->op == Op::SetDisplay || set->op == Op::SeqDisplay) && set->operands.empty();
}

// Each law gives null where it does not apply.
class Rewriter : rewrite::Phrases {
public:
    Rewriter(Builder& builder, Outlook outlook) : Phrases(builder), isHopeful_(outlook == Outlook::Hopeful) {}

    const Term* rewrite(const Term* term) {
        if (const auto known = done_.find(term); known != done_.end()) {
            return known->second;
        }
        const Term* result = builder_.mapOperands(term, [&](const Term* operand) { return rewrite(operand); });
        if (const Term* next = rewrites_ < maxRewrites ? lawFor(result) : nullptr; next != nullptr && next != result) {
            ++rewrites_;
            result = rewrite(next);
        }
        return done_.emplace(term, result).first->second;
    }

private:
    const Term* lawFor(const Term* term) {
        switch (term->op) {
        case Op::Not:
            return negation(term->operand(0));
        case Op::Forall:
            return universal(term);
        case Op::Member:
            // A quantifier keeps its declarations.
            return term->origin == checker::Origin::Declaration && term->operand(0)->op == Op::Variable
                       ? nullptr
                       : membership(term->operand(0), term->operand(1));
        case Op::SubsetEqual:
            return inclusion(term->operand(0), term->operand(1));
        case Op::Equal:
            return term->operand(0)->type->isSet() ? setEquation(term->operand(0), term->operand(1))
                                                   : tidyComparison(builder_, term);
        case Op::Size:
            return sizeOf(term->operand(0));
        case Op::Domain:
            return domainOf(term->operand(0));
        case Op::Range:
            return rangeOf(term->operand(0));
        case Op::Apply:
            return application(term->operand(0), term->operand(1));
        case Op::Select:
            return term->operand(0)->isTupleOrBinding() ? term->operand(0)->operand(term->index) : nullptr;
        default:
            return tidyComparison(builder_, term);
        }
    }

    const Term* negation(const Term* denied) {
        std::vector<const Term*> negations;
        switch (denied->op) {
        case Op::Less:
        case Op::LessEqual:
        case Op::Greater:
        case Op::GreaterEqual:
            return builder_.predicate(complementOf(denied->op), {denied->operand(0), denied->operand(1)});
        case Op::True:
        case Op::False:
        case Op::Not:
            return builder_.negation(denied);
        case Op::And:
        case Op::Or:
            std::ranges::transform(denied->operands, std::back_inserter(negations),
                                   [&](const Term* operand) { return builder_.negation(operand); });
            return denied->op == Op::And ? builder_.disjunction(negations) : builder_.conjunction(negations);
        default:
            return nullptr;
        }
    }

    // A claim about a union is one about each part, and a claim about a singleton is one about its member.
    const Term* universal(const Term* quantifier) {
        std::vector<const Term*> constraints = checker::conjuncts(quantifier->constraint());
        if (quantifier->bound.size() != 1 || constraints.empty() || constraints.front()->op != Op::Member ||
            constraints.front()->operand(0)->variable != quantifier->bound.front()) {
            return nullptr;
        }
        const Term* declaration = constraints.front();
        const Term* set = declaration->operand(1);
        if (set->isSingleton()) {
            const Term* rest = builder_.conjunction(std::span(constraints).subspan(1));
            const Term* claim =
                rest->op == Op::True ? quantifier->body() : builder_.predicate(Op::Implies, {rest, quantifier->body()});
            return checker::substitute(builder_, claim, quantifier->bound, set->operands);
        }
        const auto over = [&](const Term* part) {
            constraints.front() = builder_.withOperands(declaration, std::array{declaration->operand(0), part});
            return builder_.withOperands(quantifier, std::array{builder_.conjunction(constraints), quantifier->body()});
        };
        return set->op == Op::Union ? both(over(set->operand(0)), over(set->operand(1))) : nullptr;
    }

    const Term* membership(const Term* member, const Term* set) {
        switch (set->op) {
        case Op::Naturals:
            return builder_.predicate(Op::GreaterEqual, {member, builder_.number(0)});
        case Op::Naturals1:
            return builder_.predicate(Op::Greater, {member, builder_.number(0)});
        case Op::Interval:
            return both(builder_.predicate(Op::GreaterEqual, {member, set->operand(0)}),
                        builder_.predicate(Op::LessEqual, {member, set->operand(1)}));
        case Op::SetDisplay:
            return set->isSingleton() ? equal(member, set->operand(0)) : nullptr;
        case Op::Union:
            return either(in(member, set->operand(0)), in(member, set->operand(1)));
        case Op::Intersection:
            return both(in(member, set->operand(0)), in(member, set->operand(1)));
        case Op::Difference:
            return both(in(member, set->operand(0)), notIn(member, set->operand(1)));
        case Op::Power:
        case Op::Finite:
            return member->op == Op::Union || set->op == Op::Power ? subset(member, set->operand(0)) : nullptr;
        case Op::Sequences:
        case Op::Sequences1:
        case Op::InjectiveSequences:
            return longerSequence(member, set);
        default:
            return set->op == Op::Relations || isFunctionArrow(set->op) ? changedRelation(member, set) : nullptr;
        }
    }

    // That a sequence of some kind is still of that kind with one more item.
    const Term* longerSequence(const Term* sequence, const Term* kind) {
        for (std::size_t side = 0; sequence->op == Op::Concatenate && side < 2; ++side) {
            const Term* added = sequence->operand(side);
            if (added->op == Op::SeqDisplay && added->operands.size() == 1) {
                const Term* item = added->operand(0);
                const Term* fits = in(item, kind->operand(0));
                return kind->op == Op::InjectiveSequences ? both(fits, notIn(item, range(sequence->operand(1 - side))))
                                                          : fits;
            }
        }
        return nullptr;
    }

    // That a relation of some kind is still of that kind with one more pair.
    const Term* changedRelation(const Term* relation, const Term* kind) {
        if ((relation->op != Op::Union && relation->op != Op::Override) || !isMaplet(relation->operand(1))) {
            return nullptr;
        }
        const Term* old = relation->operand(0);
        const Term* pair = relation->operand(1)->operand(0);
        const Term* argument = pair->operand(0);
        const Term* value = pair->operand(1);
        std::vector claims{in(argument, kind->operand(0)), in(value, kind->operand(1))};
        if (relation->op == Op::Union && kind->op != Op::Relations) {
            claims.push_back(either(notIn(argument, domain(old)), equal(apply(old, argument), value)));
        }
        if (kind->op == Op::PartialInjections || kind->op == Op::TotalInjections || kind->op == Op::FiniteInjections) {
            claims.push_back(either(notIn(value, range(old)), in(pair, old)));
        }
        return builder_.conjunction(claims);
    }

    const Term* inclusion(const Term* part, const Term* whole) {
        if (part->op == Op::Union) {
            return both(subset(part->operand(0), whole), subset(part->operand(1), whole));
        }
        if (whole->op == Op::Difference) {
            const Term* removed = whole->operand(1);
            return both(subset(part, whole->operand(0)), isEmpty(binary(Op::Intersection, part, removed)));
        }
        return part->isSingleton() ? in(part->operand(0), whole) : nullptr;
    }

    const Term* setEquation(const Term* left, const Term* right) {
        if (isEmptyDisplay(right)) {
            return emptiness(left);
        }
        for (const auto& [changed, old] : {std::pair(left, right), std::pair(right, left)}) {
            if (changed->operands.size() != 2 || !checker::sameTerm(changed->operand(0), old)) {
                continue;
            }
            if (changed->op == Op::Union || changed->op == Op::Override) {
                return subset(changed->operand(1), old);
            }
            if (changed->op == Op::Difference) {
                return isEmpty(binary(Op::Intersection, old, changed->operand(1)));
            }
        }
        return nullptr;
    }

    const Term* emptiness(const Term* set) {
        if (set->op == Op::Difference) {
            return subset(set->operand(0), set->operand(1));
        }
        for (std::size_t side = 0; set->op == Op::Intersection && side < 2; ++side) {
            const Term* one = set->operand(side);
            const Term* other = set->operand(1 - side);
            if (one->isSingleton()) {
                return notIn(one->operand(0), other);
            }
            if (one->op == Op::Union) {
                return both(isEmpty(binary(Op::Intersection, one->operand(0), other)),
                            isEmpty(binary(Op::Intersection, one->operand(1), other)));
            }
        }
        return nullptr;
    }

    const Term* sizeOf(const Term* set) {
        const auto ofParts = [&](Op op) { return binary(op, size(set->operand(0)), size(set->operand(1))); };
        switch (set->op) {
        case Op::SeqDisplay:
            return builder_.number(std::ssize(set->operands));
        case Op::SetDisplay:
            return set->operands.size() < 2 ? builder_.number(std::ssize(set->operands)) : nullptr;
        case Op::Concatenate:
            return ofParts(Op::Add);
        case Op::Tail:
        case Op::Front:
            return binary(Op::Subtract, size(set->operand(0)), builder_.number(1));
        case Op::Reverse:
            return size(set->operand(0));
        case Op::Union:
        case Op::Override:
            return isHopeful_ ? ofParts(Op::Add) : nullptr;
        case Op::Difference:
            return isHopeful_ ? ofParts(Op::Subtract) : nullptr;
        default:
            return nullptr;
        }
    }

    const Term* domainOf(const Term* relation) {
        switch (relation->op) {
        case Op::Union:
        case Op::Override:
            return binary(Op::Union, domain(relation->operand(0)), domain(relation->operand(1)));
        case Op::DomainSubtract:
            return binary(Op::Difference, domain(relation->operand(1)), relation->operand(0));
        default:
            return isMaplet(relation) ? singleton(relation->operand(0)->operand(0)) : nullptr;
        }
    }

    const Term* rangeOf(const Term* relation) {
        if (relation->op == Op::Union || relation->op == Op::Concatenate ||
            (relation->op == Op::Override && isHopeful_)) {
            return binary(Op::Union, range(relation->operand(0)), range(relation->operand(1)));
        }
        if (relation->op == Op::SeqDisplay && relation->operands.size() == 1) {
            return singleton(relation->operand(0));
        }
        return isMaplet(relation) ? singleton(relation->operand(0)->operand(1)) : nullptr;
    }

    const Term* application(const Term* function, const Term* argument) {
        if ((function->op != Op::Override && function->op != Op::Union) || !isMaplet(function->operand(1))) {
            return nullptr;
        }
        const Term* pair = function->operand(1)->operand(0);
        return checker::sameTerm(pair->operand(0), argument) ? pair->operand(1) : nullptr;
    }

    bool isHopeful_;
    std::size_t rewrites_ = 0;
    std::unordered_map<const Term*, const Term*> done_;
};

const Term* replaced(Builder& builder, const Term* term, const Term* phrase, const Term* name) {
    return checker::rewrite(builder, term,
                            [&](const Term* part) { return checker::sameTerm(part, phrase) ? name : nullptr; });
}

} // namespace

const Term* withLawsApplied(Builder& builder, const Term* predicate, Outlook outlook) {
    return Rewriter(builder, outlook).rewrite(predicate);
}

const Term* withNamesRestored(Builder& builder, const Term* predicate, checker::Terms facts) {
    for (const Term* fact : facts) {
        for (std::size_t side = 0; fact->op == Op::Equal && side < 2; ++side) {
            const Term* phrase = fact->operand(1 - side);
            if (fact->operand(side)->op == Op::Variable && !phrase->operands.empty()) {
                predicate = replaced(builder, predicate, phrase, fact->operand(side));
            }
        }
    }
    return predicate;
}

} // namespace zrule::proofs::simplification
