#include "proofs/encode/breach.hpp"

#include "proofs/encode/encoding.hpp"

namespace zrule::proofs::encode {
namespace {

Expr failsToBeEqual(Set one, Set other) {
    if (one == other || one->domain == nullptr || other->domain == nullptr) {
        return failsToBeSubset(one, other) || failsToBeSubset(other, one);
    }
    const bool sequences = one->length.isSet() && other->length.isSet();
    const Expr otherDomain =
        sequences ? !equals(one->length, other->length) : failsToBeEqual(one->domain, other->domain);
    return otherDomain || hasWitness(one->domain, [&](const Value& argument) {
               return encode::failsToBeEqual(valueAt(one, argument), valueAt(other, argument));
           });
}

} // namespace

Expr hasWitness(Set set, const Test& holds) {
    smt::Context& z3 = set->encoding->z3();
    Exprs ways;
    for (const Case& one : casesOf(set)) {
        z3.fix(one.variables);
        ways.push_back(one.guard && holds(one.value));
    }
    return z3.any(ways);
}

Expr failsToBelong(const Value& value, Set set) {
    if (!set->breach) {
        return !member(set, value);
    }
    if (const Set choice = value.set; choice->condition.isSet()) {
        return (choice->condition && failsToBelong(setValue(choice->then), set)) ||
               (!choice->condition && failsToBelong(setValue(choice->otherwise), set));
    }
    return set->breach(value);
}

Expr failsToBeSubset(Set part, Set whole) {
    if (part == whole) {
        return part->encoding->z3().truth(false);
    }
    return hasWitness(part, [&](const Value& value) { return failsToBelong(value, whole); });
}

Expr failsToBeEqual(const Value& one, const Value& other) {
    if (one.set != nullptr) {
        return failsToBeEqual(one.set, other.set);
    }
    if (one.scalar.isSet()) {
        return !equals(one.scalar, other.scalar);
    }
    Expr differs = failsToBeEqual(one.first(), other.first());
    for (std::size_t i = 1; i < one.parts.size(); ++i) {
        differs = differs || failsToBeEqual(one.parts[i], other.parts[i]);
    }
    return differs;
}

} // namespace zrule::proofs::encode
