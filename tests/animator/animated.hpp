#pragma once

#include "animator/animator.hpp"
#include "tests/support/checked.hpp"

namespace zrule::tests {

// A specification in LaTeX with an animator for it.
class Animated {
public:
    explicit Animated(std::string text = {}, animator::Options options = {.timeout = 60, .patience = 20'000});

    checker::Specification& specification() { return checked_.specification(); }

    animator::Animator& animator() { return animator_; }

    // Loads a snapshot whose state is the components of some schema.
    void load(std::string json);

    // The value in the text notation, or "true", "false", "undefined" or "unknown".
    std::string evaluate(std::string term);

    animator::Run run(const std::string& operation, std::string snapshot, std::size_t limit = 1);

    // The state and outputs of each outcome of the last run, as JSON.
    std::vector<std::string> outcomes(const animator::Run& run);

    // The source text of each conjunct of each conflict.
    std::vector<std::vector<std::string>> phrases(const animator::Explanation& why);

private:
    Checked checked_;
    animator::Animator animator_;
    checker::Operation operation_;
};

// Each term must evaluate to true.
void checkAllTrue(Animated& animated, const std::vector<std::string>& claims);

// Each term must evaluate to the same thing.
void checkAllAre(Animated& animated, const std::string& expected, const std::vector<std::string>& terms);

} // namespace zrule::tests
