#pragma once

#include "conformance/judge/oracle.hpp"

namespace zrule::conformance {

// Tries out candidate states and calls. There is always another candidate, so it gives up on a hard one early, and
// whatever it cannot decide counts as no.
class Scout {
public:
    explicit Scout(Oracle& oracle);

    [[nodiscard]] Oracle& oracle() const { return oracle_; }

    // The call, if it is within the precondition and all its integers are exact as JSON numbers.
    std::optional<Call> admit(const animator::Snapshot& snapshot);

    // The snapshot that the methods below speak of.
    void load(animator::Snapshot snapshot) { animator_.load(std::move(snapshot)); }

    // Whether the axioms hold, and each constructor in the state is applied within its domain.
    bool isWellFormed();

    bool holds(const checker::Term* predicate, const animator::Bindings& bindings = {});

    // No value unless it has one that is fully listed.
    animator::Value valueOf(const checker::Term* expression);

    // Some solutions that are fully listed.
    std::vector<animator::Bindings> solve(const checker::Term* predicate, checker::Variables unknowns,
                                          std::size_t limit, const animator::Bindings& bindings = {});

    // How often the clock has cut a try short. While this is 0, the answers repeat from run to run.
    [[nodiscard]] std::size_t timeouts() const { return timeouts_; }

private:
    template <typename Work>
    auto timed(Work work);

    Oracle& oracle_;
    animator::Animator animator_;
    checker::Operation anyState_; // allows every outcome whose values are of their types
    std::size_t timeouts_ = 0;
    std::size_t appeals_; // how many more undecided calls may go to the oracle, and so to Z3, in vain
};

// The snapshot's state as one of the operation's, without inputs; nothing if it has other components.
std::optional<animator::Snapshot> asStateOf(const checker::Operation& operation, const animator::Snapshot& snapshot);

// The snapshot that follows a call with this outcome.
animator::Snapshot snapshotAfter(const Call& call, const animator::Outcome& outcome);

} // namespace zrule::conformance
