#pragma once

#include "changes/validate/symbolic/paths.hpp"
#include "languages/versions.hpp"

namespace zrule::changes::symbolic::c {

using languages::IntegerType;

// Invariant: wherever the behaviour has been defined so far, the value is one of the type's.
struct Typed {
    Formula value = 0;
    IntegerType type;
};

Formula leastOf(IntegerType type);
Formula greatestOf(IntegerType type);

// What does not fit a signed type wraps too, as it does with gcc and clang.
Typed converted(Walk& walk, const Typed& operand, IntegerType type);

bool isTrue(Walk& walk, const Typed& operand);

// An operator by its symbol, with the promotions and conversions that it makes.
Typed unary(Walk& walk, std::string_view symbol, const Typed& operand);
Typed binary(Walk& walk, std::string_view symbol, const Typed& left, const Typed& right);

Typed truthValue(bool holds);

} // namespace zrule::changes::symbolic::c
