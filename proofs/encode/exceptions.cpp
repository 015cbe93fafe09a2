#include "proofs/encode/exceptions.hpp"

#include "checker/analysis/structure.hpp"
#include "proofs/encode/encoding.hpp"

#include <algorithm>

namespace zrule::proofs::encode {
namespace {

Expr forAllKeys(Set function, const Cases& keys, const Test& holds) {
    Exprs instances;
    for (const Case& key : keys) {
        instances.push_back(implies(key.guard && member(function->domain, key.value), holds(key.value)));
    }
    return function->encoding->z3().all(instances);
}

} // namespace

Expr forAllValues(Set function, const Test& holds) {
    const Exceptions& exceptions = *function->exceptions;
    return holds(exceptions.fallback) &&
           forAllKeys(function, exceptions.keys, [&](const Value& key) { return holds(valueAt(function, key)); });
}

Expr haveEqualValues(Set one, Set other) {
    const Test agree = [&](const Value& key) { return equal(valueAt(one, key), valueAt(other, key)); };
    return equal(one->exceptions->fallback, other->exceptions->fallback) &&
           forAllKeys(one, one->exceptions->keys, agree) && forAllKeys(one, other->exceptions->keys, agree);
}

std::optional<Exceptions> exceptionsOfEither(Expr condition, Set then, Set otherwise) {
    if (!then->exceptions || !otherwise->exceptions ||
        !checker::sameTerm(then->exceptions->domain, otherwise->exceptions->domain)) {
        return std::nullopt;
    }
    Exceptions either = *then->exceptions;
    std::ranges::copy(otherwise->exceptions->keys, std::back_inserter(either.keys));
    either.fallback = conditional(condition, either.fallback, otherwise->exceptions->fallback);
    return either;
}

std::optional<Exceptions> exceptionsAfterChange(Set function, Set changed) {
    const Cases* keys = function->exceptions ? listOf(changed) : nullptr;
    if (keys == nullptr) {
        return std::nullopt;
    }
    Exceptions after = *function->exceptions;
    std::ranges::copy(*keys, std::back_inserter(after.keys));
    return after;
}

} // namespace zrule::proofs::encode
