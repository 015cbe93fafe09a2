#include "conformance/engines/rule.hpp"

#include "animator/snapshot/json_document.hpp"
#include "conformance/codes.hpp"
#include "languages/program/places.hpp"
#include "languages/program/snapshot_file.hpp"
#include "languages/program/state_text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace zrule::conformance::engines {

using animator::RunStatus;
using languages::StateValues;

Rule::Rule(checker::Specification& specification, const checker::Operation& operation, const animator::Options& options,
           languages::StateSchema schema)
    : operation_(operation), layout_(animator::layoutOf(specification, operation)), animator_(specification, options),
      obstacles_(specification, operation) {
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

std::optional<Kind> Rule::kindOfDeclaration(const Ruling& ruling, const std::string& name) const {
    animator::Snapshot after = snapshot();
    after.state = ruling.after;
    Program program;
    StateValues(after, StateValues::Numbering::ByOrder).fill(program);
    const auto found = std::ranges::find_if(
        program.nodes, [&](const languages::Node& node) { return isDeclaring(node.kind) && node.name == name; });
    return found != program.nodes.end() ? std::optional(found->kind) : std::nullopt;
}

} // namespace zrule::conformance::engines
