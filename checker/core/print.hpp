#pragma once

#include "checker/core/term.hpp"
#include "spec-lang/source/notation.hpp"

#include <string>

namespace zrule::checker {

// A term as one line of Z that can be read back. Bound variables are renamed where their names would clash.
std::string print(const Term* term, lang::Notation notation);

class Builder;

// The same, where a set or a binding is written as `S` or `\theta S` if one of the schemas fits.
std::string print(const Term* term, lang::Notation notation, Builder& builder, std::span<const Schema* const> schemas);

// A type as the set of its values.
std::string print(const Type* type, lang::Notation notation);

} // namespace zrule::checker
