#pragma once

#include "spec-lang/diagnostics/diagnostic.hpp"

namespace zrule::proofs::codes {

using lang::Code;
using lang::Fault;

inline constexpr Code badAllowance{"bad-allowance", "An `allow` names no obligation, or no verdict"};
inline constexpr Code badRequirement{"bad-requirement", "A `require` names a schema that is no operation"};
inline constexpr Code nothingToTest{"nothing-to-test", "The specification has no operation", Fault::Call};
inline constexpr Code badProofOption{"bad-proof-option", "An option names something that the specification lacks",
                                     Fault::Call};

} // namespace zrule::proofs::codes
