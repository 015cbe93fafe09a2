#pragma once

#include "animator/explain/explanation.hpp"
#include "animator/snapshot/format.hpp"
#include "proofs/obligations/obligation.hpp"
#include "proofs/rewrite/definedness.hpp"
#include "proofs/solve/limits.hpp"

namespace zrule::proofs {

// A condition on the before-state and the inputs that a branch needs for an outcome, and that its guard does not give.
struct HiddenCondition {
    // A conjunct that it comes from.
    struct Source {
        enum class Role : std::uint8_t { Effect, Invariant, Declaration };

        lang::Span span;
        Role role = Role::Effect;
    };

    const checker::Term* condition = nullptr;
    std::vector<Source> sources;
};

// A replayed counterexample, and what can be said about it.
struct Witness {
    animator::Snapshot snapshot;
    animator::Layout layout;
    animator::Bindings others; // further variables, such as the after-state or those of a quantifier

    std::optional<rewrite::Hazard> hazard; // if a term is undefined
    animator::Explanation why;             // if there is no outcome, or no initial state

    // Guard: the conditions that this witness fails, and the components that the conflicting conjuncts keep from
    // changing.
    std::vector<HiddenCondition> hiddenConditions;
    std::vector<const checker::Variable*> frozen;

    // Deterministic: each component that two outcomes were seen to differ in.
    std::vector<const checker::Variable*> leftFree;
};

struct Decision {
    Verdict verdict = Verdict::Unknown;
    std::size_t scope = 0; // if Bounded
    std::string obstacle;  // if Bounded or Unknown: what stood in the way, as a clause, if that is known
    std::optional<Witness> witness;
    std::vector<const checker::Theorem*> lemmasUsed; // those of the obligation's lemmas on which the verdict rests
};

// Runs Z3 in this process; see `workerLimitsFor`.
Decision decide(checker::Specification& specification, const Paragraphs& paragraphs, const Obligation& obligation,
                const Limits& limits);

} // namespace zrule::proofs
