#pragma once

#include "proofs/derive/suite.hpp"

namespace zrule::conformance {

// LaTeX that `check` accepts after the specification: a schema for each class that is not empty, which includes its
// parent's, and a schema for each case.
std::string emitSchemas(checker::Specification& specification, const checker::Operation& operation,
                        const proofs::Suite& suite);

} // namespace zrule::conformance
