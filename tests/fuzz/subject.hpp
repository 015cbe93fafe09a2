#pragma once

#include "checker/analysis/operation.hpp"
#include "checker/specification.hpp"

namespace zrule::tests::fuzz {

// A specification whose operation `Step` has a variable of each kind that JSON can hold. The seeds are written for it.
struct Subject {
    Subject();

    lang::SourceSet sources;
    lang::Diagnostics diagnostics;
    checker::Specification specification;
    checker::Operation operation;
};

// Checking it takes far longer than reading an input, so it is made once.
Subject& subject();

} // namespace zrule::tests::fuzz
