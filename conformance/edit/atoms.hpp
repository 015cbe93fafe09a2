#pragma once

#include "conformance/edit/sketch.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

namespace zrule::conformance {

// An invariant ties components together through the elements that they share. So an edit that does the same to an
// element wherever it occurs is far likelier to keep the invariant than one that changes a single place.

// An element of a given set, by its number there.
using Atom = std::pair<const checker::GivenSet*, std::uint32_t>;

// Only for looking up: its order hangs on addresses.
using AtomSet = boost::unordered_flat_set<Atom>;

// In order of first occurrence.
std::vector<Atom> atomsOf(const Sketch& sketch);

// Which elements refer to which. In a relation, those in a tuple's first part refer to those in its other parts.
class References {
public:
    explicit References(const Sketch& sketch);

    [[nodiscard]] std::vector<Atom> targetsOf(const Atom& atom) const;

    // Adds all that refer to one of them, directly or not.
    void addDependents(AtomSet& atoms) const;

    // Adds all to which only they refer.
    void addOrphans(AtomSet& atoms) const;

private:
    struct Reference {
        Atom source;
        Atom target;
    };

    std::vector<Reference> references_;
};

using AtomMap = animator::Callback<Value(const Atom&)>;

// Where `map` gives no value, the entry that holds the element is dropped.
Value mapAtoms(const Value& value, const Declared& declared, AtomMap map);

// Drops each entry that holds one of the elements. An element that is in no collection stays.
Sketch withoutAtoms(Sketch sketch, const AtomSet& atoms);

// Makes `lost` and `kept`, which are of one set, one element. A function keeps its value at `kept`.
Sketch withAtomsMerged(Sketch sketch, const Atom& lost, const Atom& kept);

// Gives each of the elements a fresh twin, with a copy of each entry that starts with the original. Where twins refer
// to each other, they stand to each other as the originals do; otherwise they refer to what the originals refer to.
Sketch withTwins(Sketch sketch, const AtomSet& atoms, bool referToEachOther);

// The same but for names: the elements of a set S are called S1, S2 and so on, in this order, and no other is named.
// A sketch with a symbolic set stays as it is.
Sketch renamed(Sketch sketch, const std::vector<Atom>& order);

bool isFullyListed(const Sketch& sketch);

} // namespace zrule::conformance
