#include "proofs/encode/bags.hpp"

#include "proofs/encode/cardinality.hpp"
#include "proofs/encode/encoding.hpp"
#include "proofs/encode/relations.hpp"
#include "proofs/encode/sets.hpp"

namespace zrule::proofs::encode {

Expr isBag(Set relation) {
    const Expr zero = relation->encoding->z3().number(0);
    return isFunction(relation) && forAll(relation, [&](const Value& pair) { return zero < pair.second().scalar; });
}

Expr occurrences(Set bag, const Value& item) {
    return ifThenElse(member(domainOf(bag), item), applyAt(bag, item).scalar, bag->encoding->z3().number(0));
}

Set bagOver(Set candidates, const std::function<Expr(const Value&)>& times) {
    Encoding& encoding = *candidates->encoding;
    const Expr zero = encoding.z3().number(0);
    return function(selection(candidates, [=](const Value& item) { return zero < times(item); }),
                    encoding.builder().integerType(),
                    [=, &encoding](const Value& item) { return integerValue(encoding, times(item)); });
}

Set itemsOf(Set sequence) {
    Encoding& encoding = *sequence->encoding;
    return function(rangeOf(sequence), encoding.builder().integerType(), [=, &encoding](const Value& item) {
        const Set places = selection(sequence, [=](const Value& pair) { return equal(pair.second(), item); });
        return integerValue(encoding, countOf(places).size);
    });
}

} // namespace zrule::proofs::encode
