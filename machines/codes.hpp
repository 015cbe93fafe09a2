#pragma once

#include "spec-lang/diagnostics/diagnostic.hpp"

namespace zrule::machines::codes {

using lang::Code;
using lang::Fault;
using lang::Severity;

inline constexpr Code badMachine{"bad-machine", "A file does not follow its format, or a label is no input and output"};
inline constexpr Code incomplete{"incomplete-machine", "A state has no transition for an input"};
inline constexpr Code nondeterministic{"nondeterministic-machine", "A state has two transitions for an input"};
inline constexpr Code assumedStart{"assumed-start", "A file marks no initial state", Fault::Subject, Severity::Warning};
inline constexpr Code badSymbols{"bad-symbols", "A list of inputs, a trace or a saved query is malformed", Fault::Call};
inline constexpr Code unsteadyComponent{"unsteady-component", "A component answered one word in two ways"};
inline constexpr Code componentFailed{"component-failed", "A component hung, died, or wrote a line unasked"};
inline constexpr Code traceDisagrees{"trace-disagrees", "A component does not do what a trace records"};
inline constexpr Code unfinished{"learning-unfinished", "Learning stopped before its model was checked",
                                 Fault::Undecided};
inline constexpr Code noResetWord{"no-reset-word", "No word leads a guard back to the initial state", Fault::Subject,
                                  Severity::Warning};
inline constexpr Code noLegalisingWord{"no-legalising-word", "No word leads to a state that accepts an input",
                                       Fault::Subject, Severity::Warning};
inline constexpr Code notAMachine{"not-a-machine", "A specification does not unfold into a machine"};
inline constexpr Code narrowedInput{"narrowed-input", "A machine has only some values of an input", Fault::Subject,
                                    Severity::Warning};

} // namespace zrule::machines::codes
