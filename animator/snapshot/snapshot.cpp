#include "animator/snapshot/snapshot.hpp"

#include <algorithm>

namespace zrule::animator {

Value valueOf(const Bindings& bindings, const checker::Variable* variable) {
    const auto found = std::ranges::find(bindings, variable, &Binding::variable);
    return found != bindings.end() ? found->value : Value();
}

} // namespace zrule::animator
