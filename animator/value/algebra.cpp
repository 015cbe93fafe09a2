#include "animator/value/algebra.hpp"

#include "animator/value/cofinite.hpp"
#include "animator/value/defaulted.hpp"
#include "animator/value/integer_sets.hpp"
#include "animator/value/relations.hpp"
#include "animator/value/symbolic.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

bool areRanges(const Value& one, const Value& other) {
    return (isIntegerSet(one) && (isIntegerSet(other) || other.isListed())) || (isIntegerSet(other) && one.isListed());
}

Extent extentOfUnion(Extent one, Extent other) {
    if (one == Extent::Infinite || other == Extent::Infinite) {
        return Extent::Infinite;
    }
    return one == other ? one : Extent::Unsure;
}

Value lazyFilter(Budget& budget, const Value& set, const std::function<bool(const Value&)>& test, Extent extent) {
    const auto has = [=](const Value& member) { return contains(set, member) && test(member); };
    const auto each = [=](Horizon& horizon, Visitor visit) {
        return forEach(set, horizon, [&](const Value& member) { return !test(member) || visit(member); });
    };
    const auto relate = [=, &budget](const Value& key, Side side) {
        return filter(budget, related(budget, set, key, side), [=](const Value& other) {
            return test(side == Side::Source ? Value::pair(key, other) : Value::pair(other, key));
        });
    };
    return describedSet(budget, {.extent = extent, .contains = has, .forEach = each, .related = relate});
}

// Whether to walk through `one` and test against `other`, and not the reverse.
bool isCheaperToWalk(const Value& one, const Value& other) {
    const Value oneSize = knownSize(one);
    const Value otherSize = knownSize(other);
    if (oneSize || otherSize) {
        return oneSize && (!otherSize || oneSize < otherSize);
    }
    return extentOf(one) == Extent::Finite || extentOf(other) != Extent::Finite;
}

} // namespace

Value filter(Budget& budget, const Value& set, const std::function<bool(const Value&)>& test) {
    const Value base = settled(set);
    if (!base.isListed()) {
        return lazyFilter(budget, base, test, Extent::Unsure);
    }
    std::vector<Value> kept;
    for (const Value& member : base.members()) {
        budget.tick();
        if (test(member)) {
            kept.push_back(member);
        }
    }
    return kept.size() == base.members().size() ? base : Value::sortedSet(std::move(kept));
}

Value unite(Budget& budget, const Value& one, const Value& other) {
    if (areRanges(one, other)) {
        return uniteIntegerSets(budget, one, other);
    }
    Value left = settled(one);
    Value right = settled(other);
    if (isEverything(left) || (right.isListed() && right.members().empty())) {
        return left;
    }
    if (isEverything(right) || (left.isListed() && left.members().empty())) {
        return right;
    }
    if (left.isListed() && right.isListed()) {
        std::vector<Value> members;
        members.reserve(left.members().size() + right.members().size());
        std::ranges::set_union(left.members(), right.members(), std::back_inserter(members), std::less());
        return Value::sortedSet(std::move(members));
    }
    if (areRanges(left, right)) {
        return uniteIntegerSets(budget, left, right);
    }
    for (const auto byForm : {uniteDefaulted, uniteCofinite}) {
        if (Value united = byForm(budget, left, right)) {
            return united;
        }
    }
    const auto has = [=](const Value& member) { return contains(left, member) || contains(right, member); };
    const auto each = [=](Horizon& horizon, Visitor visit) {
        return forEach(left, horizon, visit) && forEach(right, horizon, visit);
    };
    const auto relate = [=, &budget](const Value& key, Side side) {
        return unite(budget, related(budget, left, key, side), related(budget, right, key, side));
    };
    const Extent extent = extentOfUnion(extentOf(left), extentOf(right));
    return describedSet(budget, {.extent = extent, .contains = has, .forEach = each, .related = relate});
}

Value intersect(Budget& budget, const Value& one, const Value& other) {
    if (isEverything(one) || isEverything(other)) {
        return isEverything(one) ? other : one;
    }
    if (isIntegerSet(one) && isIntegerSet(other)) {
        return intersectIntegerSets(budget, one, other);
    }
    if (Value shared = intersectCofinite(budget, one, other)) {
        return shared;
    }
    const bool walkOne = one.isListed() != other.isListed() ? one.isListed() : isCheaperToWalk(one, other);
    return filter(budget, walkOne ? one : other,
                  [tested = walkOne ? other : one](const Value& member) { return contains(tested, member); });
}

Value difference(Budget& budget, const Value& one, const Value& other) {
    if (isIntegerSet(one) && areRanges(one, other)) {
        return subtractIntegerSets(budget, one, other);
    }
    const Extent extent = extentOf(one);
    if (isEverything(other) || one.word() == other.word()) {
        return emptySet();
    }
    const auto isKept = [other](const Value& member) { return !contains(other, member); };
    if (extent == Extent::Infinite && extentOf(other) == Extent::Finite) {
        return other.isListed() ? allBut(budget, one, other) : lazyFilter(budget, one, isKept, Extent::Infinite);
    }
    if (const Cofinite* form = asCofinite(other); form != nullptr && missingFrom(budget, form->base, one)) {
        return intersect(budget, form->missing, one);
    }
    return filter(budget, one, isKept);
}

Value uniteAll(Budget& budget, const Value& sets) {
    const Value family = listed(sets);
    Listing members;
    Value unlisted = emptySet();
    for (const Value& set : family.members()) {
        if (!set.isListed()) {
            unlisted = unite(budget, unlisted, set);
            continue;
        }
        for (const Value& member : set.members()) {
            budget.tick();
            members.add(member);
        }
    }
    return unite(budget, members.finish(), unlisted);
}

Value intersectAll(Budget& budget, const Value& sets, const Value& everything) {
    const Value family = listed(sets);
    Value shared;
    for (const Value& set : family.members()) {
        shared = shared ? intersect(budget, shared, set) : set;
    }
    return shared ? shared : everything;
}

bool areDisjoint(Budget& budget, const Value& family) {
    const Value pairs = listed(family);
    if (!isFunction(pairs)) {
        return false;
    }
    std::vector<Value> members;
    std::vector<Value> unlisted;
    for (const Value& pair : pairs.members()) {
        const Value set = pair.second();
        if (set.isListed()) {
            members.insert(members.end(), set.members().begin(), set.members().end());
        } else {
            unlisted.push_back(set);
        }
    }
    const std::size_t total = members.size();
    Value seen = Value::set(std::move(members));
    if (seen.members().size() != total) {
        return false;
    }
    for (const Value& set : unlisted) {
        if (!isEmpty(intersect(budget, seen, set))) {
            return false;
        }
        seen = unite(budget, seen, set);
    }
    return true;
}

} // namespace zrule::animator
