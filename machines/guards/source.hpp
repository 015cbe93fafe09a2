#pragma once

#include "machines/guards/plan.hpp"

namespace zrule::machines {

enum class GuardLanguage : std::uint8_t { Cpp, Java };

// One class that needs only the standard library: a header of C++17, or a file of Java 11. `name` must be an
// identifier. Whatever the machine's names hold, they stay text.
std::string guardSource(const Mealy& machine, const GuardRequest& request, const GuardPlan& plan,
                        GuardLanguage language, const std::string& name);

} // namespace zrule::machines
