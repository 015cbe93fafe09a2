#include "animator/value/relations.hpp"

#include "animator/value/algebra.hpp"
#include "animator/value/cells.hpp"
#include "animator/value/closure.hpp"
#include "animator/value/defaulted.hpp"
#include "animator/value/integer.hpp"
#include "animator/value/symbolic.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

// Sorting costs about as much as this many scans.
constexpr std::uint32_t scansBeforeIndexing = 4;
constexpr std::size_t fewPairs = 16;

Side opposite(Side side) {
    return side == Side::Source ? Side::Target : Side::Source;
}

Value partAt(const Value& pair, Side side) {
    return pair.part(side == Side::Source ? 0 : 1);
}

Value swapped(const Value& pair) {
    return Value::pair(pair.second(), pair.first());
}

RelationIndexes& indexesOf(const Value& relation) {
    auto& indexes = static_cast<SetCell*>(relation.cell())->indexes;
    if (!indexes) {
        indexes = std::make_unique<RelationIndexes>();
    }
    return *indexes;
}

template <typename Function>
Value mapMembers(std::span<const Value> members, Function function) {
    std::vector<Value> results;
    results.reserve(members.size());
    std::ranges::transform(members, std::back_inserter(results), function);
    return Value::set(std::move(results));
}

const Value& listedInverse(const Value& relation) {
    Value& inverse = indexesOf(relation).inverse;
    if (!inverse) {
        inverse = mapMembers(relation.members(), swapped);
    }
    return inverse;
}

bool isWorthIndexing(const Value& relation) {
    if (relation.members().size() <= fewPairs) {
        return false;
    }
    RelationIndexes& indexes = indexesOf(relation);
    return indexes.inverse || ++indexes.scansOfRange > scansBeforeIndexing;
}

// Visits the pairs of a listed relation that have one of the keys on a side.
template <typename Visit>
void forEachPairWith(Budget& budget, const Value& relation, const Value& keys, Side side, Visit visit) {
    const bool fewKeys = keys.isListed() && keys.members().size() < relation.members().size();
    if (fewKeys && (side == Side::Source || isWorthIndexing(relation))) {
        const Value& index = side == Side::Source ? relation : listedInverse(relation);
        for (const Value& key : keys.members()) {
            budget.tick();
            for (const Value& pair : pairsAt(index.members(), key)) {
                visit(side == Side::Source ? pair : swapped(pair));
            }
        }
        return;
    }
    for (const Value& pair : relation.members()) {
        budget.tick();
        if (contains(keys, partAt(pair, side))) {
            visit(pair);
        }
    }
}

Value composeListed(Budget& budget, std::span<const Value> first, std::span<const Value> second) {
    std::vector<Value> pairs;
    pairs.reserve(first.size());
    for (std::size_t index = 0; index < first.size();) {
        const Value source = first[index].first();
        const auto start = static_cast<std::ptrdiff_t>(pairs.size());
        const std::size_t firstIndex = index;
        for (; index < first.size() && first[index].first() == source; ++index) {
            budget.tick();
            for (const Value& step : pairsAt(second, first[index].second())) {
                pairs.push_back(Value::pair(source, step.second()));
            }
        }
        // The sources ascend already, so only the targets of one source can be out of order.
        if (index > firstIndex + 1) {
            std::sort(pairs.begin() + start, pairs.end());
            pairs.erase(std::unique(pairs.begin() + start, pairs.end()), pairs.end());
        }
        if (pairs.size() > Budget::maxListed) {
            refuseListing();
        }
    }
    return Value::sortedSet(std::move(pairs));
}

} // namespace

Value related(Budget& budget, const Value& relation, const Value& key, Side side) {
    if (relation.isListed()) {
        if (side == Side::Source) {
            return mapMembers(pairsAt(relation.members(), key), [](const Value& pair) { return pair.second(); });
        }
        return image(budget, relation, singleton(key), side);
    }
    budget.checkStack();
    const SymbolicSet& described = symbolic(relation);
    if (Value direct = described.listing ? Value() : described.related(key, side)) {
        return direct;
    }
    return related(budget, listed(relation), key, side);
}

bool isFunction(const Value& relation) {
    const auto clash = [](const Value& one, const Value& next) { return one.first() == next.first(); };
    return std::ranges::adjacent_find(relation.members(), clash) == relation.members().end();
}

Value sideOf(Budget& budget, const Value& relation, Side side) {
    const Value pairs = settled(relation);
    if (pairs.isListed()) {
        const auto project = [&] {
            return mapMembers(pairs.members(), [side](const Value& pair) { return partAt(pair, side); });
        };
        if (pairs.members().size() <= fewPairs) {
            return project();
        }
        Value& kept = side == Side::Source ? indexesOf(pairs).domain : indexesOf(pairs).range;
        if (!kept) {
            kept = project();
        }
        return kept;
    }
    if (const std::optional<Defaulted> function = asDefaulted(pairs)) {
        return side == Side::Source ? function->domain : valuesOf(*function);
    }
    const auto has = [=, &budget](const Value& key) { return !isEmpty(related(budget, pairs, key, side)); };
    const auto each = [=](Horizon& horizon, Visitor visit) {
        return forEach(pairs, horizon, [&](const Value& pair) { return visit(partAt(pair, side)); });
    };
    return describedSet(budget, {.contains = has, .forEach = each});
}

