#pragma once

#include "conformance/judge/branches.hpp"
#include "conformance/judge/verdict.hpp"

namespace zrule::conformance {

// Says which calls of one operation may be made, and which outcomes they may have.
class Oracle {
public:
    Oracle(checker::Specification& specification, checker::Operation operation, const animator::Options& options);

    [[nodiscard]] checker::Specification& specification() const { return specification_; }

    [[nodiscard]] const checker::Operation& operation() const { return operation_; }

    [[nodiscard]] std::string name() const { return operation_.schema->name.key(); }

    [[nodiscard]] const proofs::CaseFormat& format() const { return format_; }

    [[nodiscard]] const std::vector<Branch>& branches() const { return branches_; }

    [[nodiscard]] const animator::Options& options() const { return options_; }

    struct Admission {
        animator::RunStatus status = animator::RunStatus::Unknown;
        Call call;           // it has an expected outcome only if the status is Outcomes
        std::string refusal; // otherwise a clause: "the state breaks the invariant"
    };

    // Whether the snapshot's state and inputs are within the precondition. Loose constants that it lacks are picked.
    Admission admit(animator::Snapshot snapshot) { return admit(std::move(snapshot), animator_); }

    // The same within another animator's limits.
    Admission admit(animator::Snapshot snapshot, animator::Animator& animator) const;

    // Whether the outcome is shown to be allowed, which needs no search for an expected one.
    bool allows(const animator::Snapshot& snapshot, const animator::Outcome& actual);

    // Allowed, Mismatch or Undecided.
    Verdict judge(const Call& call, animator::Outcome actual);

    // The conjuncts that a mismatch breaks, the most telling first. It is valid until the oracle is next used.
    animator::Explanation explain(const Call& call, const animator::Outcome& actual);

    // Why `admit` refuses the snapshot. It is valid until the oracle is next used.
    animator::Explanation explainRefusal(const animator::Snapshot& snapshot);

    // The position of the first branch that has the expected outcome.
    std::optional<std::size_t> branchOf(const Call& call);

private:
    struct Blame {
        const Branch* branch = nullptr;
        std::vector<const checker::Term*> broken;
    };

    Blame blame(const animator::Bindings& results);

    checker::Specification& specification_;
    checker::Operation operation_;
    animator::Options options_;
    proofs::CaseFormat format_;
    std::vector<Branch> branches_;
    animator::Animator animator_;
};

// Whether they are known to have equal values, in order.
bool areSame(const animator::Bindings& one, const animator::Bindings& other);

} // namespace zrule::conformance
