#pragma once

#include "conformance/judge/report.hpp"
#include "conformance/protocol/implementation.hpp"
#include "conformance/recorded/case_folder.hpp"
#include "proofs/derive/suite.hpp"

namespace zrule::conformance {

struct CampaignOptions {
    std::uint64_t seed = 1;
    std::uint64_t cases = 500;    // random calls of each operation
    std::uint64_t maxSize = 400;  // that the last random states aim at, as `sizeOf` counts
    std::uint64_t sequences = 20; // that start from the states of each operation
    std::uint64_t steps = 10;     // in each sequence
    std::function<void(const OperationReport& report, Stage stage)> onProgress;
    std::function<void(const std::string& line)> onCall; // see Examiner::logTo
};

// An operation to test.
struct Subject {
    OperationReport report;
    std::vector<SavedCall> saved;
    proofs::Suite suite;
};

// For each subject the saved calls, the derived cases and random calls; then sequences of calls of them all. The
// subjects are of one specification. Throws Interruption, which leaves the reports as far as they have come.
void runCampaign(Implementation& implementation, std::span<Subject> subjects, const CampaignOptions& options);

} // namespace zrule::conformance
