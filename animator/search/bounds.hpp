#pragma once

#include "animator/evaluate/machine.hpp"
#include "animator/value/integer_sets.hpp"

namespace zrule::animator {

// A known coefficient times one unknown integer, or times the product of two.
struct Monomial {
    const Expression* coefficient = nullptr;
    std::size_t first = 0;
    std::optional<std::size_t> second;
};

// The sum of the monomials and the constant is at most 0, or exactly 0.
struct Inequality {
    std::vector<Monomial> monomials;
    const Expression* constant = nullptr;
    bool isEquation = false;
};

// What arithmetic says of some unknown integers, which are numbered from 0.
struct Bounds {
    std::vector<std::vector<const Expression*>> sets; // for each unknown, sets that hold it
    std::vector<Inequality> inequalities;

    // A range outside which unknown 0 makes some conjunct false, by interval propagation.
    [[nodiscard]] Range narrow(Machine& machine) const;
};

} // namespace zrule::animator
