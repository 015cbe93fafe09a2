#pragma once

#include "spec-lang/diagnostics/diagnostic.hpp"

#include <array>

namespace zrule::proofs::codes {

using lang::Code;
using lang::Fault;
using lang::Severity;

inline constexpr Code badHint{"bad-hint", "A `prove` names no obligation, or no theorem before it"};
inline constexpr Code badAllowance{"bad-allowance", "An `allow` names no obligation, or no verdict"};
inline constexpr Code badRequirement{"bad-requirement", "A `require` names a schema that is no operation"};
inline constexpr Code badPartition{"bad-partition", "A theorem has the name of a partition, but not its form"};
inline constexpr Code staleSuite{"stale-suite", "A saved suite of tests does not fit the specification"};
inline constexpr Code emptySuite{"empty-suite", "An operation has no call to test", Fault::Subject, Severity::Warning};
inline constexpr Code badSuite{"bad-suite", "A file is not a saved suite of tests", Fault::Call};
inline constexpr Code undecidedCase{"undecided-case", "A limit cut the replay of a saved case short", Fault::Undecided};
inline constexpr Code undecidedClass{"undecided-class", "A class of tests has no case, and is not proved empty",
                                     Fault::Subject, Severity::Note};
inline constexpr Code nothingToTest{"nothing-to-test", "The specification has no operation", Fault::Call};
inline constexpr Code badProofOption{"bad-proof-option", "An option names something that the specification lacks",
                                     Fault::Call};

// Verdicts, in the formats that have only diagnostics.
inline constexpr Code obligationRefuted{"obligation-refuted", "An obligation that fails the run is refuted"};
inline constexpr Code obligationOpen{"obligation-open",
                                     "An obligation that fails the run is neither proved nor refuted"};
inline constexpr Code obligationTolerated{"obligation-tolerated", "An obligation is not proved, and need not be",
                                          Fault::Subject, Severity::Note};

inline constexpr Code overlappingBranches{"overlapping-branches", "Two branches apply to one state and input",
                                          Fault::Subject, Severity::Warning};
inline constexpr Code deadBranch{"dead-branch", "A branch never has an outcome", Fault::Subject, Severity::Warning};
inline constexpr Code vacuousProof{"vacuous-proof", "The hypotheses of a proof can never hold", Fault::Subject,
                                   Severity::Warning};
inline constexpr Code inconsistentAxioms{"inconsistent-axioms", "The axioms have no model", Fault::Subject,
                                         Severity::Warning};
inline constexpr Code unfinishedReview{"unfinished-review", "A limit cut the search for warnings short", Fault::Subject,
                                       Severity::Note};
inline constexpr Code unwritableCache{"unwritable-cache", "The folder given for the cache cannot be written",
                                      Fault::Subject, Severity::Note};

// All that can be suppressed.
inline constexpr std::array warnings{&overlappingBranches, &deadBranch,       &vacuousProof,
                                     &inconsistentAxioms,  &unfinishedReview, &unwritableCache};

} // namespace zrule::proofs::codes
