#pragma once

#include "animator/animator.hpp"

namespace zrule::changes::infer {

// A term, and its value in each observation of a survey. Elements can be compared only within one observation.
struct Column {
    const checker::Term* term = nullptr;
    std::vector<animator::Value> values;
};

// What may be a fact.
struct Candidate {
    const checker::Term* predicate = nullptr;
    // If set, only an observation in which this holds speaks for the predicate: an empty set is a subset of anything.
    const checker::Term* evidence = nullptr;
};

// Has the animator evaluate terms in each of some observations.
class Survey {
public:
    Survey(animator::Animator& animator, std::vector<const animator::Snapshot*> observations)
        : animator_(&animator), observations_(std::move(observations)) {}

    [[nodiscard]] const std::vector<const animator::Snapshot*>& observations() const { return observations_; }

    [[nodiscard]] std::size_t size() const { return observations_.size(); }

    // For those of the expressions that always have a value which can be listed.
    [[nodiscard]] std::vector<Column> tabulate(checker::Terms expressions) const;

    // For each candidate, how many observations speak for it; 0 unless it is true of all.
    [[nodiscard]] std::vector<std::size_t> supportOf(std::span<const Candidate> candidates) const;

    [[nodiscard]] bool holds(const checker::Term* predicate) const;

    // The observations of which the condition is true.
    [[nodiscard]] Survey where(const checker::Term* condition) const;

private:
    [[nodiscard]] bool isTrue(const checker::Term* predicate) const;

    animator::Animator* animator_;
    std::vector<const animator::Snapshot*> observations_;
};

} // namespace zrule::changes::infer
