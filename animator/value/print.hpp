#pragma once

#include "animator/value/elements.hpp"
#include "spec-lang/source/notation.hpp"

#include <limits>

namespace zrule::animator {

struct PrintOptions {
    lang::Notation notation = lang::Notation::Text;
    // The members of each set beyond this many are left out, and their number is given.
    std::size_t maxMembers = std::numeric_limits<std::size_t>::max();
    // The set that the value is declared in, if any. It tells an empty sequence from an empty set.
    const checker::Term* declared = nullptr;
};

// A value as one line of Z. An element is written as its name, and a sequence in angle brackets.
std::string print(const Value& value, const checker::Type* type, const Elements& elements, const PrintOptions& options);

} // namespace zrule::animator
