#pragma once

#include "conformance/emit/test_file.hpp"
#include "proofs/derive/suite.hpp"

namespace zrule::conformance {

// A test for each case of the suite.
std::vector<EmittedTest> testsOf(const checker::Specification& specification, const checker::Operation& operation,
                                 const proofs::Suite& suite);

} // namespace zrule::conformance
