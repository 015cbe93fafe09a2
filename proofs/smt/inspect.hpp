#pragma once

#include "proofs/smt/expr.hpp"

#include <functional>

namespace zrule::proofs::smt {

// Visits each distinct subterm once, parents first and left to right, and its children if `visit` answers true.
void walk(Expr root, const std::function<bool(Expr)>& visit);

// The uninterpreted constants that are not formulas, in order of first occurrence.
Exprs constantsIn(const Exprs& terms);

bool isAmong(Expr term, const Exprs& terms);

// The atoms outside all quantifiers whose truth can help to make the formula true.
Exprs positiveAtoms(Expr formula);

// Whether it multiplies or divides by an unknown.
bool isNonlinear(Expr term);

Expr substituted(Expr term, const Exprs& parts, const Exprs& replacements);

} // namespace zrule::proofs::smt
