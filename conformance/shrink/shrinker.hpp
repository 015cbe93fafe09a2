#pragma once

#include "conformance/judge/scout.hpp"

#include <functional>

namespace zrule::conformance {

enum class Trial : std::uint8_t { StillFails, Passes, GiveUp };

// A call that is as simple as could be found, and of which `trial` still says that it fails. `trial` is only given
// calls within the precondition, each simpler than the last that failed.
Call shrink(Oracle& oracle, Call call, const std::function<Trial(const Call&)>& trial);

} // namespace zrule::conformance
