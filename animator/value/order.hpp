#pragma once

#include "animator/value/elements.hpp"

namespace zrule::animator {

// The members of a listed set in the order in which they are written: as `compare` has it, but with elements by their
// names' bytes. Output therefore does not depend on the order in which a file names its elements.
std::vector<Value> inWrittenOrder(const Value& set, const checker::Type* member, const Elements& elements);

// The type of a constructor's argument.
const checker::Type* argumentType(const checker::Type* freeType, std::uint32_t branch);

} // namespace zrule::animator
