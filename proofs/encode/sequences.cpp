#include "proofs/encode/sequences.hpp"

#include "proofs/encode/cardinality.hpp"
#include "proofs/encode/encoding.hpp"
#include "proofs/encode/relations.hpp"
#include "proofs/encode/sets.hpp"
#include "proofs/encode/symbols.hpp"

namespace zrule::proofs::encode {
namespace {

std::optional<std::size_t> listedCount(Set relation) {
    const Cases* list = listOf(relation->domain != nullptr ? relation->domain : relation);
    return list == nullptr ? std::nullopt : std::optional(list->size());
}

// The n-th least member of a set of integers, as a function of n.
Map ranking(Set numbers, const Cases& list) {
    Encoding& encoding = *numbers->encoding;
    Exprs ranks;
    for (const Case& one : list) {
        const Expr limit = one.value.scalar;
        ranks.push_back(countOf(selection(numbers, [=](const Value& number) { return number.scalar <= limit; })).size);
    }
    return [=, &encoding](const Value& index) {
        Cases ranked = list;
        for (std::size_t i = 0; i < ranked.size(); ++i) {
            ranked[i].guard = ranked[i].guard && equals(ranks[i], index.scalar);
        }
        return firstOf(encoding, index.type, ranked);
    };
}

// The same by axioms: a rising bijection from 1 to the size onto the set, if that is finite.
Map abstractRanking(Set numbers) {
    Encoding& encoding = *numbers->encoding;
    smt::Context& z3 = encoding.z3();
    const Name name = nameOf(numbers);
    const auto role = [&encoding, name](const char* which) -> Map {
        return [&encoding, name, which](const Value& number) {
            return integerValue(encoding, applyRole(encoding, name, which, {number.scalar}, encoding.z3().intSort()));
        };
    };
    Map nth = role("nth");
    const Map rank = role("rank");
    if (encoding.isNew(applyRole(encoding, name, "ranked", {}, z3.boolSort()))) {
        const Count count = countOf(numbers);
        const Set ranks = upTo(encoding, count.size, std::nullopt);
        const Expr into = forAll(ranks, [&](const Value& n) { return member(numbers, nth(n)); });
        const Expr onto = forAll(numbers, [&](const Value& number) {
            return member(ranks, rank(number)) && equal(nth(rank(number)), number);
        });
        const Expr rising = forAll(ranks, [&](const Value& m) {
            return forAll(ranks,
                          [&](const Value& n) { return implies(m.scalar < n.scalar, nth(m).scalar < nth(n).scalar); });
        });
        encoding.assume(implies(count.finite, into && onto && rising));
    }
    return nth;
}

Set flattenByAxioms(Set sequences) {
    Encoding& encoding = *sequences->encoding;
    smt::Context& z3 = encoding.z3();
    const Name name = nameOf(sequences);
    // How many items come from the first n sequences, and which sequence the n-th item comes from.
    const auto total = [&encoding, name](Expr n) {
        return applyRole(encoding, name, "total", {n}, encoding.z3().intSort());
    };
    const auto block = [&encoding, name](Expr n) {
        return applyRole(encoding, name, "block", {n}, encoding.z3().intSort());
    };
    const auto part = [=](Expr n) { return asSequence(itemAt(sequences, n).set); };
    const Expr zero = z3.number(0);
    const Expr one = z3.number(1);
    const Expr length = total(sequences->length);
    if (encoding.isNew(length)) {
        encoding.assume(equals(total(zero), zero) && zero <= length);
        encoding.assume(forAll(sequences->domain, [&](const Value& n) {
            const Expr before = total(n.scalar - one);
            const Count count = countOf(itemAt(sequences, n.scalar).set);
            return equals(total(n.scalar), before + ifThenElse(count.finite, count.size, zero)) && zero <= before &&
                   total(n.scalar) <= length;
        }));
        encoding.assume(forAll(upTo(encoding, length, std::nullopt), [&](const Value& index) {
            const Expr n = block(index.scalar);
            return member(sequences->domain, integerValue(encoding, n)) && total(n - one) < index.scalar &&
                   index.scalar <= total(n);
        }));
    }
    return sequence(encoding, targetOf(sequences)->target(), length, std::nullopt, [=](const Value& index) {
        const Expr n = block(index.scalar);
        return itemAt(part(n), index.scalar - total(n - one));
    });
}

} // namespace

Set sequence(Encoding& encoding, const Type* item, Expr length, std::optional<std::size_t> capacity, const Map& at) {
    View view = *function(upTo(encoding, length, capacity), item, at);
    view.length = length;
    view.capacity = capacity;
    return encoding.keep(std::move(view));
}

Set sequenceOf(Encoding& encoding, const Type* item, const std::vector<Value>& items, Expr length) {
    return sequence(encoding, item, length, items.size(), [=, &encoding](const Value& index) {
        Cases rows;
        for (const Value& value : items) {
            const Expr position = encoding.z3().number(static_cast<std::int64_t>(rows.size()) + 1);
            rows.push_back({.guard = equals(index.scalar, position), .value = value});
        }
        return firstOf(encoding, item, rows);
    });
}

Expr isSequence(Set relation) {
    Encoding& encoding = *relation->encoding;
    if (relation->length.isSet()) {
        return encoding.z3().truth(true);
    }
    if (relation->condition.isSet()) {
        return (relation->condition && isSequence(relation->then)) ||
               (!relation->condition && isSequence(relation->otherwise));
    }
    const Count count = countOf(relation);
    return count.finite && isFunction(relation) &&
           equal(domainOf(relation), upTo(encoding, count.size, listedCount(relation)));
}

Set asSequence(Set relation) {
    if (relation->length.isSet()) {
        return relation;
    }
    return sequence(*relation->encoding, targetOf(relation), countOf(relation).size, listedCount(relation),
                    [=](const Value& index) { return applyAt(relation, index); });
}

Value itemAt(Set items, Expr index) {
    return valueAt(items, integerValue(*items->encoding, index));
}

Set concatenation(Set front, Set back) {
    std::optional<std::size_t> capacity;
    if (front->capacity && back->capacity) {
        capacity = *front->capacity + *back->capacity;
    }
    return sequence(*front->encoding, targetOf(front), front->length + back->length, capacity, [=](const Value& index) {
        return conditional(index.scalar <= front->length, valueAt(front, index),
                           itemAt(back, index.scalar - front->length));
    });
}

Set reversal(Set items) {
    const Expr beyond = items->length + items->encoding->z3().number(1);
    return sequence(*items->encoding, targetOf(items), items->length, items->capacity,
                    [=](const Value& index) { return itemAt(items, beyond - index.scalar); });
}

Set shortened(Set items, std::int64_t start) {
    smt::Context& z3 = items->encoding->z3();
    const Expr length = ifThenElse(z3.number(0) < items->length, items->length - z3.number(1), z3.number(0));
    return sequence(
        *items->encoding, targetOf(items), length, items->capacity,
        [=, offset = z3.number(start - 1)](const Value& index) { return itemAt(items, index.scalar + offset); });
}

Set flattening(Set sequences) {
    if (!sequences->capacity) {
        return flattenByAxioms(sequences);
    }
    Encoding& encoding = *sequences->encoding;
    const Set empty = sequenceOf(encoding, targetOf(sequences)->target(), {}, encoding.z3().number(0));
    Set whole = empty;
    for (std::size_t position = 1; position <= *sequences->capacity; ++position) {
        const Expr index = encoding.z3().number(static_cast<std::int64_t>(position));
        const Value part = setValue(asSequence(itemAt(sequences, index).set));
        whole = concatenation(whole, conditional(index <= sequences->length, part, setValue(empty)).set);
    }
    return whole;
}

Expr occursAt(Set part, Set whole, Expr offset) {
    const Expr fits = part->encoding->z3().number(0) <= offset && offset + part->length <= whole->length;
    return fits && forAll(part, [&](const Value& pair) {
               return equal(pair.second(), itemAt(whole, offset + pair.first().scalar));
           });
}

Set squashed(Set relation) {
    const Set domain = domainOf(relation);
    if (domain->low.isSet() && !relation->encoding->mode().isGrounded()) {
        const Expr offset = domain->low - relation->encoding->z3().number(1);
        return sequence(
            *relation->encoding, targetOf(relation), countOf(domain).size, std::nullopt,
            [=](const Value& index) { return applyAt(relation, scalarValue(index.type, index.scalar + offset)); });
    }
    const Cases* list = listOf(domain);
    const Map nth = list != nullptr ? ranking(domain, *list) : abstractRanking(domain);
    const std::optional<std::size_t> capacity = list != nullptr ? std::optional(list->size()) : std::nullopt;
    return sequence(*relation->encoding, targetOf(relation), countOf(domain).size, capacity,
                    [=](const Value& index) { return applyAt(relation, nth(index)); });
}

} // namespace zrule::proofs::encode
