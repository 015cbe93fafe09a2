#pragma once

#include "changes/validate/symbolic/lifting.hpp"

namespace zrule::changes::symbolic {

// The specification of a lifting, in the text notation. It has these schemas:
//   Arguments                 the inputs
//   Old, New                  operations that set `outcome` to what each version does
//   Comparable                the inputs for which both outcomes are known, and the old one is defined
//   OldCompared, NewCompared  the operations on those inputs
// Throws Beyond if it is too large.
std::string operationsOf(const Lifting& lifting);

// The inputs that take a path, in Z.
std::string conditionOf(const Path& path);

} // namespace zrule::changes::symbolic
