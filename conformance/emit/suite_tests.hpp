#pragma once

#include "conformance/emit/test_file.hpp"
#include "proofs/derive/suite.hpp"

namespace zrule::conformance {

// A test for each case of the suite, with each given set open that need not be finite.
std::vector<EmittedTest> testsOf(checker::Specification& specification, const checker::Operation& operation,
                                 proofs::Suite suite);

} // namespace zrule::conformance
