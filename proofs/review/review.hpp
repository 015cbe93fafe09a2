#pragma once

#include "animator/snapshot/snapshot.hpp"
#include "proofs/obligations/obligation.hpp"
#include "proofs/solve/limits.hpp"
#include "spec-lang/diagnostics/diagnostic.hpp"

#include <set>

namespace zrule::proofs {

// What no obligation forbids, and is likely a slip. It rests on a proof, or on an example that the animator replayed.
struct Warning {
    lang::Diagnostic diagnostic;
    std::optional<animator::Snapshot> example; // a state and input of the obligation's operation
    std::string slip; // if not empty: the same for all warnings about one slip, wherever they stand
};

// Warnings are sought beside obligations, so that they are sharded and cached as those are: an operation's branches
// beside its `defined`, a lack of valid states or inputs beside a refuted `feasible`, the axioms beside a refuted
// `consistent`, and the hypotheses of a theorem or goal beside its proof.
class Reviews {
public:
    // The obligations are those of a whole selection, and not of one shard.
    Reviews(checker::Specification& specification, const Paragraphs& paragraphs,
            const std::vector<Obligation>& obligations);

    [[nodiscard]] bool isDue(const Obligation& obligation, Verdict verdict) const;

    // Runs Z3 in this process; see `workerLimitsFor`. It assumes no lemma.
    [[nodiscard]] std::vector<Warning> warningsAbout(const Obligation& obligation, Limits limits) const;

private:
    checker::Specification& specification_;
    const Paragraphs& paragraphs_;
    // Each answers for its own branches, so that a slip is not found again in every operation that refers to it.
    std::set<const checker::Schema*> operations_;
};

// The note that a review was cut short. The cause is a clause.
lang::Diagnostic unfinishedReview(const Obligation& obligation, std::string_view cause);

} // namespace zrule::proofs
