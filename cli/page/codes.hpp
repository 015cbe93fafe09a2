#pragma once

#include "spec-lang/diagnostics/diagnostic.hpp"

namespace zrule::cli::codes {

inline constexpr lang::Code badFindings{"bad-findings", "A file is not what `zrule conform --format json` prints",
                                        lang::Fault::Call};

} // namespace zrule::cli::codes
