#pragma once

#include "conformance/generate/sampler.hpp"
#include "conformance/judge/scout.hpp"

namespace zrule::conformance {

// Finds inputs for one operation in a state that is given.
class CallMaker {
public:
    CallMaker(Oracle& oracle, const Numbers& numbers);

    [[nodiscard]] Scout& scout() { return scout_; }

    [[nodiscard]] Sketcher& sketcher() { return sketcher_; }

    // A call that is aimed at a branch chosen at random, or at another if that one is out of reach from this state.
    std::optional<Call> callFrom(const animator::Snapshot& state, Random& random);

    // A call from `state` that may end in the state from which `earlier`, a call of any operation, set out.
    std::optional<Call> callBack(const animator::Snapshot& state, const Call& earlier);

private:
    animator::Bindings drawInputs(Sampler& sampler);
    std::optional<animator::Bindings> inputsFor(const Branch& branch, Sampler& sampler, Random& random);
    std::optional<Call> admit(Sketch sketch, const animator::Bindings& inputs);
    std::vector<std::size_t> branchOrder(Random& random) const;

    Scout scout_;
    const checker::Operation& operation_;
    Sketcher sketcher_;
    const Numbers& numbers_;
    std::vector<bool> changesState_; // for each branch, whether it has been seen to
};

} // namespace zrule::conformance
