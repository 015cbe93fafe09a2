#pragma once

#include "changes/impact/impact.hpp"
#include "checker/specification.hpp"

namespace zrule::changes {

struct SpecificationImpact {
    std::vector<Subject> paragraphs; // those of the new version, and then the removed ones
    std::vector<Subject> classes;    // as `zrule tests` would name them
};

// Throws lang::Failure (undecided) if the slice takes more than `timeout` seconds.
SpecificationImpact impactOf(checker::Specification& before, checker::Specification& after, double timeout);

} // namespace zrule::changes
