#pragma once

#include "animator/evaluate/compiler.hpp"
#include "animator/explain/explanation.hpp"

namespace zrule::animator {

// Evaluation takes it that each constructor's argument is in its domain, so values from outside are checked once.
// Gives the reason why the value is not of its type, if it is not. Throws Gap.
std::optional<Reason> findIllFormed(Compiler& compiler, const Value& value, const checker::Type* type);

} // namespace zrule::animator
