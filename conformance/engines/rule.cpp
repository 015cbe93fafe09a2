#include "conformance/engines/rule.hpp"

#include "animator/snapshot/json_document.hpp"
#include "checker/analysis/structure.hpp"
#include "conformance/codes.hpp"
#include "languages/program/places.hpp"
#include "languages/program/snapshot_file.hpp"
#include "languages/program/state_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace zrule::conformance::engines {
namespace {

using animator::RunStatus;
using languages::StateValues;

std::vector<std::string> refusalsOf(const checker::Operation& operation) {
    const auto result = std::ranges::find(operation.outputs, "result",
                                          [](const checker::Variable* output) { return output->name.key(); });
    if (result == operation.outputs.end()) {
        return {};
    }
    std::map<std::uint32_t, std::string> byIndex;
    checker::forEachSubterm(operation.predicate, [&](const checker::Term* term) {
        if (term->branch != nullptr && term->branch->owner == (*result)->type->given && term->branch->index > 0) {
            byIndex.emplace(term->branch->index, languages::inWords(*term->branch));
        }
        return true;
    });
    std::vector<std::string> refusals;
    std::ranges::transform(byIndex, std::back_inserter(refusals), [](const auto& entry) { return entry.second; });
    return refusals;
}

// The pairs of a function of the state, in the order in which its domain is numbered.
std::span<const animator::Value> pairsOf(const animator::Bindings& state, std::string_view key) {
    const auto found =
        std::ranges::find(state, key, [](const animator::Binding& binding) { return binding.variable->name.key(); });
    return found != state.end() && found->value.isListed() ? found->value.members()
                                                           : std::span<const animator::Value>();
}

// Takes the marked nodes out of a program. Nothing may be a part of one.
void removeNodes(Program& program, const std::vector<bool>& isRemoved) {
    std::vector<std::optional<NodeId>> numbers;
    std::vector<languages::Node> kept;
    for (NodeId id = 0; id < program.nodes.size(); ++id) {
        numbers.push_back(isRemoved[id] ? std::nullopt : std::optional<NodeId>(kept.size()));
        if (!isRemoved[id]) {
            kept.push_back(std::move(program.nodes[id]));
        }
    }
    const auto renumber = [&](std::optional<NodeId>& node) { node = node ? numbers[*node] : std::nullopt; };
    for (languages::Node& node : kept) {
        std::ranges::for_each(std::array{&node.whole, &node.value, &node.token}, [&](auto* link) { renumber(*link); });
    }
    std::ranges::for_each(program.scopes, renumber, &languages::Scope::opener);
    program.nodes = std::move(kept);
}

std::vector<bool> nodesWithParts(const Program& program) {
    std::vector<bool> hasParts(program.nodes.size());
    for (const languages::Node& node : program.nodes) {
        if (node.whole) {
            hasParts[*node.whole] = true;
        }
    }
    return hasParts;
}

} // namespace

Rule::Rule(checker::Specification& specification, const checker::Operation& operation, const animator::Options& options,
           languages::StateSchema schema)
    : operation_(operation), layout_(animator::layoutOf(specification, operation)), animator_(specification, options),
      obstacles_(specification, operation), refusals_(refusalsOf(operation)) {
    try {
        load({.schema = schema});
    } catch (const lang::Failure& failure) {
        lang::Diagnostic fault{.code = &codes::unfitRule,
                               .span = operation.schema->span,
                               .message = "the state of this operation is not that of a program in the language"};
        throw lang::Failure(fault.with("cause", failure.diagnostic().message));
    }
    for (const checker::Variable* input : layout_.inputs) {
        parameters_.push_back({input, values_->sortOf(input->type)});
        if (parameters_.back().sort == languages::Sort::Other) {
            throw lang::Failure(codes::unfitRule, input->span,
                                "an engine takes only nodes, names, modules and sequences of numbers");
        }
    }
}

void Rule::load(const Program& program) {
    animator_.load(animator::SnapshotText("the program", languages::snapshotText(program)).read(layout_));
    values_.emplace(animator_.snapshot(), StateValues::Numbering::ByName);
}

