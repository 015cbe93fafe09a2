#pragma once

#include "changes/validate/finding.hpp"
#include "proofs/solve/limits.hpp"

#include <functional>

namespace zrule::changes::validate {

struct Settings {
    bool takesAll = false; // the functions that are not affected too
    bool takesExportedOnly = false;
    std::vector<std::string> only; // if not empty, the functions with these names, affected or not
    std::size_t bound = 8;         // the rounds of a loop, or the depth of a recursion, that are unrolled
    proofs::Limits limits;
    languages::TestPlan tests;
};

using OnProgress = std::function<void(std::size_t done, std::size_t count)>;

// A finding for each function that the settings choose, and for each exported one that is gone. It runs the code.
// Throws lang::Failure if `only` names no function.
std::vector<Finding> validate(Versions& versions, const Correspondence& correspondence, const Settings& settings,
                              const OnProgress& onProgress);

} // namespace zrule::changes::validate
