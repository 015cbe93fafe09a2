#pragma once

#include "spec-lang/diagnostics/diagnostic.hpp"

namespace zrule::changes::codes {

inline constexpr lang::Code badFunctionMapping{
    "bad-function-mapping", "A mapping of functions is malformed, or does not fit the two versions", lang::Fault::Call};
inline constexpr lang::Code unknownFunction{"unknown-function", "`--only` names no function", lang::Fault::Call};

} // namespace zrule::changes::codes
