#include "proofs/encode/relations.hpp"

#include "proofs/encode/cardinality.hpp"
#include "proofs/encode/encoding.hpp"
#include "proofs/encode/exceptions.hpp"
#include "proofs/encode/sets.hpp"
#include "proofs/encode/symbols.hpp"

namespace zrule::proofs::encode {
namespace {

Expr forAllTwo(Set set, const std::function<Expr(const Value&, const Value&)>& holds) {
    return forAll(set,
                  [&](const Value& one) { return forAll(set, [&](const Value& other) { return holds(one, other); }); });
}

// A relation that is built from sequences is often as long as one of them.
Set withLengthsOf(Set result, Set one, Set other) {
    View view = *result;
    for (const Set operand : {one, other}) {
        view.likelyLengths = joined(view.likelyLengths, operand->length.isSet() ? Exprs{operand->length} : Exprs{});
        view.likelyLengths = joined(view.likelyLengths, operand->likelyLengths);
    }
    if (view.likelyLengths.empty() || sourceOf(result)->kind != checker::TypeKind::Integer) {
        return result;
    }
    return result->encoding->keep(std::move(view));
}

Set composeRelations(Set first, Set second) {
    Encoding& encoding = *first->encoding;
    View view{.element = encoding.builder().pairType(sourceOf(first), targetOf(second))};
    view.test = [=, &encoding](const Value& pair) {
        return thereIs(imageAt(first, pair.first()),
                       [&](const Value& middle) { return member(second, pairValue(encoding, middle, pair.second())); });
    };
    view.generate = [=, &encoding] {
        Cases cases;
        for (const Case& step : casesOf(first)) {
            for (const Case& end : casesOf(imageAt(second, step.value.second()))) {
                cases.push_back({joined(step.variables, end.variables), step.guard && end.guard,
                                 pairValue(encoding, step.value.first(), end.value)});
            }
        }
        return cases;
    };
    view.countLaw = [=](const Count& own) {
        return implies(countOf(first).finite && (isFunction(second) || countOf(second).finite), own.finite);
    };
    return encoding.keep(std::move(view));
}

} // namespace

const Type* sourceOf(Set relation) {
    return relation->element->parts[0];
}

const Type* targetOf(Set relation) {
    return relation->element->parts[1];
}

Set function(Set domain, const Type* target, const Map& apply) {
    Encoding& encoding = *domain->encoding;
    // Applications are remembered by a view of their own, which outlives any copy of the one that is returned.
    const Set table = encoding.keep({.apply = apply});
    View view{.element = encoding.builder().pairType(domain->element, target), .domain = domain};
    view.apply = [=](const Value& argument) { return valueAt(table, argument); };
    view.test = [=](const Value& pair) {
        const Expr isInDomain = member(domain, pair.first());
        return isInDomain.isFalse() ? isInDomain : isInDomain && equal(valueAt(table, pair.first()), pair.second());
    };
    view.generate = [=, &encoding] {
        Cases cases = casesOf(domain);
        for (Case& one : cases) {
            one.value = pairValue(encoding, one.value, valueAt(table, one.value));
        }
        return cases;
    };
    view.count = [=] { return countOf(domain); };
    if (domain->low.isSet() && domain->low.smallValue() == 1 && !encoding.mode().isGrounded()) {
        view.length = domain->count().size;
    }
    return encoding.keep(std::move(view));
}

Set restrictedTo(Set whole, Set domain) {
    return function(domain, targetOf(whole), whole->apply);
}

Set identityOn(Set set) {
    return function(set, set->element, [](const Value& argument) { return argument; });
}

Set domainOf(Set relation) {
    if (relation->domain != nullptr) {
        return relation->domain;
    }
    return projection(
        relation, sourceOf(relation), [](const Value& pair) { return pair.first(); },
        [=](const Value& argument) { return !isEmpty(imageAt(relation, argument)); });
}

Set rangeOf(Set relation) {
    if (relation->exceptions) {
        Cases values = relation->exceptions->keys;
        for (Case& one : values) {
            one = {.guard = one.guard && member(relation->domain, one.value), .value = valueAt(relation, one.value)};
        }
        values.push_back({.guard = relation->encoding->z3().truth(true), .value = relation->exceptions->fallback});
        return listed(*relation->encoding, targetOf(relation), std::move(values));
    }
    if (relation->domain != nullptr) {
        return projection(relation->domain, targetOf(relation), relation->apply);
    }
    return domainOf(inverseOf(relation));
}

Set inverseOf(Set relation) {
    Encoding& encoding = *relation->encoding;
    const Map swap = [&encoding](const Value& pair) { return pairValue(encoding, pair.second(), pair.first()); };
    View view = *projection(relation, encoding.builder().pairType(targetOf(relation), sourceOf(relation)), swap,
                            [=](const Value& pair) { return member(relation, swap(pair)); });
    view.count = [=] { return countOf(relation); };
    view.countLaw = {};
    return encoding.keep(std::move(view));
}

Set restrictDomain(Set set, Set relation) {
    if (relation->domain != nullptr) {
        return restrictedTo(relation, intersectionOf(relation->domain, set));
    }
    View view = *selection(relation, [=](const Value& pair) { return member(set, pair.first()); });
    if (set->only) {
        const Value argument = *set->only;
        const Map withArgument = [=](const Value& result) { return pairValue(*set->encoding, argument, result); };
        view.generate = projection(imageAt(relation, argument), relation->element, withArgument)->generate;
    }
    return set->encoding->keep(std::move(view));
}

Set composition(Set first, Set second) {
    if (first->domain == nullptr || second->domain == nullptr) {
        return withLengthsOf(composeRelations(first, second), first, second);
    }
    const Set domain = selection(
        first->domain, [=](const Value& argument) { return member(second->domain, valueAt(first, argument)); });
    const Map apply = [=](const Value& argument) { return valueAt(second, valueAt(first, argument)); };
    return withLengthsOf(function(domain, targetOf(second), apply), first, second);
}

Set overridden(Set base, Set changes) {
    const Set changed = domainOf(changes);
    if (base->domain == nullptr || changes->domain == nullptr) {
        const Set kept = selection(base, [=](const Value& pair) { return !member(changed, pair.first()); });
        return withLengthsOf(unionOf(kept, changes), base, changes);
    }
    const Map apply = [=](const Value& argument) {
        return conditional(member(changed, argument), valueAt(changes, argument), valueAt(base, argument));
    };
    const Set result = function(unionOf(base->domain, changed), targetOf(base), apply);
    if (!base->exceptions) {
        return withLengthsOf(result, base, changes);
    }
    View view = *result;
    view.exceptions = exceptionsAfterChange(base, changed);
    return base->encoding->keep(std::move(view));
}

Set imageAt(Set relation, const Value& argument) {
    Encoding& encoding = *relation->encoding;
    const Type* target = targetOf(relation);
    if (relation->domain != nullptr) {
        return listed(encoding, target,
                      {{.guard = member(relation->domain, argument), .value = valueAt(relation, argument)}});
    }
    if (relation->partners) {
        return encoding.keep({.element = target, .generate = [=] { return relation->partners(argument); }});
    }
    View view{.element = target};
    view.test = [=, &encoding](const Value& result) { return member(relation, pairValue(encoding, argument, result)); };
    // A scalar is best sought by a variable of its own. Anything else keeps its shape if it comes from the pairs.
    const bool isScalar = !target->isSet() && target->parts.empty();
    if (listOf(relation) != nullptr || !isScalar) {
        view.generate = [=] {
            Cases cases = casesOf(relation);
            for (Case& one : cases) {
                one.guard = one.guard && equal(one.value.first(), argument);
                one.value = Value(one.value.second());
            }
            return cases;
        };
    }
    return encoding.keep(std::move(view));
}

Value applyAt(Set relation, const Value& argument) {
    return relation->domain != nullptr ? valueAt(relation, argument) : choose(imageAt(relation, argument));
}

Expr isFunction(Set relation) {
    if (relation->domain != nullptr) {
        return relation->encoding->z3().truth(true);
    }
    return forAll(relation, [&](const Value& pair) {
        return forAll(imageAt(relation, pair.first()), [&](const Value& other) { return equal(pair.second(), other); });
    });
}

Expr isInjective(Set relation) {
    return forAllTwo(relation, [](const Value& one, const Value& other) {
        const Expr sameArgument = equal(one.first(), other.first());
        return sameArgument.isTrue() ? sameArgument : implies(equal(one.second(), other.second()), sameArgument);
    });
}

Expr isDisjoint(Set family) {
    return isFunction(family) && forAllTwo(family, [](const Value& one, const Value& other) {
               return equal(one.first(), other.first()) ||
                      isEmpty(intersectionOf(one.second().set, other.second().set));
           });
}

} // namespace zrule::proofs::encode
