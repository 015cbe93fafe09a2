#pragma once

#include "conformance/engines/judge.hpp"
#include "conformance/engines/planner.hpp"
#include "proofs/derive/test_case.hpp"

namespace zrule::conformance::engines {

struct RenderedCase {
    Specimen specimen;
    Inputs inputs;
};

// A case of `zrule tests` as a program and a request. None if the language has no program with that state, or the
// request is about no node that the program shows.
std::optional<RenderedCase> renderCase(const proofs::TestCase& test, const Rule& rule, const Planner& planner,
                                       Judge& judge, const languages::Language& language);

} // namespace zrule::conformance::engines
