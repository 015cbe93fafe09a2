#include "conformance/engines/derived.hpp"

#include <algorithm>

namespace zrule::conformance::engines {
namespace {

using languages::Sort;

// The node that the reader finds where a node of the state was written.
const languages::Node* counterpartOf(std::optional<NodeId> node, const languages::Rendering& rendering,
                                     const Program& program) {
    if (!node || *node >= rendering.names.size() || !rendering.names[*node]) {
        return nullptr;
    }
    const auto found = std::ranges::find(program.nodes, rendering.names[*node], &languages::Node::nameRange);
    return found != program.nodes.end() ? &*found : nullptr;
}

std::optional<NumbersInput> numbersOf(const animator::Value& sequence) {
    NumbersInput numbers;
    for (const animator::Value& pair : sequence.members()) {
        if (!pair.second().isSmall() || pair.second().small() < 0 || pair.second().small() > UINT32_MAX) {
            return std::nullopt;
        }
        numbers.push_back(pair.second().small());
    }
    return numbers;
}

// A language may have to write a name otherwise than the state does.
std::string nameAsWritten(const std::string& name, const Program& state, const languages::Rendering& rendering,
                          const Program& program) {
    for (NodeId node = 0; node < state.nodes.size(); ++node) {
        const languages::Node* written =
            state.nodes[node].name == name ? counterpartOf(node, rendering, program) : nullptr;
        if (written != nullptr && written->name) {
            return *written->name;
        }
    }
    return name;
}

} // namespace

std::optional<RenderedCase> renderCase(const proofs::TestCase& test, const Rule& rule, const Planner& planner,
                                       Judge& judge, const languages::Language& language) {
    const auto isFinite = [](const animator::Binding& binding) { return !binding.value.isSymbolic(); };
    if (!std::ranges::all_of(test.snapshot.state, isFinite)) {
        return std::nullopt;
    }
    const languages::StateValues values(test.snapshot, languages::StateValues::Numbering::ByOrder);
    Program state;
    values.fill(state);
    const std::optional rendering = language.render(state);
    RenderedCase rendered{rendering ? judge.prepare(projectOf(rendering->files, language)) : Specimen()};
    if (!rendered.specimen.program) {
        return std::nullopt;
    }
    const Program& program = *rendered.specimen.program;
    for (const auto& [variable, sort] : rule.parameters()) {
        const animator::Value value = animator::valueOf(test.snapshot.inputs, variable);
        const languages::Node* node =
            sort == Sort::Node ? counterpartOf(values.node(value), *rendering, program) : nullptr;
        const std::string key = variable->name.key();
        if (const std::optional place = node != nullptr ? planner.inputFor(*node) : std::nullopt) {
            rendered.inputs.push_back({key, *place});
        } else if (sort == Sort::Name) {
            rendered.inputs.push_back(
                {key,
                 NameInput{planner.fitting(nameAsWritten(values.name(value), state, *rendering, program), program)}});
        } else if (const std::optional numbers = sort == Sort::Numbers ? numbersOf(value) : std::nullopt) {
            rendered.inputs.push_back({key, *numbers});
        } else {
            return std::nullopt;
        }
    }
    return rendered;
}

} // namespace zrule::conformance::engines
