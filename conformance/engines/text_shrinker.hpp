#pragma once

#include "conformance/engines/trial.hpp"

#include <functional>

namespace zrule::conformance::engines {

// Deletes files, blocks and lines for as long as `stillFails` holds, with at most `attempts` calls of it. The last
// trial for which it held is the result. Blocks go by indentation, so that this serves any language.
Trial shrinkText(Trial trial, const std::function<bool(const Trial&)>& stillFails, std::size_t attempts);

} // namespace zrule::conformance::engines
