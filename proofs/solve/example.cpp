#include "proofs/solve/example.hpp"

namespace zrule::proofs {

animator::Bindings bindingsOf(const Example& example, checker::Variables variables) {
    animator::Bindings bindings;
    for (const checker::Variable* variable : variables) {
        bindings.push_back({variable, animator::valueOf(example.bindings, variable)});
    }
    return bindings;
}

animator::Snapshot snapshotOf(const Example& example, checker::Variables state, checker::Variables inputs) {
    animator::Snapshot snapshot = example.snapshot;
    snapshot.state = bindingsOf(example, state);
    snapshot.inputs = bindingsOf(example, inputs);
    return snapshot;
}

} // namespace zrule::proofs
