#pragma once

#include "spec-lang/diagnostics/diagnostic.hpp"

namespace zrule::changes::compare::codes {

using lang::Code;
using lang::Fault;
using lang::Severity;

inline constexpr Code badMapping{"bad-mapping", "A mapping is malformed, or lacks a name that an assertion uses"};
inline constexpr Code badAssertion{"bad-assertion", "There is no assertion, or one is not about the first design"};
inline constexpr Code inconsistentDesign{"inconsistent-design", "The facts of a design contradict each other"};
inline constexpr Code vacuousAssertion{"vacuous-assertion", "A design implies an assertion by ruling out its condition",
                                       Fault::Subject, Severity::Warning};

} // namespace zrule::changes::compare::codes
