#include "conformance/edit/values.hpp"

#include "animator/value/sequences.hpp"

#include <algorithm>

namespace zrule::conformance {
namespace {

using animator::Kind;

bool allLeaves(const Value& value, bool (*test)(const Value&)) {
    switch (value.kind()) {
    case Kind::Set:
        return std::ranges::all_of(value.members(), [&](const Value& member) { return allLeaves(member, test); });
    case Kind::Tuple:
        for (std::size_t index = 0; index < value.arity(); ++index) {
            if (!allLeaves(value.part(index), test)) {
                return false;
            }
        }
        return true;
    case Kind::Construction:
        return !value.argument() || allLeaves(value.argument(), test);
    default:
        return test(value);
    }
}

Value replaceCounting(const Value& value, const Declared& declared, std::size_t& visited, std::size_t position,
                      const Value& replacement) {
    if (visited > position) {
        return value;
    }
    if (visited++ == position) {
        return replacement;
    }
    return mapParts(value, declared, [&](const Value& part, const Declared& declaredPart) {
        return replaceCounting(part, declaredPart, visited, position, replacement);
    });
}

} // namespace

bool isFullyListed(const Value& value) {
    return allLeaves(value, [](const Value& leaf) { return !leaf.isSymbolic(); });
}

bool hasOnlyExactIntegers(const Value& value) {
    return allLeaves(value, [](const Value& leaf) {
        constexpr std::int64_t maxExact = std::int64_t{1} << 53U;
        return leaf.kind() != Kind::Integer || (leaf.isSmall() && std::abs(leaf.small()) <= maxExact);
    });
}

bool isSequence(const Value& value, const Declared& declared) {
    return value.isListed() && declared.isSequence() && animator::isSequence(value);
}

const Declared& declaredEntry(const Value& collection, const Declared& declared) {
    return isSequence(collection, declared) ? declared.member().part(1) : declared.member();
}

std::vector<Value> entriesOf(const Value& collection, const Declared& declared) {
    if (isSequence(collection, declared)) {
        return animator::itemsOf(collection);
    }
    return {collection.members().begin(), collection.members().end()};
}

Value withEntries(const Value& collection, const Declared& declared, std::vector<Value> entries) {
    if (isSequence(collection, declared)) {
        return Value::sequence(entries);
    }
    if (declared.isFunction()) {
        std::ranges::stable_sort(entries, std::less(), &Value::first);
        entries.erase(std::ranges::unique(entries, std::equal_to(), &Value::first).begin(), entries.end());
    }
    return Value::set(std::move(entries));
}

void forEachPart(const Value& value, const Declared& declared, PartVisitor visit) {
    const Kind kind = value.kind();
    if (kind == Kind::Set) {
        const bool hasItems = isSequence(value, declared);
        const Declared& entry = declaredEntry(value, declared);
        for (const Value& member : value.members()) {
            visit(hasItems ? member.second() : member, entry);
        }
    } else if (kind == Kind::Tuple) {
        for (std::size_t index = 0; index < value.arity(); ++index) {
            visit(value.part(index), declared.part(index));
        }
    } else if (kind == Kind::Construction && value.argument()) {
        visit(value.argument(), declared.argument(value.branch()));
    }
}

void forEachWithin(const Value& value, const Declared& declared, PartVisitor visit) {
    visit(value, declared);
    forEachPart(value, declared,
                [&](const Value& part, const Declared& declaredPart) { forEachWithin(part, declaredPart, visit); });
}

Value mapParts(const Value& value, const Declared& declared, PartMap map) {
    const Kind kind = value.kind();
    // Most compound values are pairs, which need no list of parts.
    if (kind == Kind::Tuple && value.arity() == 2) {
        const Value first = map(value.first(), declared.part(0));
        const Value second = map(value.second(), declared.part(1));
        return first && second ? Value::pair(first, second) : Value();
    }
    std::vector<Value> parts;
    bool isWhole = true;
    bool isChanged = false;
    forEachPart(value, declared, [&](const Value& part, const Declared& declaredPart) {
        Value mapped = map(part, declaredPart);
        isChanged = isChanged || mapped.word() != part.word();
        isWhole = isWhole && mapped;
        if (mapped) {
            parts.push_back(std::move(mapped));
        }
    });
    if (!isChanged) {
        return value;
    }
    if (kind == Kind::Set) {
        return withEntries(value, declared, std::move(parts));
    }
    if (!isWhole) {
        return {};
    }
    return kind == Kind::Tuple ? Value::tuple(parts) : Value::construction(value.branch(), parts.front());
}

Value replacedAt(const Value& value, const Declared& declared, std::size_t position, const Value& replacement) {
    std::size_t visited = 0;
    return replaceCounting(value, declared, visited, position, replacement);
}

} // namespace zrule::conformance
