#pragma once

#include "spec-lang/diagnostics/diagnostic.hpp"

namespace zrule::languages::codes {

using lang::Code;
using lang::Fault;
using lang::Severity;

inline constexpr Code missingTool{"missing-tool", "A language's compiler or library is not installed", Fault::Call};
inline constexpr Code noSources{"no-sources", "A path holds no source file of the language", Fault::Call};
inline constexpr Code badSource{"bad-source", "A source file does not parse"};
inline constexpr Code notUnderstood{"not-understood", "A construct of a source file is not modelled", Fault::Subject,
                                    Severity::Warning};
inline constexpr Code badDefinition{"bad-definition", "The value of a macro definition cannot be read", Fault::Call};
inline constexpr Code frontEndFailed{"front-end-failed", "A language's tools ended or gave no answer", Fault::Internal};
inline constexpr Code staleSource{"stale-source", "A snapshot does not fit its source files", Fault::Call};
inline constexpr Code badPlace{"bad-place", "An input names no node or module of the program", Fault::Call};
inline constexpr Code badName{"bad-name", "The language cannot spell a name", Fault::Call};
inline constexpr Code notEditable{"not-editable", "No edit of the text makes the change that a rule asks for"};

} // namespace zrule::languages::codes
