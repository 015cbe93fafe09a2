#include "conformance/edit/atoms.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>

namespace zrule::conformance {
namespace {

using animator::Kind;

void forEachAtom(const Value& value, const Declared& declared, animator::Callback<void(const Atom&)> visit) {
    forEachWithin(value, declared, [&](const Value& part, const Declared& declaredPart) {
        if (part.kind() == Kind::Element) {
            visit({declaredPart.type()->given, part.number()});
        }
    });
}

// What an entry is about: the first part of a tuple, or else all of it.
bool startsWithAny(const Value& entry, const Declared& declared, const AtomSet& atoms) {
    const bool isTuple = entry.kind() == Kind::Tuple;
    bool isFound = false;
    forEachAtom(isTuple ? entry.first() : entry, isTuple ? declared.part(0) : declared,
                [&](const Atom& atom) { isFound = isFound || atoms.contains(atom); });
    return isFound;
}

class Twinner {
public:
    Twinner(animator::Elements& elements, const AtomSet& atoms, bool referToEachOther)
        : elements_(elements), atoms_(atoms), referToEachOther_(referToEachOther) {}

    // The length of a sequence within another value tends to be tied to something, so only an outermost one grows.
    Value extended(const Value& value, const Declared& declared, bool isOutermost) {
        if (!value.isListed() || (isSequence(value, declared) && !isOutermost)) {
            return mapParts(value, declared, [&](const Value& part, const Declared& declaredPart) {
                return extended(part, declaredPart, false);
            });
        }
        std::vector<Value> entries;
        forEachPart(value, declared, [&](const Value& entry, const Declared& declaredEntry) {
            if (startsWithAny(entry, declaredEntry, atoms_)) {
                entries.push_back(entry);
                entries.push_back(copyOf(entry, declaredEntry));
            } else {
                entries.push_back(extended(entry, declaredEntry, false));
            }
        });
        return withEntries(value, declared, std::move(entries));
    }

private:
    Value twinOf(const Atom& atom) {
        if (!atoms_.contains(atom)) {
            return Value::element(atom.second);
        }
        Value& twin = twins_[atom];
        if (!twin) {
            twin = elements_.fresh(atom.first);
        }
        return twin;
    }

    Value copyOf(const Value& entry, const Declared& declared) {
        const auto twin = [&](const Atom& atom) { return twinOf(atom); };
        if (referToEachOther_ || entry.kind() != Kind::Tuple) {
            return mapAtoms(entry, declared, twin);
        }
        return replacedAt(entry, declared, 1, mapAtoms(entry.first(), declared.part(0), twin));
    }

    animator::Elements& elements_;
    const AtomSet& atoms_;
    bool referToEachOther_;
    boost::unordered_flat_map<Atom, Value> twins_;
};

} // namespace

std::vector<Atom> atomsOf(const Sketch& sketch) {
    std::vector<Atom> atoms;
    AtomSet seen;
    for (const Component& component : sketch.components) {
        forEachAtom(component.value, *component.declared, [&](const Atom& atom) {
            if (seen.insert(atom).second) {
                atoms.push_back(atom);
            }
        });
    }
    return atoms;
}

References::References(const Sketch& sketch) {
    const auto addThoseOf = [&](const Value& entry, const Declared& declared) {
        for (std::size_t index = 1; entry.kind() == Kind::Tuple && index < entry.arity(); ++index) {
            forEachAtom(entry.first(), declared.part(0), [&](const Atom& source) {
                forEachAtom(entry.part(index), declared.part(index), [&](const Atom& target) {
                    if (source != target) {
                        references_.push_back({source, target});
                    }
                });
            });
        }
    };
    for (const Component& component : sketch.components) {
        forEachPart(component.value, *component.declared, addThoseOf);
    }
}

std::vector<Atom> References::targetsOf(const Atom& atom) const {
    std::vector<Atom> targets;
    for (const auto& [source, target] : references_) {
        if (source == atom) {
            targets.push_back(target);
        }
    }
    return targets;
}

void References::addDependents(AtomSet& atoms) const {
    for (std::size_t known = 0; known != atoms.size();) {
        known = atoms.size();
        for (const auto& [source, target] : references_) {
            if (atoms.contains(target)) {
                atoms.insert(source);
            }
        }
    }
}

void References::addOrphans(AtomSet& atoms) const {
    for (std::size_t known = 0; known != atoms.size();) {
        known = atoms.size();
        AtomSet needed;
        for (const auto& [source, target] : references_) {
            if (!atoms.contains(source)) {
                needed.insert(target);
            }
        }
        for (const auto& [source, target] : references_) {
            if (!needed.contains(target)) {
                atoms.insert(target);
            }
        }
    }
}

Value mapAtoms(const Value& value, const Declared& declared, AtomMap map) {
    if (value.kind() == Kind::Element) {
        return map({declared.type()->given, value.number()});
    }
    return mapParts(value, declared,
                    [&](const Value& part, const Declared& declaredPart) { return mapAtoms(part, declaredPart, map); });
}

Sketch withoutAtoms(Sketch sketch, const AtomSet& atoms) {
    for (Component& component : sketch.components) {
        const Value rest = mapAtoms(component.value, *component.declared, [&](const Atom& atom) {
            return atoms.contains(atom) ? Value() : Value::element(atom.second);
        });
        component.value = rest ? rest : component.value;
    }
    return sketch;
}

Sketch withAtomsMerged(Sketch sketch, const Atom& lost, const Atom& kept) {
    const auto merge = [&](const Atom& atom) { return Value::element(atom == lost ? kept.second : atom.second); };
    for (Component& component : sketch.components) {
        const Declared& declared = *component.declared;
        if (component.value.isListed() && declared.isFunction() && !declared.isSequence()) {
            // The pairs of `lost` come last, and so give way.
            std::vector<Value> pairs = entriesOf(component.value, declared);
            const AtomSet last{lost};
            std::ranges::stable_partition(
                pairs, [&](const Value& pair) { return !startsWithAny(pair, declared.member(), last); });
            for (Value& pair : pairs) {
                pair = mapAtoms(pair, declared.member(), merge);
            }
            component.value = withEntries(component.value, declared, std::move(pairs));
        } else {
            component.value = mapAtoms(component.value, declared, merge);
        }
    }
    return sketch;
}

Sketch withTwins(Sketch sketch, const AtomSet& atoms, bool referToEachOther) {
    Twinner twinner(*sketch.elements, atoms, referToEachOther);
    for (Component& component : sketch.components) {
        component.value = twinner.extended(component.value, *component.declared, true);
    }
    return sketch;
}

Sketch renamed(Sketch sketch, const std::vector<Atom>& order) {
    if (!isFullyListed(sketch)) {
        return sketch;
    }
    sketch.elements = std::make_shared<animator::Elements>();
    boost::unordered_flat_map<Atom, Value> names;
    for (const Atom& atom : order) {
        names.emplace(atom, sketch.elements->fresh(atom.first));
    }
    for (Component& component : sketch.components) {
        component.value =
            mapAtoms(component.value, *component.declared, [&](const Atom& atom) { return names.at(atom); });
    }
    return sketch;
}

bool isFullyListed(const Sketch& sketch) {
    return std::ranges::all_of(sketch.components,
                               [](const Component& component) { return isFullyListed(component.value); });
}

} // namespace zrule::conformance
