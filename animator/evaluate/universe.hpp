#pragma once

#include "animator/snapshot/snapshot.hpp"
#include "animator/value/sets.hpp"

#include <functional>
#include <unordered_map>

namespace zrule::animator {

// The unnamed elements of an open given set that searches have needed.
// Invariant: no live value holds an element of `pool` from position `taken()` on, so those are interchangeable.
struct FreshElements {
    std::vector<Value> pool;
    std::size_t pinned = 0;   // these may have left their search, in a result
    std::size_t borrowed = 0; // these are held by searches that are still running

    [[nodiscard]] std::size_t taken() const { return std::max(pinned, borrowed); }
};

// The values of each type, in one snapshot.
class Universe {
public:
    // Gives the set between a constructor's \ldata and \rdata, or throws Gap.
    using DomainOf = std::function<Value(const checker::Branch*)>;

    Universe(Budget& budget, DomainOf domainOf) : budget_(budget), domainOf_(std::move(domainOf)) {}

    void load(Snapshot snapshot);

    [[nodiscard]] Snapshot& snapshot() { return snapshot_; }

    // Whether it is the type of a given set that the snapshot does not close.
    [[nodiscard]] bool isOpen(const checker::Type* type) const;

    Value carrier(const checker::Type* type);

    Value domainOf(const checker::Branch* branch) const { return domainOf_(branch); }

    FreshElements& freshOf(const checker::GivenSet* set) { return fresh_[set]; }

    Value freshElement(const checker::GivenSet* set, std::size_t position);

    // Visits the elements of an open set that a value may hold: the named ones, and the fresh ones that are taken.
    bool forEachKnownElement(const checker::GivenSet* set, Horizon& horizon, Visitor visit);

    // For values from outside, which may hold any element.
    void pinAllFresh();

private:
    Value makeCarrier(const checker::Type* type);

    Budget& budget_;
    DomainOf domainOf_;
    Snapshot snapshot_;
    std::unordered_map<const checker::Type*, Value> carriers_;
    std::unordered_map<const checker::GivenSet*, FreshElements> fresh_;
};

} // namespace zrule::animator
