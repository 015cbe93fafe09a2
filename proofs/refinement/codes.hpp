#pragma once

#include "spec-lang/diagnostics/diagnostic.hpp"

namespace zrule::proofs::refinement::codes {

inline constexpr lang::Code notComparable{"not-comparable", "Two operations differ in their inputs, outputs or state",
                                          lang::Fault::Call};
inline constexpr lang::Code badRetrieve{"bad-retrieve", "A retrieve schema does not relate the two states",
                                        lang::Fault::Call};

} // namespace zrule::proofs::refinement::codes
