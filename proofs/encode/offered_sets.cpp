#include "proofs/encode/offered_sets.hpp"

#include "proofs/encode/encoding.hpp"
#include "proofs/encode/sets.hpp"
#include "proofs/encode/symbols.hpp"

namespace zrule::proofs::encode {
namespace {

// Extensionality compares each two codes.
constexpr std::size_t maxOfOneType = 14;

std::vector<Set> setsOfType(const Type* type, const std::vector<Value>& values) {
    std::vector<Set> sets;
    for (const Value& value : values) {
        if (value.type == type) {
            sets.push_back(value.set);
        }
    }
    return sets;
}

std::vector<Set> singletons(Encoding& encoding, const Type* element, const std::vector<Value>& variables) {
    std::vector<Set> sets;
    for (const Value& variable : variables) {
        if (variable.type == element) {
            sets.push_back(display(encoding, element, {variable}));
        }
    }
    const bool isScalar = element->parts.empty();
    for (const Expr named : isScalar ? Exprs(encoding.z3().fixed()) : Exprs()) {
        if (named.sort() == encoding.universe().sortOf(element)) {
            sets.push_back(display(encoding, element, {scalarValue(element, named)}));
        }
    }
    return sets;
}

} // namespace

void offerSets(Encoding& encoding, const std::vector<Value>& variables, const std::vector<Value>& others) {
    for (const Type* type : encoding.universe().codedTypes()) {
        const std::vector<Set> basic = setsOfType(type, variables);
        std::vector<Set> offered = basic;
        std::ranges::copy(setsOfType(type, others), std::back_inserter(offered));
        std::ranges::copy(singletons(encoding, type->member(), variables), std::back_inserter(offered));
        offered.push_back(display(encoding, type->member(), {}));
        for (auto one = basic.begin(); one != basic.end(); ++one) {
            for (auto other = basic.begin(); other != one; ++other) {
                offered.insert(offered.end(),
                               {differenceOf(*one, *other), differenceOf(*other, *one), unionOf(*one, *other)});
            }
        }
        offered.resize(std::min(offered.size(), maxOfOneType));
        for (const Set set : offered) {
            flatten(setValue(set));
        }
    }
}

} // namespace zrule::proofs::encode