std::optional<std::string> Rule::textOf(const Input& input) const {
    if (const auto* place = std::get_if<NodeInput>(&input.value)) {
        const std::optional node = findNode(*program_, *place);
        return node ? std::optional(languages::nameOfNode(*node)) : std::nullopt;
    }
    if (const auto* module = std::get_if<ScopeInput>(&input.value)) {
        const std::optional scope = languages::Places(*program_).findScope(module->label);
        return scope ? std::optional(languages::nameOfScope(*scope)) : std::nullopt;
    }
    if (const auto* numbers = std::get_if<NumbersInput>(&input.value)) {
        return fmt::format("[{}]", fmt::join(*numbers, ","));
    }
    return animator::jsonString(std::get<NameInput>(input.value).name);
}

Ruling Rule::ask(const std::shared_ptr<const Program>& program, const Inputs& inputs) {
    if (program != program_) {
        load(*program);
        program_ = program;
    }
    animator::Bindings given;
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        const std::optional text = textOf(inputs[index]);
        if (!text) {
            return {};
        }
        const checker::Variable* input = parameters_[index].variable;
        given.push_back({input, animator::readValue(inputs[index].key, *text, input, layout_, snapshot())});
    }
    animator_.setInputs(std::move(given));
    const animator::Run run = animator_.run(operation_, {.explain = false});
    switch (run.status) {
    case RunStatus::Outcomes:
        break;
    case RunStatus::BrokenInputs:
        return {};
    case RunStatus::NoOutcome:
        return {Ruling::Status::Refuses, "outside the precondition"};
    case RunStatus::BrokenAxioms:
    case RunStatus::BrokenInvariant:
        return {Ruling::Status::Undecided, "the program breaks the rule's invariant or axioms"};
    default:
        return {Ruling::Status::Undecided, "the rule's outcome is not known: " + (run.gap ? run.gap->cause : "")};
    }
    const animator::Outcome& outcome = run.outcomes.front();
    if (const checker::Branch* refusal = languages::refusalIn(outcome)) {
        return {Ruling::Status::Refuses, languages::inWords(*refusal), refusal};
    }
    return {.status = Ruling::Status::Accepts,
            .change = changeOf(*values_, snapshot().state, outcome.state),
            .after = outcome.state};
}

Program Rule::outcomeOf(const Ruling& ruling) const {
    animator::Snapshot after = snapshot();
    after.state = ruling.after;
    Program program;
    StateValues(after, StateValues::Numbering::ByOrder).fill(program);
    const std::span<const animator::Value> scopes = pairsOf(ruling.after, "depth");
    for (std::size_t position = 0; position < scopes.size(); ++position) {
        if (const std::optional old = values_->scope(scopes[position].first())) {
            program.scopes[position].label = program_->scopes[*old].label;
        }
    }
    // An expression that has lost all its parts, as a match does with its variable and value, has no text left.
    const std::span<const animator::Value> nodes = pairsOf(ruling.after, "kind");
    const std::vector<bool> hadParts = nodesWithParts(*program_);
    const std::vector<bool> hasParts = nodesWithParts(program);
    std::vector<bool> isHusk(program.nodes.size());
    for (std::size_t position = 0; position < nodes.size(); ++position) {
        const std::optional old = values_->node(nodes[position].first());
        isHusk[position] =
            old && hadParts[*old] && !hasParts[position] && program.nodes[position].kind == Kind::Expression;
    }
    removeNodes(program, isHusk);
    return program;
}

std::optional<Kind> Rule::kindOfDeclaration(const Ruling& ruling, const std::string& name) const {
    const Program program = outcomeOf(ruling);
    const auto found = std::ranges::find_if(
        program.nodes, [&](const languages::Node& node) { return isDeclaring(node.kind) && node.name == name; });
    return found != program.nodes.end() ? std::optional(found->kind) : std::nullopt;
}

} // namespace zrule::conformance::engines
