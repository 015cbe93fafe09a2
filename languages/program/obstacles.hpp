#pragma once

#include "animator/animator.hpp"

namespace zrule::languages {

// Such as "name clash".
std::string inWords(const checker::Branch& refusal);

// Finds the conditions of success that a refused request breaks. The operation must outlive it.
class ObstacleFinder {
public:
    ObstacleFinder(checker::Specification& specification, const checker::Operation& operation);

    // For the state and inputs that the animator holds: in each branch that may succeed, the conjunct that the
    // refusal stands for. Empty if the rule does not keep success in branches of its own.
    [[nodiscard]] animator::Explanation find(animator::Animator& animator) const;

private:
    void addWitnesses(animator::Reason& reason, animator::Animator& animator) const;

    checker::Builder& builder_;
    std::vector<checker::OperationBranch> successes_;
};

} // namespace zrule::languages
