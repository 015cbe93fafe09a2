#include "proofs/encode/spaces.hpp"

#include "proofs/encode/bags.hpp"
#include "proofs/encode/breach.hpp"
#include "proofs/encode/cardinality.hpp"
#include "proofs/encode/encoding.hpp"
#include "proofs/encode/exceptions.hpp"
#include "proofs/encode/relations.hpp"
#include "proofs/encode/sequences.hpp"

namespace zrule::proofs::encode {
namespace {

using checker::Op;

bool isOfSequences(Op op) {
    return isOneOf(op, {Op::Sequences, Op::Sequences1, Op::InjectiveSequences});
}

Expr isWithin(Set relation, Set source, Set target) {
    if (relation->exceptions) {
        return isSubset(relation->domain, source) &&
               forAllValues(relation, [&](const Value& result) { return member(target, result); });
    }
    if (relation->domain == source) {
        return forAll(relation, [&](const Value& pair) { return member(target, pair.second()); });
    }
    return forAll(relation,
                  [&](const Value& pair) { return member(source, pair.first()) && member(target, pair.second()); });
}

// What the arrow asks of a relation that lies within its two sets.
Expr fitsArrow(Op op, Set relation, Set source, Set target) {
    Expr holds = op == Op::Relations ? relation->encoding->z3().truth(true) : isFunction(relation);
    if (isTotalArrow(op)) {
        holds = holds && isSubset(source, domainOf(relation));
    }
    if (isOneOf(op, {Op::PartialInjections, Op::TotalInjections, Op::Bijections, Op::FiniteInjections})) {
        holds = holds && isInjective(relation);
    }
    if (isOneOf(op, {Op::PartialSurjections, Op::TotalSurjections, Op::Bijections})) {
        holds = holds && isSubset(target, rangeOf(relation));
    }
    if (isOneOf(op, {Op::FiniteFunctions, Op::FiniteInjections})) {
        holds = holds && countOf(relation).finite;
    }
    return holds;
}

// The part of a set that must lie within the family's base.
Set contentOf(Op op, Set set) {
    return op == Op::Bags ? domainOf(set) : isOfSequences(op) ? rangeOf(set) : set;
}

// What the family asks of a set whose content lies within its base.
Expr fitsFamily(Op op, Set set) {
    Expr holds = op == Op::Bags ? isBag(set) : isOfSequences(op) ? isSequence(set) : set->encoding->z3().truth(true);
    if (isOneOf(op, {Op::Power1, Op::Finite1, Op::Sequences1})) {
        holds = holds && !isEmpty(set);
    }
    if (isOneOf(op, {Op::Finite, Op::Finite1})) {
        holds = holds && countOf(set).finite;
    }
    return op == Op::InjectiveSequences ? holds && isInjective(set) : holds;
}

} // namespace

Set relationsBetween(Op op, const Type* element, Set source, Set target) {
    View view{.element = element};
    view.test = [=](const Value& relation) {
        return isWithin(relation.set, source, target) && fitsArrow(op, relation.set, source, target);
    };
    view.breach = [=](const Value& relation) {
        const Expr strays = hasWitness(relation.set, [&](const Value& pair) {
            return failsToBelong(pair.first(), source) || failsToBelong(pair.second(), target);
        });
        return strays || !fitsArrow(op, relation.set, source, target);
    };
    return source->encoding->keep(std::move(view));
}

Set familyOver(Op op, const Type* element, Set base) {
    View view{.element = element};
    view.test = [=](const Value& value) {
        return isSubset(contentOf(op, value.set), base) && fitsFamily(op, value.set);
    };
    view.breach = [=](const Value& value) {
        return failsToBeSubset(contentOf(op, value.set), base) || !fitsFamily(op, value.set);
    };
    return base->encoding->keep(std::move(view));
}

} // namespace zrule::proofs::encode
