#include "proofs/solve/example.hpp"

namespace zrule::proofs {

animator::Bindings bindingsOf(const Example& example, checker::Variables variables) {
    animator::Bindings bindings;
    for (const checker::Variable* variable : variables) {
        bindings.push_back({variable, animator::valueOf(example.bindings, variable)});
    }
    return bindings;
}

} // namespace zrule::proofs
