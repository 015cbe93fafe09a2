#include "conformance/edit/lengths.hpp"

#include "animator/value/integer.hpp"

#include <set>

namespace zrule::conformance {
namespace {

Value resized(const Value& value, const Declared& declared, std::size_t from, std::size_t to, PartMap resize) {
    if (value.isSmall() && value == animator::fromSize(from)) {
        return animator::fromSize(to);
    }
    const bool isConcerned = isSequence(value, declared) && value.members().size() == from;
    return mapParts(isConcerned ? resize(value, declared) : value, declared,
                    [&](const Value& part, const Declared& declaredPart) {
                        // A new item may itself be of that length, and so on without end.
                        return isConcerned && part.isCell() ? part : resized(part, declaredPart, from, to, resize);
                    });
}

Sketch resized(Sketch sketch, std::size_t from, std::size_t to, PartMap resize) {
    for (Component& component : sketch.components) {
        component.value = resized(component.value, *component.declared, from, to, resize);
    }
    return sketch;
}

} // namespace

std::vector<std::size_t> lengthsOf(const Sketch& sketch) {
    std::set<std::size_t> lengths;
    for (const Component& component : sketch.components) {
        forEachWithin(component.value, *component.declared, [&](const Value& value, const Declared& declared) {
            if (isSequence(value, declared)) {
                lengths.insert(value.members().size());
            }
        });
    }
    return {lengths.begin(), lengths.end()};
}

Sketch lengthened(Sketch sketch, std::size_t length, PartMap itemFor) {
    return resized(std::move(sketch), length, length + 1, [&](const Value& sequence, const Declared& declared) {
        std::vector<Value> items = entriesOf(sequence, declared);
        items.push_back(itemFor(sequence, declared));
        return Value::sequence(items);
    });
}

Sketch shortened(Sketch sketch, std::size_t length, std::size_t position) {
    return resized(std::move(sketch), length, length - 1, [&](const Value& sequence, const Declared& declared) {
        std::vector<Value> items = entriesOf(sequence, declared);
        items.erase(items.begin() + static_cast<std::ptrdiff_t>(position));
        return Value::sequence(items);
    });
}

} // namespace zrule::conformance
