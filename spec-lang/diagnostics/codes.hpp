#pragma once

#include "spec-lang/diagnostics/diagnostic.hpp"

namespace zrule::lang::codes {

inline constexpr Code unreadableFile{"unreadable-file", "A file cannot be read", Fault::Call};
inline constexpr Code unwritableFile{"unwritable-file", "A file cannot be written", Fault::Call};
inline constexpr Code inputLimit{"input-limit", "The input is past a stated limit on size or nesting", Fault::Call};
inline constexpr Code missingInclude{"missing-include", "A file named by \\input or \\include was not found",
                                     Fault::Subject, Severity::Warning};

inline constexpr Code syntax{"syntax", "The text does not follow the grammar"};
inline constexpr Code markup{"markup", "A character or LaTeX command has no meaning here"};
inline constexpr Code unclosedBox{"unclosed-box", "A box is not closed, or is closed as another kind"};
inline constexpr Code badDirective{"bad-directive", "A directive is unknown or malformed"};
inline constexpr Code notSpivey{"not-spivey", "Spivey's Z does not allow this form"};
inline constexpr Code notYetASchema{"not-a-schema-name",
                                    "Spivey's Z needs the name of a schema that is already defined"};
inline constexpr Code notStandard{"not-standard", "ISO Z does not allow this form"};
inline constexpr Code operatorConflict{"operator-conflict", "An operator template conflicts with another"};
inline constexpr Code badSection{"bad-section", "A section is missing, repeated, or its own ancestor"};

} // namespace zrule::lang::codes
