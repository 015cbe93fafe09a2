#pragma once

#include "animator/evaluate/machine.hpp"

namespace zrule::animator {

// Narrows the candidates for an unknown x under equations key(x) = probe, through a hash index on the keys. The index
// is built when the same set is searched a second time. It may let wrong candidates through, so the equations must
// still be tested.
class Join {
public:
    struct Equation {
        const Expression* key = nullptr;
        const Expression* probe = nullptr;
    };

    // `reads` are the slots, other than the unknown's, that the keys depend on.
    Join(Slot* unknown, std::vector<Equation> equations, std::vector<Slot*> reads)
        : unknown_(unknown), equations_(std::move(equations)), reads_(std::move(reads)) {}

    using Candidates = boost::container::small_vector<Value, 4>;

    // Nothing if the whole set has to be searched.
    std::optional<Candidates> narrow(Machine& machine, const Value& set) const;

private:
    struct Index {
        Value members;
        std::vector<std::pair<std::uint32_t, std::uint32_t>>
            entries; // for each member: its hash, the next in its chain
        std::vector<std::uint32_t> chains;
        std::vector<Value> unkeyed; // the members for which a key has no value
    };

    std::optional<std::uint32_t> hashOf(Machine& machine, const Expression* Equation::* side) const;
    Index build(Machine& machine, const Value& members) const;

    Slot* unknown_;
    std::vector<Equation> equations_;
    mutable Dependencies reads_;
    mutable Value lastSet_;
    mutable std::shared_ptr<const Index> index_;
};

} // namespace zrule::animator
