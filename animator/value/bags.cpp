#include "animator/value/bags.hpp"

#include "animator/value/integer.hpp"
#include "animator/value/relations.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

bool isBag(const Value& pairs) {
    return isFunction(pairs) &&
           std::ranges::all_of(pairs.members(), [](const Value& pair) { return sign(pair.second()) > 0; });
}

Value checkedBag(const Value& bag) {
    Value pairs = listed(bag);
    if (!isBag(pairs)) {
        undefinedBecause("an operand is not a bag");
    }
    return pairs;
}

Value countInListed(const Value& bag, const Value& item) {
    const std::span<const Value> pairs = pairsAt(bag.members(), item);
    return pairs.empty() ? Value::integer(0) : pairs.front().second();
}

// The bag in which each item of `bag` has the count that `recount` gives, if that is positive.
template <typename Recount>
std::vector<Value> recounted(const Value& bag, Recount recount) {
    std::vector<Value> pairs;
    for (const Value& pair : bag.members()) {
        if (const Value count = recount(pair.first(), pair.second()); sign(count) > 0) {
            pairs.push_back(Value::pair(pair.first(), count));
        }
    }
    return pairs;
}

} // namespace

Value bagOf(std::vector<Value> items) {
    std::sort(items.begin(), items.end());
    std::vector<Value> pairs;
    for (auto first = items.begin(); first != items.end();) {
        const auto next = std::upper_bound(first, items.end(), *first);
        pairs.push_back(Value::pair(*first, Value::integer(next - first)));
        first = next;
    }
    return Value::sortedSet(std::move(pairs));
}

Value countIn(const Value& bag, const Value& item) {
    return countInListed(checkedBag(bag), item);
}

Value scaleBag(const Value& factor, const Value& bag) {
    if (sign(factor) < 0) {
        undefinedBecause("the factor is negative");
    }
    return Value::sortedSet(
        recounted(checkedBag(bag), [&](const Value&, const Value& count) { return multiply(factor, count); }));
}

Value uniteBags(const Value& one, const Value& other) {
    const Value left = checkedBag(one);
    const Value right = checkedBag(other);
    const auto total = [&](const Value& item, const Value&) {
        return add(countInListed(left, item), countInListed(right, item));
    };
    std::vector<Value> pairs = recounted(left, total);
    std::ranges::move(recounted(right, total), std::back_inserter(pairs));
    return Value::set(std::move(pairs));
}

Value subtractBags(const Value& one, const Value& other) {
    const Value taken = checkedBag(other);
    return Value::sortedSet(recounted(checkedBag(one), [&](const Value& item, const Value& count) {
        return subtract(count, countInListed(taken, item));
    }));
}

bool isInBag(const Value& item, const Value& bag) {
    const Value pairs = listed(bag);
    return sign(countInListed(pairs, item)) > 0 && isBag(pairs);
}

bool isSubBag(const Value& part, const Value& whole) {
    const Value some = listed(part);
    const Value all = listed(whole);
    return isBag(some) && isBag(all) && subtractBags(some, all).members().empty();
}

} // namespace zrule::animator
