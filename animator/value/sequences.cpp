#include "animator/value/sequences.hpp"

#include "animator/value/integer.hpp"
#include "animator/value/relations.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

using Items = std::vector<Value>;

Items secondsOf(const Value& relation) {
    Items items;
    items.reserve(relation.members().size());
    for (const Value& pair : relation.members()) {
        items.push_back(pair.second());
    }
    return items;
}

Items someItemsOf(const Value& sequence) {
    Items items = itemsOf(sequence);
    if (items.empty()) {
        undefinedBecause("the sequence is empty");
    }
    return items;
}

template <typename Test>
bool testItems(const Value& part, const Value& whole, Test test) {
    const auto partItems = itemsIfSequence(part);
    const auto wholeItems = itemsIfSequence(whole);
    return partItems && wholeItems && partItems->size() <= wholeItems->size() && test(*partItems, *wholeItems);
}

} // namespace

bool isSequence(const Value& relation) {
    std::size_t index = 0;
    return std::ranges::all_of(relation.members(),
                               [&](const Value& pair) { return pair.first() == fromSize(++index); });
}

std::optional<std::vector<Value>> itemsIfSequence(const Value& relation) {
    if (extentOf(relation) == Extent::Infinite) {
        return std::nullopt;
    }
    const Value pairs = listed(relation);
    return isSequence(pairs) ? std::optional(secondsOf(pairs)) : std::nullopt;
}

std::vector<Value> itemsOf(const Value& sequence) {
    auto items = itemsIfSequence(sequence);
    if (!items) {
        undefinedBecause("an operand is not a sequence");
    }
    return std::move(*items);
}

Value concatenate(const Value& one, const Value& other) {
    Items items = itemsOf(one);
    std::ranges::move(itemsOf(other), std::back_inserter(items));
    return Value::sequence(items);
}

Value head(const Value& sequence) {
    return someItemsOf(sequence).front();
}

Value last(const Value& sequence) {
    return someItemsOf(sequence).back();
}

Value tail(const Value& sequence) {
    const Items items = someItemsOf(sequence);
    return Value::sequence(std::span(items).subspan(1));
}

Value front(const Value& sequence) {
    const Items items = someItemsOf(sequence);
    return Value::sequence(std::span(items).first(items.size() - 1));
}

Value reverse(const Value& sequence) {
    Items items = itemsOf(sequence);
    std::ranges::reverse(items);
    return Value::sequence(items);
}

Value filterItems(const Value& sequence, const Value& kept) {
    Items items = itemsOf(sequence);
    std::erase_if(items, [&](const Value& item) { return !contains(kept, item); });
    return Value::sequence(items);
}

Value extract(const Value& indices, const Value& sequence) {
    Items kept;
    std::size_t index = 0;
    for (const Value& item : itemsOf(sequence)) {
        if (contains(indices, fromSize(++index))) {
            kept.push_back(item);
        }
    }
    return Value::sequence(kept);
}

Value squash(const Value& function) {
    if (extentOf(function) != Extent::Infinite) {
        const Value pairs = listed(function);
        if (isFunction(pairs)) {
            return Value::sequence(secondsOf(pairs));
        }
    }
    undefinedBecause("the operand is not a finite function");
}

Value flatten(const Value& sequences) {
    Items items;
    for (const Value& sequence : itemsOf(sequences)) {
        std::ranges::move(itemsOf(sequence), std::back_inserter(items));
    }
    return Value::sequence(items);
}

bool isPrefix(const Value& part, const Value& whole) {
    return testItems(part, whole, [](const Items& some, const Items& all) {
        return std::equal(some.begin(), some.end(), all.begin());
    });
}

bool isSuffix(const Value& part, const Value& whole) {
    return testItems(part, whole, [](const Items& some, const Items& all) {
        return std::equal(some.rbegin(), some.rend(), all.rbegin());
    });
}

bool isInfix(const Value& part, const Value& whole) {
    return testItems(part, whole, [](const Items& some, const Items& all) {
        return some.empty() || !std::ranges::search(all, some).empty();
    });
}

} // namespace zrule::animator
