#pragma once

#include "checker/core/definitions.hpp"

#include <compare>
#include <optional>
#include <vector>

namespace zrule::tests {

// A finite value. An integer or a truth is `number`; a tuple has `parts`; a set has its members as `parts`, in order
// and without repeats; a free type's value has its branch as `number` and its argument, if any, as a part.
struct Naive {
    long long number = 0;
    std::vector<Naive> parts;

    friend bool operator==(const Naive&, const Naive&);
    friend bool operator<(const Naive&, const Naive&);
};

inline Naive truth(bool value) {
    return {value ? 1 : 0};
}

Naive naiveSet(std::vector<Naive> members);

// Thrown for a set that is infinite or too large to list.
struct TooLarge {};

// Evaluates a closed term straight from the definitions, listing every set, with none of the animator's code.
// Nothing if the term is undefined.
std::optional<Naive> evaluateNaively(const checker::Term* term);

// The toolkit's operators, on operands that are all defined.
std::optional<Naive> applyNaively(const checker::Term* term, const std::vector<Naive>& operands);

Naive naiveCarrier(const checker::Type* type);

} // namespace zrule::tests
