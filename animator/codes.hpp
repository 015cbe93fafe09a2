#pragma once

#include "spec-lang/diagnostics/diagnostic.hpp"

namespace zrule::animator::codes {

using lang::Code;
using lang::Fault;
using lang::Severity;

inline constexpr Code notJson{"not-json", "A snapshot is not JSON", Fault::Call};
inline constexpr Code snapshotShape{"snapshot-shape", "A snapshot does not have the shape that its declarations need"};
inline constexpr Code duplicateKey{"duplicate-key", "An object of a snapshot has one key twice"};
inline constexpr Code unknownKey{"unknown-key", "A snapshot names something that the specification does not declare"};
inline constexpr Code collidingKeys{"colliding-keys", "Two names have the same key in JSON"};
inline constexpr Code badInput{"bad-input", "An input is unknown, or its value does not fit its type", Fault::Call};
inline constexpr Code missingInput{"missing-input", "An input of the operation has no value", Fault::Call};
inline constexpr Code unwritableValue{"unwritable-value", "A set is too large for JSON, or infinite", Fault::Undecided};

inline constexpr Code undefinedTerm{"undefined-term", "The result hangs on a term that has no value"};
inline constexpr Code undecided{"undecided", "A limit on time, memory or search was reached", Fault::Undecided};
inline constexpr Code needsGiven{"needs-given", "A given set must be finite, and the snapshot does not list it"};
inline constexpr Code pickedConstant{"picked-constant", "A value was picked for a constant that the axioms leave loose",
                                     Fault::Subject, Severity::Note};
inline constexpr Code uncheckedAxiom{"unchecked-axiom", "It could not be decided whether an axiom holds",
                                     Fault::Undecided, Severity::Warning};

} // namespace zrule::animator::codes
