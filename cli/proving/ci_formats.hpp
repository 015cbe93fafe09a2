#pragma once

#include "cli/proving/proof_text.hpp"
#include "cli/report/junit.hpp"

namespace zrule::cli {

// A refutation is a failure, an open verdict an error, and a verdict short of a proof that passes is skipped.
TestCase asTestCase(const Finding& finding, const checker::Specification& specification);

// For a finding that is not proved. It is an error if it fails the run, and else a note.
lang::Diagnostic asDiagnostic(const Finding& finding, const checker::Specification& specification,
                              const std::string& firstFile);

} // namespace zrule::cli
