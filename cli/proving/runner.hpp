#pragma once

#include "cli/proving/record_cache.hpp"
#include "cli/proving/solver_input.hpp"
#include "proofs/cache/clock_watch.hpp"

namespace zrule::cli {

// Gets the records of obligations and of their reviews: from the cache, or else from worker processes.
class ProofRunner {
public:
    using Obligations = std::vector<const proofs::Obligation*>;

    struct Folders {
        std::optional<std::filesystem::path> cache;
        std::optional<std::filesystem::path> queries;
    };

    struct Tally {
        std::size_t found = 0; // in the cache
        std::size_t solved = 0;
        std::size_t cutShort = 0; // of those solved: the clock had a part, or the worker was lost
    };

    ProofRunner(Session& session, checker::Specification& specification, const proofs::Paragraphs& paragraphs,
                const SolverInput& solver, Folders folders);

    std::vector<Record> decide(const Obligations& obligations);
    std::vector<Record> review(const proofs::Reviews& reviews, const Obligations& obligations);

    [[nodiscard]] const Tally& decisions() const { return decisions_; }

    [[nodiscard]] const Tally& reviews() const { return reviews_; }

    [[nodiscard]] bool couldNotWriteCache() const { return couldNotWriteCache_; }

private:
    struct Work {
        std::string_view name; // as the progress line has it
        Tally& tally;
        // In a worker. The limits report to the watch.
        std::function<Record(const proofs::Obligation&, proofs::Limits, const proofs::ClockWatch&)> perform;
        std::function<Record(const proofs::Obligation&, std::string cause)> giveUp;
    };

    std::vector<Record> run(const Work& work, const Obligations& obligations);
    [[nodiscard]] Record performWatched(const Work& work, const proofs::Obligation& obligation) const;

    Session& session_;
    checker::Specification& specification_;
    const proofs::Paragraphs& paragraphs_;
    const SolverInput& solver_;
    std::optional<std::filesystem::path> queryFolder_;
    std::optional<RecordCache> cache_;
    Tally decisions_;
    Tally reviews_;
    bool couldNotWriteCache_ = false;
};

} // namespace zrule::cli
