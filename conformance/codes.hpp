#pragma once

#include "spec-lang/diagnostics/diagnostic.hpp"

namespace zrule::conformance::codes {

using lang::Code;
using lang::Fault;
using lang::Severity;

inline constexpr Code cannotStart{"cannot-start", "The implementation cannot be started or reached", Fault::Call};
inline constexpr Code badRecord{"bad-record", "A log or a folder of cases does not hold calls", Fault::Call};
inline constexpr Code staleCase{"stale-case", "A saved case is no call that the specification allows", Fault::Subject,
                                Severity::Warning};
inline constexpr Code unfitRule{"unfit-rule", "An operation is not one that the engine can be asked for", Fault::Call};
inline constexpr Code noCalls{"no-calls", "No call within an operation's precondition was found", Fault::Undecided};
inline constexpr Code noEdits{"no-edits", "An engine carried out no request that the rule accepts", Fault::Undecided};

} // namespace zrule::conformance::codes
