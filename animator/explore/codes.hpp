#pragma once

#include "spec-lang/diagnostics/diagnostic.hpp"

namespace zrule::animator::codes {

inline constexpr lang::Code otherState{"other-state", "An operation is on another state than the one in hand",
                                       lang::Fault::Call};
inline constexpr lang::Code noInitialisation{"no-initialisation", "No schema gives the initial state",
                                             lang::Fault::Call};

} // namespace zrule::animator::codes