Value inverse(Budget& budget, const Value& relation) {
    if (relation.isListed()) {
        return listedInverse(relation);
    }
    const auto has = [=](const Value& pair) { return contains(relation, swapped(pair)); };
    const auto each = [=](Horizon& horizon, Visitor visit) {
        return forEach(relation, horizon, [&](const Value& pair) { return visit(swapped(pair)); });
    };
    const auto relate = [=, &budget](const Value& key, Side side) {
        return related(budget, relation, key, opposite(side));
    };
    return describedSet(budget, {.extent = extentOf(relation), .contains = has, .forEach = each, .related = relate});
}

Value image(Budget& budget, const Value& relation, const Value& keys, Side side) {
    std::vector<Value> found;
    if (relation.isListed()) {
        forEachPairWith(budget, relation, keys, side,
                        [&](const Value& pair) { found.push_back(partAt(pair, opposite(side))); });
        return Value::set(std::move(found));
    }
    const Value from = settled(keys);
    if (!from.isListed()) {
        return sideOf(budget, restrictSide(budget, relation, from, side), opposite(side));
    }
    if (Value reached = imageOfClosure(relation, from, side)) {
        return reached;
    }
    for (const Value& key : from.members()) {
        budget.tick();
        found.push_back(related(budget, relation, key, side));
    }
    return uniteAll(budget, Value::set(std::move(found)));
}

Value restrictSide(Budget& budget, const Value& relation, const Value& keys, Side side) {
    std::vector<Value> pairs;
    if (relation.isListed()) {
        forEachPairWith(budget, relation, keys, side, [&](const Value& pair) { pairs.push_back(pair); });
        return Value::set(std::move(pairs));
    }
    if (const auto function = side == Side::Source ? asDefaulted(relation) : std::nullopt) {
        if (Value part = restrictDefaulted(budget, *function, intersect(budget, function->domain, keys))) {
            return part;
        }
    }
    const auto lazily = [&] {
        return filter(budget, relation, [=](const Value& pair) { return contains(keys, partAt(pair, side)); });
    };
    const Value from = settled(keys);
    if (!from.isListed()) {
        return lazily();
    }
    for (const Value& key : from.members()) {
        budget.tick();
        const Value others = settled(related(budget, relation, key, side));
        if (!others.isListed()) {
            return lazily();
        }
        for (const Value& other : others.members()) {
            pairs.push_back(side == Side::Source ? Value::pair(key, other) : Value::pair(other, key));
        }
    }
    return Value::set(std::move(pairs));
}

Value subtractSide(Budget& budget, const Value& relation, const Value& keys, Side side) {
    if (const auto function = side == Side::Source ? asDefaulted(relation) : std::nullopt) {
        if (Value rest = restrictDefaulted(budget, *function, difference(budget, function->domain, keys))) {
            return rest;
        }
    }
    return filter(budget, relation, [=](const Value& pair) { return !contains(keys, partAt(pair, side)); });
}

Value overrideWith(Budget& budget, const Value& relation, const Value& changes) {
    return unite(budget, subtractSide(budget, relation, sideOf(budget, changes, Side::Source), Side::Source), changes);
}

Value compose(Budget& budget, const Value& first, const Value& second) {
    // A listed operand cuts the other down to the part that matters.
    Value left = second.isListed() && extentOf(first) != Extent::Finite ? first : settled(first);
    Value right = second;
    if (left.isListed() && !right.isListed()) {
        right = restrictSide(budget, right, sideOf(budget, left, Side::Target), Side::Source);
    } else if (right.isListed() && !left.isListed()) {
        left = restrictSide(budget, left, sideOf(budget, right, Side::Source), Side::Target);
    }
    if (left.isListed() && right.isListed()) {
        return composeListed(budget, left.members(), right.members());
    }
    const auto relate = [=, &budget](const Value& key, Side side) {
        const bool forwards = side == Side::Source;
        return image(budget, forwards ? right : left, related(budget, forwards ? left : right, key, side), side);
    };
    const auto has = [=](const Value& pair) { return contains(relate(pair.first(), Side::Source), pair.second()); };
    const auto each = [=, &budget](Horizon& horizon, Visitor visit) {
        return forEach(left, horizon, [&](const Value& step) {
            return forEach(related(budget, right, step.second(), Side::Source), horizon,
                           [&](const Value& target) { return visit(Value::pair(step.first(), target)); });
        });
    };
    return describedSet(budget, {.contains = has, .forEach = each, .related = relate});
}

Value identity(Budget& budget, const Value& set) {
    const auto has = [=](const Value& pair) { return pair.first() == pair.second() && contains(set, pair.first()); };
    const auto each = [=](Horizon& horizon, Visitor visit) {
        return forEach(set, horizon, [&](const Value& member) { return visit(Value::pair(member, member)); });
    };
    const auto relate = [=](const Value& key, Side) { return contains(set, key) ? singleton(key) : emptySet(); };
    return describedSet(budget, {.extent = extentOf(set), .contains = has, .forEach = each, .related = relate});
}

Value iterate(Budget& budget, const Value& count, const Value& relation) {
    if (sign(count) < 0) {
        return iterate(budget, negate(count), inverse(budget, relation));
    }
    budget.checkStack();
    if (count == Value::integer(1)) {
        return relation;
    }
    const Value two = Value::integer(2);
    const Value half = iterate(budget, divide(count, two), relation);
    const Value even = compose(budget, half, half);
    return sign(modulo(count, two)) == 0 ? even : compose(budget, even, relation);
}

} // namespace zrule::animator
