#pragma once

#include "animator/evaluate/machine.hpp"

namespace zrule::animator {

// The meaning of the operators that need the values of all their operands. Both throw Gap.
Value applyOperator(Machine& machine, const checker::Term* term, std::span<const Value> operands);
bool testOperator(Machine& machine, const checker::Term* term, std::span<const Value> operands);

// The one value that a relation has at an argument. Otherwise sets the machine's gap, with `term` to blame.
Value applyFunction(Machine& machine, const checker::Term* term, const Value& function, const Value& argument);

Value failOutsideDomain(Machine& machine, const checker::Term* term, const Value& argument);

} // namespace zrule::animator
