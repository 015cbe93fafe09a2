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

    // What is kept between searches. Joins that differ only in the unknown's name can share it.
    struct Memory;

    // `reads` are the slots, other than the unknown's, that the keys and the filters depend on.
    static std::shared_ptr<Memory> makeMemory(std::vector<Slot*> reads);

    // A member that fails one of the filters is left out of the index.
    Join(Slot* unknown, std::vector<Equation> equations, std::vector<const Predicate*> filters,
         std::shared_ptr<Memory> memory)
        : unknown_(unknown), equations_(std::move(equations)), filters_(std::move(filters)),
          memory_(std::move(memory)) {}

    using Candidates = boost::container::small_vector<Value, 4>;

    // Nothing if the whole set has to be searched.
    std::optional<Candidates> narrow(Machine& machine, const Value& set) const;

private:
    struct Index;

    std::optional<std::uint32_t> hashOf(Machine& machine, const Expression* Equation::* side) const;
    bool isFilteredOut(Machine& machine) const;
    Index build(Machine& machine, const Value& members) const;

    Slot* unknown_;
    std::vector<Equation> equations_;
    std::vector<const Predicate*> filters_;
    std::shared_ptr<Memory> memory_;
};

} // namespace zrule::animator
