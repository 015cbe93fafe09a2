#pragma once

#include "proofs/encode/symbols.hpp"

// The unknown values of the grounded mode. Each is a finite table of scalar cells, so that every quantifier over its
// members can be written out, and a quantifier over the value itself is one over scalars.

namespace zrule::proofs::encode {

// The order in which a model is made small.
namespace rank {
inline constexpr int fewMembers = 0;
inline constexpr int fewElements = 1;
inline constexpr int smallNumbers = 2;
} // namespace rank

// A value whose cells are constants, for Z3 to fill in.
Value freeCells(Encoding& encoding, const Type* type, const Shape& shape, const DomainSource& domains = {});

// Every value within the bound: the cells are the variables of the case.
Case boundCells(Encoding& encoding, const Type* type, const Shape& shape);

// A set whose cells are functions of its code.
Set cellsOfCode(Encoding& encoding, const Type* type, Expr code);

} // namespace zrule::proofs::encode
