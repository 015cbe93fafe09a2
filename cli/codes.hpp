#pragma once

#include "spec-lang/diagnostics/diagnostic.hpp"

namespace zrule::cli::codes {

using lang::Code;
using lang::Fault;

inline constexpr Code usage{"usage", "The command line is wrong", Fault::Call};
inline constexpr Code badProject{"bad-project", "The project file is malformed", Fault::Call};
inline constexpr Code notFormatted{"not-formatted", "A file is not as `zrule fmt` writes it"};
inline constexpr Code outOfMemory{"out-of-memory", "Memory ran out", Fault::Undecided};
inline constexpr Code internalError{"internal-error", "zrule itself went wrong", Fault::Internal};

} // namespace zrule::cli::codes
