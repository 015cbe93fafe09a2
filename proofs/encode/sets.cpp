#include "proofs/encode/sets.hpp"

#include "proofs/encode/breach.hpp"
#include "proofs/encode/cardinality.hpp"
#include "proofs/encode/encoding.hpp"
#include "proofs/encode/relations.hpp"
#include "proofs/encode/sequences.hpp"
#include "proofs/encode/symbols.hpp"

namespace zrule::proofs::encode {
namespace {

// An interval with known ends is written out up to these widths.
constexpr std::int64_t maxWidthWhenGrounded = 256;
constexpr std::int64_t maxWidthWhenQuantified = 8;

Expr isBetween(Encoding& encoding, Expr low, Expr number, Expr high) {
    if (!encoding.mode().namedIntervals || (low.isNumeral() && number.isNumeral())) {
        return low <= number && number <= high;
    }
    smt::Context& z3 = encoding.z3();
    const auto named = [&](const Exprs& operands) { return z3.apply("between", operands, z3.boolSort()); };
    if (encoding.isNew(z3.apply("between-defined", {}, z3.boolSort()))) {
        const Exprs x{z3.variable(z3.intSort()), z3.variable(z3.intSort()), z3.variable(z3.intSort())};
        encoding.assume(z3.forall(x, equals(named(x), x[0] <= x[1] && x[1] <= x[2]), {named(x)}));
    }
    return named({low, number, high});
}

Cases firstNumbers(Encoding& encoding, Expr low, Expr high, std::int64_t count) {
    Cases cases;
    for (std::int64_t offset = 0; offset < count; ++offset) {
        const Expr number = low + encoding.z3().number(offset);
        cases.push_back({.guard = number <= high, .value = integerValue(encoding, number)});
    }
    return cases;
}

Cases numbersBetween(Encoding& encoding, Expr low, Expr high) {
    smt::Context& z3 = encoding.z3();
    const Mode& mode = encoding.mode();
    const Expr width = (high - low + z3.number(1)).simplified();
    const std::optional<std::int64_t> known = width.smallValue();
    if (known && *known <= (mode.isGrounded() ? maxWidthWhenGrounded : maxWidthWhenQuantified)) {
        return firstNumbers(encoding, low, high, *known);
    }
    if (mode.isGrounded() && !width.isNumeral() && z3.openVariables(width).empty()) {
        const auto allowed = static_cast<std::int64_t>(2 * mode.bound);
        encoding.assume(width <= z3.number(allowed));
        return firstNumbers(encoding, low, high, allowed);
    }
    const Expr number = z3.variable(z3.intSort());
    return {{{number}, isBetween(encoding, low, number, high), integerValue(encoding, number)}};
}

View intervalView(Encoding& encoding, Expr low, Expr high, Expr size) {
    View view{.element = encoding.builder().integerType(), .low = low, .high = high};
    view.test = [=, &encoding](const Value& number) { return isBetween(encoding, low, number.scalar, high); };
    view.generate = [=, &encoding] { return numbersBetween(encoding, low, high); };
    view.count = [=, &encoding] { return Count{encoding.z3().truth(true), size}; };
    return view;
}

Cases keptCases(Set source, const Test& keep) {
    Cases cases = casesOf(source);
    for (Case& one : cases) {
        one.guard = one.guard && keep(one.value);
    }
    return cases;
}

Set infiniteSet(Encoding& encoding, const Type* element, Test test) {
    View view{.element = element, .test = std::move(test)};
    view.count = [&encoding] { return Count{encoding.z3().truth(false), encoding.z3().number(0)}; };
    return encoding.keep(std::move(view));
}

Cases productCases(const Type* tuple, const std::vector<Set>& factors) {
    Encoding& encoding = *factors.front()->encoding;
    Cases tuples{{.guard = encoding.z3().truth(true), .value = {.type = tuple}}};
    for (const Set factor : factors) {
        tuples = extendTuples(encoding, tuples, casesOf(factor));
    }
    return tuples;
}

} // namespace

Set listed(Encoding& encoding, const Type* element, Cases cases) {
    return encoding.keep({.element = element, .generate = [cases = std::move(cases)] { return cases; }});
}

Set display(Encoding& encoding, const Type* element, const std::vector<Value>& members) {
    if (element->isPair() && members.empty() && element->parts[0] == encoding.builder().integerType()) {
        return sequenceOf(encoding, element->parts[1], {}, encoding.z3().number(0));
    }
    if (element->isPair() && members.size() < 2) {
        const std::vector<Value> arguments = members.empty() ? members : std::vector{members[0].first()};
        Value result = members.empty() ? firstOf(encoding, element->parts[1], {}) : members[0].second();
        View view = *function(display(encoding, element->parts[0], arguments), element->parts[1],
                              [result](const Value&) { return result; });
        view.only = members.empty() ? std::nullopt : std::optional(members[0]);
        return encoding.keep(std::move(view));
    }
    Cases cases;
    for (const Value& value : members) {
        cases.push_back({.guard = encoding.z3().truth(true), .value = value});
    }
    View view = *listed(encoding, element, std::move(cases));
    view.only = members.size() == 1 ? std::optional(members[0]) : std::nullopt;
    return encoding.keep(std::move(view));
}

Set described(Encoding& encoding, const Type* element, Test test) {
    return encoding.keep({.element = element, .test = std::move(test)});
}

Set carrier(Encoding& encoding, const Type* element) {
    const Test test = [&encoding](const Value& value) { return encoding.universe().inhabits(value); };
    if (element == encoding.builder().integerType()) {
        return infiniteSet(encoding, element, test);
    }
    return encoding.keep({.element = element, .test = test, .count = encoding.universe().counterOf(element)});
}

Set integersFrom(Encoding& encoding, std::int64_t least) {
    return infiniteSet(encoding, encoding.builder().integerType(),
                       [low = encoding.z3().number(least)](const Value& number) { return low <= number.scalar; });
}

Set interval(Encoding& encoding, Expr low, Expr high) {
    smt::Context& z3 = encoding.z3();
    return encoding.keep(
        intervalView(encoding, low, high, ifThenElse(low <= high, high - low + z3.number(1), z3.number(0))));
}

Set upTo(Encoding& encoding, Expr length, std::optional<std::size_t> capacity) {
    const Expr one = encoding.z3().number(1);
    View view = intervalView(encoding, one, length, length);
    if (capacity) {
        view.generate = [=, &encoding] {
            return firstNumbers(encoding, one, length, static_cast<std::int64_t>(*capacity));
        };
    }
    return encoding.keep(std::move(view));
}

Set selection(Set source, const Test& keep) {
    Encoding& encoding = *source->encoding;
    if (source->domain != nullptr) {
        const Set domain = selection(source->domain, [=, &encoding](const Value& argument) {
            return keep(pairValue(encoding, argument, valueAt(source, argument)));
        });
        return restrictedTo(source, domain);
    }
    View view{.element = source->element};
    view.test = [=](const Value& value) {
        const Expr isMember = member(source, value);
        return isMember.isFalse() ? isMember : isMember && keep(value);
    };
    view.generate = [=] { return keptCases(source, keep); };
    view.countLaw = [=](const Count& own) { return isNoLarger(own, countOf(source)); };
    return encoding.keep(std::move(view));
}

Set projection(Set source, const Type* element, const Map& map, Test test) {
    View view{.element = element, .test = std::move(test)};
    if (!view.test) {
        view.test = [=](const Value& result) {
            return thereIs(source, [&](const Value& value) { return equal(map(value), result); });
        };
    }
    view.generate = [=] {
        Cases cases = casesOf(source);
        for (Case& one : cases) {
            one.value = map(one.value);
        }
        return cases;
    };
    view.countLaw = [=](const Count& own) {
        const Count whole = countOf(source);
        const Expr isInjective = forAll(source, [&](const Value& one) {
            return forAll(source,
                          [&](const Value& other) { return implies(equal(map(one), map(other)), equal(one, other)); });
        });
        return isNoLarger(own, whole) && implies(isInjective, isNoLarger(whole, own)) &&
               implies(whole.finite && equals(own.size, whole.size), isInjective);
    };
    return source->encoding->keep(std::move(view));
}

Set unionOf(Set one, Set other) {
    View view{.element = one->element};
    view.test = [=](const Value& value) { return member(one, value) || member(other, value); };
    view.generate = [=] {
        Cases cases = casesOf(one);
        std::ranges::move(casesOf(other), std::back_inserter(cases));
        return cases;
    };
    view.countLaw = [=](const Count& own) {
        const Count first = countOf(one);
        const Count second = countOf(other);
        return isNoLarger(first, own) && isNoLarger(second, own) &&
               isNoLarger(own, {first.finite && second.finite, first.size + second.size});
    };
    return one->encoding->keep(std::move(view));
}

Set intersectionOf(Set one, Set other) {
    if (one->low.isSet() && other->low.isSet() && !one->encoding->mode().isGrounded()) {
        return interval(*one->encoding, ifThenElse(one->low <= other->low, other->low, one->low),
                        ifThenElse(one->high <= other->high, one->high, other->high));
    }
    if (one->domain != nullptr || other->domain != nullptr) {
        const Set filter = one->domain != nullptr ? other : one;
        return selection(filter == one ? other : one, [=](const Value& value) { return member(filter, value); });
    }
    View view{.element = one->element};
    view.test = [=](const Value& value) { return member(one, value) && member(other, value); };
    view.generate = [=] {
        const Set source = listOf(one) == nullptr && listOf(other) != nullptr ? other : one;
        return keptCases(source, [&](const Value& value) { return member(source == one ? other : one, value); });
    };
    view.countLaw = [=](const Count& own) { return isNoLarger(own, countOf(one)) && isNoLarger(own, countOf(other)); };
    return one->encoding->keep(std::move(view));
}

Set differenceOf(Set one, Set other) {
    View view = *selection(one, [=](const Value& value) { return !member(other, value); });
    view.countLaw = [=](const Count& own) {
        const Count removed = countOf(other);
        return isNoLarger(own, countOf(one)) &&
               isNoLarger(countOf(one), {own.finite && removed.finite, own.size + removed.size});
    };
    return one->encoding->keep(std::move(view));
}

Set unionOfAll(Set sets) {
    View view{.element = sets->element->member()};
    view.test = [=](const Value& value) {
        return thereIs(sets, [&](const Value& one) { return member(one.set, value); });
    };
    view.generate = [=] {
        Cases cases;
        for (const Case& outer : casesOf(sets)) {
            for (const Case& inner : casesOf(outer.value.set)) {
                cases.push_back({joined(outer.variables, inner.variables), outer.guard && inner.guard, inner.value});
            }
        }
        return cases;
    };
    view.countLaw = [=](const Count& own) {
        return equals(own.finite,
                      countOf(sets).finite && forAll(sets, [](const Value& one) { return countOf(one.set).finite; }));
    };
    return sets->encoding->keep(std::move(view));
}

Set intersectionOfAll(Set sets) {
    return selection(carrier(*sets->encoding, sets->element->member()), [=](const Value& value) {
        return forAll(sets, [&](const Value& one) { return member(one.set, value); });
    });
}

Set productOf(const Type* tuple, const std::vector<Set>& factors) {
    Encoding& encoding = *factors.front()->encoding;
    if (factors.size() == 2 && factors[1]->only) {
        return function(factors[0], tuple->parts[1], [result = *factors[1]->only](const Value&) { return result; });
    }
    View view{.element = tuple, .generate = [=] { return productCases(tuple, factors); }};
    view.test = [=, &encoding](const Value& value) {
        Exprs parts;
        for (std::size_t i = 0; i < factors.size(); ++i) {
            parts.push_back(member(factors[i], value.parts[i]));
        }
        return encoding.z3().all(parts);
    };
    view.count = [=, &encoding] {
        smt::Context& z3 = encoding.z3();
        Expr anyEmpty = z3.truth(false);
        Count all{z3.truth(true), z3.number(1)};
        for (const Set factor : factors) {
            const Count count = countOf(factor);
            anyEmpty = anyEmpty || (count.finite && equals(count.size, z3.number(0)));
            all = {all.finite && count.finite, all.size * count.size};
        }
        return Count{anyEmpty || all.finite, all.size};
    };
    return encoding.keep(std::move(view));
}

Set powerSetOf(Set base) {
    Encoding& encoding = *base->encoding;
    View view{.element = encoding.builder().powerType(base->element)};
    view.test = [=](const Value& value) { return isSubset(value.set, base); };
    view.breach = [=](const Value& value) { return failsToBeSubset(value.set, base); };
    view.countLaw = [=](const Count& own) {
        const Count count = countOf(base);
        return equals(own.finite, count.finite) && implies(count.finite, count.size < own.size);
    };
    return encoding.keep(std::move(view));
}

Value extremeOf(Set numbers, bool greatest) {
    Encoding& encoding = *numbers->encoding;
    const Test isBound = [=](const Value& bound) {
        return forAll(numbers, [&](const Value& number) {
            return greatest ? number.scalar <= bound.scalar : bound.scalar <= number.scalar;
        });
    };
    Value extreme = choose(selection(numbers, isBound));
    if (listOf(numbers) == nullptr) {
        // That the integers are well ordered is more than Z3 knows.
        const Expr isBounded = countOf(numbers).finite || thereIs(carrier(encoding, numbers->element), isBound);
        encoding.assume(implies(!isEmpty(numbers) && isBounded, member(numbers, extreme) && isBound(extreme)));
    }
    return extreme;
}

} // namespace zrule::proofs::encode
