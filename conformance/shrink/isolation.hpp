#pragma once

#include "conformance/judge/report.hpp"
#include "conformance/protocol/implementation.hpp"

namespace zrule::conformance {

// Turns the failure of the implementation's last call into the least that makes a fresh instance fail in that way: a
// shrunk call, after as few of the earlier requests as are needed.
Finding isolate(Implementation& implementation, Oracle& oracle, Finding finding);

} // namespace zrule::conformance
