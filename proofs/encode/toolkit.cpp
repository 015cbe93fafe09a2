#include "proofs/encode/toolkit.hpp"

#include "proofs/encode/bags.hpp"
#include "proofs/encode/cardinality.hpp"
#include "proofs/encode/closure.hpp"
#include "proofs/encode/encoding.hpp"
#include "proofs/encode/relations.hpp"
#include "proofs/encode/sequences.hpp"
#include "proofs/encode/sets.hpp"
#include "proofs/encode/spaces.hpp"

#include <algorithm>

namespace zrule::proofs::encode {
namespace {

using checker::Op;
using checker::Term;

Set withRangeIn(Set relation, Set set, bool inside) {
    return selection(
        relation, [=](const Value& pair) { return inside ? member(set, pair.second()) : !member(set, pair.second()); });
}

Set sequenceDisplay(Encoding& encoding, const Type* item, const std::vector<Value>& items) {
    return sequenceOf(encoding, item, items, encoding.z3().number(static_cast<std::int64_t>(items.size())));
}

Set bagOperator(Op op, const Value& left, Set right) {
    if (op == Op::BagScale) {
        return bagOver(domainOf(right), [=](const Value& item) { return left.scalar * occurrences(right, item); });
    }
    if (op == Op::BagUnion) {
        return bagOver(unionOf(domainOf(left.set), domainOf(right)),
                       [=](const Value& item) { return occurrences(left.set, item) + occurrences(right, item); });
    }
    return bagOver(domainOf(left.set),
                   [=](const Value& item) { return occurrences(left.set, item) - occurrences(right, item); });
}

// Null for an operator that need not give a set.
Set setOperator(Encoding& encoding, const Term* term, const std::vector<Value>& operands) {
    const Op op = term->op;
    const Type* element = term->type->member();
    const Set left = operands.empty() ? nullptr : operands.front().set;
    const Set right = operands.empty() ? nullptr : operands.back().set;
    switch (op) {
    case Op::Carrier:
        return carrier(encoding, element);
    case Op::SetDisplay:
        return display(encoding, element, operands);
    case Op::SeqDisplay:
        return sequenceDisplay(encoding, term->type->target(), operands);
    case Op::BagDisplay:
        return itemsOf(sequenceDisplay(encoding, term->type->source(), operands));
    case Op::Power:
        return powerSetOf(left);
    case Op::Power1:
    case Op::Finite:
    case Op::Finite1:
    case Op::Sequences:
    case Op::Sequences1:
    case Op::InjectiveSequences:
    case Op::Bags:
        return familyOver(op, element, left);
    case Op::Product: {
        std::vector<Set> factors;
        std::ranges::transform(operands, std::back_inserter(factors), &Value::set);
        return productOf(element, factors);
    }
    case Op::Naturals:
    case Op::Naturals1:
        return integersFrom(encoding, op == Op::Naturals ? 0 : 1);
    case Op::Relations:
    case Op::PartialFunctions:
    case Op::TotalFunctions:
    case Op::PartialInjections:
    case Op::TotalInjections:
    case Op::PartialSurjections:
    case Op::TotalSurjections:
    case Op::Bijections:
    case Op::FiniteFunctions:
    case Op::FiniteInjections:
        return relationsBetween(op, element, left, right);
    case Op::Identity:
        return identityOn(left);
    case Op::Interval:
        return interval(encoding, operands[0].scalar, operands[1].scalar);
    case Op::Union:
        return unionOf(left, right);
    case Op::Intersection:
        return intersectionOf(left, right);
    case Op::Difference:
        return differenceOf(left, right);
    case Op::SymmetricDifference:
        return unionOf(differenceOf(left, right), differenceOf(right, left));
    case Op::BigUnion:
        return unionOfAll(left);
    case Op::BigIntersection:
        return intersectionOfAll(left);
    case Op::Domain:
        return domainOf(left);
    case Op::Range:
        return rangeOf(left);
    case Op::Compose:
        return composition(left, right);
    case Op::DomainRestrict:
        return restrictDomain(left, right);
    case Op::DomainSubtract:
        return selection(right, [=](const Value& pair) { return !member(left, pair.first()); });
    case Op::RangeRestrict:
    case Op::RangeSubtract:
        return withRangeIn(left, right, op == Op::RangeRestrict);
    case Op::Inverse:
        return inverseOf(left);
    case Op::Image:
        return right->only ? imageAt(left, *right->only) : rangeOf(restrictDomain(right, left));
    case Op::Override:
        return overridden(left, right);
    case Op::TransitiveClosure:
        return transitiveClosure(left);
    case Op::ReflexiveClosure:
        return reflexiveClosure(left);
    case Op::Iterate:
        return iteration(operands[0].scalar, right);
    case Op::Concatenate:
        return concatenation(asSequence(left), asSequence(right));
    case Op::Tail:
    case Op::Front:
        return shortened(asSequence(left), op == Op::Tail ? 2 : 1);
    case Op::Reverse:
        return reversal(asSequence(left));
    case Op::Filter:
        return squashed(withRangeIn(left, right, true));
    case Op::Extract:
        return squashed(restrictDomain(left, right));
    case Op::Squash:
        return squashed(left);
    case Op::Flatten:
        return flattening(asSequence(left));
    case Op::BagScale:
    case Op::BagUnion:
    case Op::BagDifference:
        return bagOperator(op, operands[0], right);
    case Op::Items:
        return itemsOf(asSequence(left));
    default:
        return nullptr;
    }
}

Expr integerOperator(Encoding& encoding, const Term* term, const std::vector<Value>& operands) {
    const Expr left = operands.empty() ? Expr() : operands.front().scalar;
    const Expr right = operands.empty() ? Expr() : operands.back().scalar;
    switch (term->op) {
    case Op::Number:
        return encoding.z3().number(std::string(term->digits));
    case Op::Negate:
        return -left;
    case Op::Successor:
        return left + encoding.z3().number(1);
    case Op::Add:
        return left + right;
    case Op::Subtract:
        return left - right;
    case Op::Multiply:
        return left * right;
    case Op::Divide:
        return floorDivide(left, right);
    case Op::Modulo:
        return floorModulo(left, right);
    case Op::Min:
    case Op::Max:
        return extremeOf(operands[0].set, term->op == Op::Max).scalar;
    case Op::Size:
        return countOf(operands[0].set).size;
    case Op::Count:
        return occurrences(operands[0].set, operands[1]);
    default:
        throw Unsupported("the operator " + std::string(checker::toolkitName(term->op)));
    }
}

Expr occursIn(Op op, Set part, Set whole) {
    Encoding& encoding = *part->encoding;
    if (op == Op::Infix) {
        return thereIs(
            upTo(encoding, whole->length + encoding.z3().number(1),
                 whole->capacity ? std::optional(*whole->capacity + 1) : std::nullopt),
            [&](const Value& start) { return occursAt(part, whole, start.scalar - encoding.z3().number(1)); });
    }
    return occursAt(part, whole, op == Op::Prefix ? encoding.z3().number(0) : whole->length - part->length);
}

} // namespace

Value applyOperator(Encoding& encoding, const Term* term, const std::vector<Value>& operands) {
    switch (term->op) {
    case Op::Tuple:
    case Op::Binding:
        if (operands.empty()) {
            return encoding.universe().assemble(term->type,
                                                [&](smt::Sort sort) { return encoding.z3().apply("unit", {}, sort); });
        }
        return {.type = term->type, .parts = operands};
    case Op::Select:
        return operands[0].parts[term->index];
    case Op::Construct:
        return encoding.universe().construct(term->branch, operands.empty() ? nullptr : operands.data());
    case Op::Apply:
        return applyAt(operands[0].set, operands[1]);
    case Op::Head:
        return applyAt(operands[0].set, integerValue(encoding, encoding.z3().number(1)));
    case Op::Last:
        return applyAt(operands[0].set, integerValue(encoding, countOf(operands[0].set).size));
    default:
        break;
    }
    if (const Set set = term->type->isSet() ? setOperator(encoding, term, operands) : nullptr) {
        return setValue(set);
    }
    return integerValue(encoding, integerOperator(encoding, term, operands));
}

Expr applyRelation(Op op, const std::vector<Value>& operands) {
    const Value& left = operands.front();
    const Value& right = operands.back();
    switch (op) {
    case Op::Equal:
        return equal(left, right);
    case Op::Member:
        return member(right.set, left);
    case Op::Less:
        return left.scalar < right.scalar;
    case Op::LessEqual:
        return left.scalar <= right.scalar;
    case Op::Greater:
        return right.scalar < left.scalar;
    case Op::GreaterEqual:
        return right.scalar <= left.scalar;
    case Op::SubsetEqual:
        return isSubset(left.set, right.set);
    case Op::ProperSubset:
        return isSubset(left.set, right.set) && !isSubset(right.set, left.set);
    case Op::Disjoint:
        return isDisjoint(left.set);
    case Op::Partition:
        return isDisjoint(left.set) && equal(unionOfAll(rangeOf(left.set)), right.set);
    case Op::Prefix:
    case Op::Suffix:
    case Op::Infix:
        return isSequence(left.set) && isSequence(right.set) &&
               occursIn(op, asSequence(left.set), asSequence(right.set));
    case Op::InBag:
        return isBag(right.set) && member(domainOf(right.set), left);
    case Op::SubBag:
        return isBag(left.set) && isBag(right.set) && forAll(left.set, [&](const Value& pair) {
                   return pair.second().scalar <= occurrences(right.set, pair.first());
               });
    default:
        throw Unsupported("the relation " + std::string(checker::toolkitName(op)));
    }
}

} // namespace zrule::proofs::encode
