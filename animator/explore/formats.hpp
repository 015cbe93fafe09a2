#pragma once

#include "animator/explore/explore.hpp"

namespace zrule::animator {

// A shortest trace to the state, in the Informal Trace Format of Apalache and Quint.
std::string writeItf(const System& system, const Exploration& exploration, std::size_t state, const Elements& elements);

// The states and the transitions that were kept, in Graphviz's DOT. The trace to a finding is red.
std::string writeDot(const System& system, const Exploration& exploration, const Elements& elements);

} // namespace zrule::animator
