#pragma once

#include "machines/model/access.hpp"
#include "machines/suites/identifiers.hpp"
#include "machines/suites/suite.hpp"

namespace zrule::machines {

// The SPY method of Simão, Petrenko and Yevtushenko, for a minimal machine.
Suite spySuite(const Mealy& machine, const AccessTree& access, const Identifiers& identifiers, std::size_t extraStates);

} // namespace zrule::machines
