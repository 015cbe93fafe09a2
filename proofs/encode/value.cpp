#include "proofs/encode/value.hpp"

#include "proofs/encode/cardinality.hpp"
#include "proofs/encode/encoding.hpp"
#include "proofs/encode/exceptions.hpp"
#include "proofs/encode/relations.hpp"
#include "proofs/encode/sequences.hpp"

#include <algorithm>

namespace zrule::proofs::encode {
namespace {

void appendIdentity(const Value& value, std::vector<std::uintptr_t>& identity) {
    if (value.set != nullptr) {
        identity.push_back(reinterpret_cast<std::uintptr_t>(value.set));
    } else if (value.scalar.isSet()) {
        identity.push_back(value.scalar.id());
    }
    for (const Value& part : value.parts) {
        appendIdentity(part, identity);
    }
    for (const Argument& argument : value.arguments) {
        appendIdentity(argument.value, identity);
    }
}

Expr haveEqualArguments(const Value& one, const Value& other, Expr sameTag) {
    Expr same = sameTag;
    for (const Argument& own : one.arguments) {
        const auto match = std::ranges::find(other.arguments, own.branch, &Argument::branch);
        if (match != other.arguments.end() && !same.isFalse()) {
            same = same && implies(own.isChosen, equal(own.value, match->value));
        }
    }
    return same;
}

std::vector<Argument> conditionalArguments(Expr condition, const Value& then, const Value& otherwise) {
    std::vector<Argument> arguments = then.arguments;
    for (Argument& own : arguments) {
        own.isChosen = condition && own.isChosen;
    }
    for (const Argument& other : otherwise.arguments) {
        const Expr isChosen = !condition && other.isChosen;
        const auto own = std::ranges::find(arguments, other.branch, &Argument::branch);
        if (own == arguments.end()) {
            arguments.push_back({other.branch, isChosen, other.value});
        } else {
            *own = {other.branch, own->isChosen || isChosen, conditional(condition, own->value, other.value)};
        }
    }
    return arguments;
}

bool haveVariables(const Cases& cases) {
    return std::ranges::any_of(cases, [](const Case& one) { return !one.variables.empty(); });
}

Cases filterUniverse(Set set) {
    Cases cases = set->encoding->universe().everyValue(set->element);
    for (Case& one : cases) {
        one.guard = one.guard && member(set, one.value);
    }
    return cases;
}

Cases generate(Set set) {
    if (!set->generate) {
        return filterUniverse(set);
    }
    Cases cases = set->generate();
    // Joins and unions multiply cases. Starting afresh from a small type keeps their number within its size.
    const std::optional<std::size_t> typeSize = set->encoding->universe().listedSize(set->element);
    if (typeSize && set->test && (cases.size() > *typeSize || haveVariables(cases))) {
        return filterUniverse(set);
    }
    return cases;
}

Set conditionalSet(Expr condition, Set then, Set otherwise);

Set blended(Expr condition, Set then, Set otherwise) {
    Encoding& encoding = *then->encoding;
    if (then->domain != nullptr && otherwise->domain != nullptr) {
        const Map apply = [=](const Value& argument) {
            return conditional(condition, valueAt(then, argument), valueAt(otherwise, argument));
        };
        if (!then->length.isSet() || !otherwise->length.isSet()) {
            return function(conditionalSet(condition, then->domain, otherwise->domain), targetOf(then), apply);
        }
        std::optional<std::size_t> capacity;
        if (then->capacity && otherwise->capacity) {
            capacity = std::max(*then->capacity, *otherwise->capacity);
        }
        return sequence(encoding, targetOf(then), ifThenElse(condition, then->length, otherwise->length), capacity,
                        apply);
    }
    View view{.element = then->element};
    view.test = [=](const Value& value) {
        return (condition && member(then, value)) || (!condition && member(otherwise, value));
    };
    view.generate = [=] {
        Cases cases;
        for (const auto& [set, chosen] : {std::pair(then, condition), std::pair(otherwise, !condition)}) {
            for (Case& one : casesOf(set)) {
                one.guard = chosen && one.guard;
                cases.push_back(std::move(one));
            }
        }
        return cases;
    };
    view.count = [=] {
        const Count first = countOf(then);
        const Count second = countOf(otherwise);
        return Count{ifThenElse(condition, first.finite, second.finite),
                     ifThenElse(condition, first.size, second.size)};
    };
    return encoding.keep(std::move(view));
}

Set conditionalSet(Expr condition, Set then, Set otherwise) {
    View view = *blended(condition, then, otherwise);
    view.condition = condition;
    view.then = then;
    view.otherwise = otherwise;
    view.exceptions = exceptionsOfEither(condition, then, otherwise);
    return then->encoding->keep(std::move(view));
}

} // namespace

Value scalarValue(const Type* type, Expr scalar) {
    return {.type = type, .scalar = scalar};
}

Value integerValue(Encoding& encoding, Expr number) {
    return scalarValue(encoding.builder().integerType(), number);
}

Value pairValue(Encoding& encoding, Value first, Value second) {
    const Type* type = encoding.builder().pairType(first.type, second.type);
    return {.type = type, .parts = {std::move(first), std::move(second)}};
}

Value setValue(Set set) {
    return {.type = set->encoding->builder().powerType(set->element), .set = set};
}

std::vector<std::uintptr_t> identityOf(const Value& value) {
    std::vector<std::uintptr_t> identity;
    appendIdentity(value, identity);
    return identity;
}

Expr member(Set set, const Value& value) {
    std::vector<std::uintptr_t> identity = identityOf(value);
    if (const auto found = set->memory.members.find(identity); found != set->memory.members.end()) {
        return found->second;
    }
    set->encoding->spend(1);
    const Expr holds =
        set->test ? set->test(value) : thereIs(set, [&](const Value& other) { return equal(other, value); });
    set->memory.members.emplace(std::move(identity), holds);
    return holds;
}

Cases casesOf(Set set) {
    if (set->memory.list) {
        set->encoding->spend(set->memory.list->size());
        return *set->memory.list;
    }
    Cases cases = generate(set);
    set->encoding->spend(cases.size());
    std::erase_if(cases, [](const Case& one) { return one.guard.isFalse(); });
    set->memory.isUnlisted = haveVariables(cases);
    if (!set->memory.isUnlisted && !set->memory.list) {
        set->memory.list = cases;
    }
    return cases;
}

const Cases* listOf(Set set) {
    if (!set->memory.list && !set->memory.isUnlisted) {
        casesOf(set);
    }
    return set->memory.list ? &*set->memory.list : nullptr;
}

Expr forAll(Set set, const Test& holds) {
    smt::Context& z3 = set->encoding->z3();
    Exprs instances;
    for (const Case& one : casesOf(set)) {
        instances.push_back(z3.forall(one.variables, implies(one.guard, holds(one.value))));
    }
    return z3.all(instances);
}

Expr thereIs(Set set, const Test& holds) {
    return !forAll(set, [&](const Value& value) { return !holds(value); });
}

Expr isEmpty(Set set) {
    if (set->length.isSet()) {
        return equals(set->length, set->encoding->z3().number(0));
    }
    return forAll(set, [&](const Value&) { return set->encoding->z3().truth(false); });
}

Expr isSubset(Set part, Set whole) {
    if (part == whole) {
        return part->encoding->z3().truth(true);
    }
    return forAll(part, [&](const Value& value) { return member(whole, value); });
}

Expr equal(const Value& one, const Value& other) {
    if (one.set != nullptr) {
        return equal(one.set, other.set);
    }
    if (one.scalar.isSet()) {
        return haveEqualArguments(one, other, equals(one.scalar, other.scalar));
    }
    Expr same = equal(one.first(), other.first());
    for (std::size_t i = 1; i < one.parts.size() && !same.isFalse(); ++i) {
        same = same && equal(one.parts[i], other.parts[i]);
    }
    return same;
}

Expr equal(Set one, Set other) {
    if (one == other || one->domain == nullptr || other->domain == nullptr) {
        return isSubset(one, other) && isSubset(other, one);
    }
    const bool sequences = one->length.isSet() && other->length.isSet();
    const Expr sameDomain = sequences ? equals(one->length, other->length) : equal(one->domain, other->domain);
    if (one->exceptions && other->exceptions) {
        return sameDomain && haveEqualValues(one, other);
    }
    return sameDomain && forAll(one->domain, [&](const Value& argument) {
               return equal(valueAt(one, argument), valueAt(other, argument));
           });
}

Value valueAt(Set function, const Value& argument) {
    std::vector<std::uintptr_t> identity = identityOf(argument);
    auto& known = function->memory.applications;
    if (const auto found = known.find(identity); found != known.end()) {
        return found->second;
    }
    function->encoding->spend(1);
    Value result = function->apply(argument);
    return known.emplace(std::move(identity), std::move(result)).first->second;
}

Value conditional(Expr condition, const Value& then, const Value& otherwise) {
    if (condition.isTrue() || condition.isFalse()) {
        return condition.isTrue() ? then : otherwise;
    }
    Value result{.type = then.type};
    if (then.set != nullptr) {
        result.set = then.set == otherwise.set ? then.set : conditionalSet(condition, then.set, otherwise.set);
    } else if (then.scalar.isSet()) {
        result.scalar = ifThenElse(condition, then.scalar, otherwise.scalar);
        result.arguments = conditionalArguments(condition, then, otherwise);
    }
    for (std::size_t i = 0; i < then.parts.size(); ++i) {
        result.parts.push_back(conditional(condition, then.parts[i], otherwise.parts[i]));
    }
    return result;
}

} // namespace zrule::proofs::encode
