#include "conformance/engines/way_back.hpp"

#include <algorithm>

namespace zrule::conformance::engines {
namespace {

std::optional<NumbersInput> invert(const NumbersInput& order) {
    NumbersInput inverse;
    for (std::uint32_t slot = 1; slot <= order.size(); ++slot) {
        const auto found = std::ranges::find(order, slot);
        if (found == order.end()) {
            return std::nullopt;
        }
        inverse.push_back(found - order.begin() + 1);
    }
    return inverse;
}

} // namespace

// A reorder moves the nodes in arguments, but leaves each declaration its number.
std::optional<Inputs> inverseOf(const Inputs& inputs, const Program& before, const Program& after) {
    const auto* place = firstOf<NodeInput>(inputs);
    if (place == nullptr || inputs.size() != 2 || before.nodes.size() != after.nodes.size()) {
        return std::nullopt;
    }
    const NodeId asked = *findNode(before, *place);
    const NodeId declaration = before.nodes[asked].declaration.value_or(asked);
    const languages::Node& old = before.nodes[declaration];
    const languages::Node& now = after.nodes[declaration];
    if (!old.name || !now.nameRange || old.kind != now.kind) {
        return std::nullopt;
    }
    Inputs inverse = inputs;
    for (Input& input : inverse) {
        const auto* order = std::get_if<NumbersInput>(&input.value);
        if (std::holds_alternative<NodeInput>(input.value)) {
            input.value = NodeInput{*now.nameRange, now.kind, now.name, now.arity};
        } else if (std::holds_alternative<NameInput>(input.value)) {
            input.value = NameInput{*old.name};
        } else if (const std::optional inverted = order != nullptr ? invert(*order) : std::nullopt) {
            input.value = *inverted;
        } else {
            return std::nullopt;
        }
    }
    return inverse;
}

} // namespace zrule::conformance::engines
