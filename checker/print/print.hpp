#pragma once

#include "checker/core/term.hpp"
#include "spec-lang/source/notation.hpp"

#include <string>

namespace zrule::checker {

// A term as one line of Z that can be read back. Bound variables are renamed where their names would clash.
std::string print(const Term* term, lang::Notation notation);

class Specification;

// The same in the specification's own notation and terms: with its operators, and with `S` or `\theta S` for a set or a
// binding that one of its schemas fits.
std::string print(const Term* term, Specification& specification);

// A type as the set of its values.
std::string print(const Type* type, lang::Notation notation);

} // namespace zrule::checker
