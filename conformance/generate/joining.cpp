#include "conformance/generate/joining.hpp"

#include "animator/value/integer.hpp"
#include "conformance/edit/atoms.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>

namespace zrule::conformance {
namespace {

using animator::Kind;
using Images = boost::unordered_flat_map<Atom, Value>;

const Component* counterpartOf(const Component& component, const Sketch& other) {
    const auto found = std::ranges::find(other.components, component.owner, &Component::owner);
    return found == other.components.end() ? nullptr : &*found;
}

// Where each element of `other` goes.
Images chooseImages(const Sketch& sketch, const Sketch& other, Random& random) {
    Images images;
    // A constant means the same in both, and so may a variable that names one element, such as a root.
    const bool sharesVariables = !random.oneIn(4);
    for (const Component& component : sketch.components) {
        const Component* counterpart = counterpartOf(component, other);
        if (counterpart != nullptr && component.value.kind() == Kind::Element &&
            (sharesVariables || component.role == Component::Role::Constant)) {
            images.emplace(Atom(component.declared->type()->given, counterpart->value.number()), component.value);
        }
    }
    const std::vector<Atom> own = atomsOf(sketch);
    std::map<const checker::GivenSet*, std::vector<Atom>> partners; // empty for a set that is not glued
    for (const Atom& atom : atomsOf(other)) {
        const auto [entry, isFirst] = partners.try_emplace(atom.first);
        std::vector<Atom>& left = entry->second;
        if (isFirst && random.oneIn(3)) {
            std::ranges::copy_if(own, std::back_inserter(left),
                                 [&](const Atom& candidate) { return candidate.first == atom.first; });
            random.shuffle(left);
        }
        if (!left.empty() && !random.oneIn(4)) {
            images.emplace(atom, Value::element(left.back().second));
            left.pop_back();
        } else if (!images.contains(atom)) {
            images.emplace(atom, sketch.elements->fresh(atom.first));
        }
    }
    return images;
}

Value greatestIntegerIn(const Sketch& sketch) {
    Value greatest = Value::integer(0);
    for (const Component& component : sketch.components) {
        forEachWithin(component.value, *component.declared, [&](const Value& value, const Declared&) {
            if (component.role == Component::Role::State && value.isSmall() && greatest < value) {
                greatest = value;
            }
        });
    }
    return greatest;
}

Value shifted(const Value& value, const Declared& declared, const Value& offset) {
    if (value.kind() == Kind::Integer) {
        return animator::add(value, offset);
    }
    return mapParts(value, declared, [&](const Value& part, const Declared& declaredPart) {
        return shifted(part, declaredPart, offset);
    });
}

Value unionOf(const Value& one, const Value& other, const Declared& declared, Random& random) {
    if (one.isListed() && isSequence(one, declared) == isSequence(other, declared)) {
        std::vector<Value> entries = entriesOf(one, declared);
        std::ranges::copy(entriesOf(other, declared), std::back_inserter(entries));
        return withEntries(one, declared, std::move(entries));
    }
    if (one.kind() == Kind::Integer) {
        return random.oneIn(2) ? animator::add(one, other) : std::max(one, other, std::less());
    }
    if (one.kind() == Kind::Tuple) {
        std::size_t index = 0;
        return mapParts(one, declared, [&](const Value& part, const Declared& declaredPart) {
            return unionOf(part, other.part(index++), declaredPart, random);
        });
    }
    if (one.kind() != Kind::Construction) {
        return one;
    }
    // A tree takes the other in place of one of its leaves.
    std::vector<std::size_t> leaves;
    std::size_t position = 0;
    forEachWithin(one, declared, [&](const Value& part, const Declared& declaredPart) {
        if (declaredPart.type() == declared.type() && sizeOf(part, declaredPart) <= 1) {
            leaves.push_back(position);
        }
        ++position;
    });
    return leaves.empty() ? one : replacedAt(one, declared, random.among(leaves), other);
}

} // namespace

Sketch joined(Sketch sketch, const Sketch& other, Random& random) {
    const Images images = chooseImages(sketch, other, random);
    // Integers may serve as names, or have to ascend.
    const Value offset = random.oneIn(4) ? animator::add(greatestIntegerIn(sketch), Value::integer(1)) : Value();
    for (Component& component : sketch.components) {
        const Component* counterpart = counterpartOf(component, other);
        if (counterpart == nullptr || (component.role == Component::Role::Constant && random.oneIn(2))) {
            continue;
        }
        const Declared& declared = *component.declared;
        Value added = mapAtoms(counterpart->value, declared, [&](const Atom& atom) { return images.at(atom); });
        if (offset && component.role == Component::Role::State) {
            added = shifted(added, declared, offset);
        }
        component.value = unionOf(component.value, added, declared, random);
    }
    return sketch;
}

} // namespace zrule::conformance
