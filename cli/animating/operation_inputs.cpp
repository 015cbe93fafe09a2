#include "cli/animating/operation_inputs.hpp"

#include "animator/codes.hpp"
#include "cli/animating/animation.hpp"
#include "cli/animating/animation_text.hpp"
#include "cli/codes.hpp"
#include "cli/session.hpp"
#include "cli/source/source_subject.hpp"
#include "spec-lang/diagnostics/suggestion.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace zrule::cli {
namespace {

using checker::Variable;

struct Assignment {
    const Variable* input = nullptr;
    std::string text;
};

Assignment parseAssignment(std::string_view flag, const std::string& argument, const animator::Layout& layout) {
    const std::size_t equals = argument.find('=');
    if (equals == std::string::npos) {
        throw lang::Failure(codes::usage, {}, fmt::format("{} takes NAME=VALUE, and `{}` has no `=`", flag, argument));
    }
    const std::string name = argument.substr(0, equals);
    std::vector<std::string> keys;
    for (const Variable* input : layout.inputs) {
        if (name == input->name.key() || name == input->name.plain()) {
            return {input, argument.substr(equals + 1)};
        }
        keys.push_back(input->name.key());
    }
    lang::Diagnostic diagnostic{.code = &animator::codes::badInput,
                                .message = fmt::format("the operation has no input `{}`", name)};
    if (const auto near = lang::closestSpelling(name, keys)) {
        diagnostic.suggest(fmt::format("did you mean `{}`?", *near));
    } else {
        diagnostic.suggest(keys.empty() ? "it has none" : fmt::format("its inputs are {}", fmt::join(keys, ", ")));
    }
    throw lang::Failure(std::move(diagnostic));
}

// The term may mention the state.
animator::Value evaluateInput(Session& session, checker::Specification& specification, const animator::Layout& layout,
                              const Assignment& assignment, animator::Animator& animator) {
    lang::Diagnostics diagnostics;
    const checker::Term* term = specification.readValue("--in-term " + assignment.input->name.key(), assignment.text,
                                                        assignment.input->type, layout.state, diagnostics);
    const animator::Evaluation evaluation = term != nullptr ? animator.evaluate(term) : animator::Evaluation();
    if (evaluation.gap) {
        const AnimationText text(session, specification, animator.snapshot(), nullptr);
        diagnostics.push_back(diagnosticOf(*evaluation.gap, text, term->span));
    }
    for (lang::Diagnostic& diagnostic : diagnostics) {
        // The mistake is in the call, and not in the specification.
        if (diagnostic.isError() && diagnostic.code->fault == lang::Fault::Subject) {
            diagnostic.code = &animator::codes::badInput;
        }
    }
    session.report(diagnostics);
    if (!evaluation.value) {
        throw AlreadyReported();
    }
    return evaluation.value;
}

[[noreturn]] void failMissing(const std::vector<const Variable*>& missing) {
    std::vector<std::string> names;
    std::string flags;
    for (const Variable* input : missing) {
        names.push_back(input->name.plain());
        flags += fmt::format("--in {}=VALUE ", input->name.key());
    }
    throw lang::Failure({.code = &animator::codes::missingInput,
                         .span = missing.front()->span,
                         .message = fmt::format("no value is given for {}", fmt::join(names, " and ")),
                         .help = fmt::format("add {}to the call, or \"inputs\" to the snapshot", flags)});
}

} // namespace

Options OperationInputs::options() {
    return {
        {.names = "--in",
         .target = &values_,
         .help = "An input, as JSON, as a bare word for an element or constant, or as FILE:LINE:COLUMN in source code",
         .valueName = "NAME=VALUE"},
        {.names = "--in-term", .target = &terms_, .help = "An input, as an expression in Z", .valueName = "NAME=TERM"}};
}

void OperationInputs::load(Session& session, checker::Specification& specification, const animator::Layout& layout,
                           animator::Snapshot snapshot, animator::Animator& animator,
                           const SourceSubject* source) const {
    animator::Bindings given;
    const auto give = [&](const Variable* input, animator::Value value) {
        if (animator::valueOf(given, input)) {
            throw lang::Failure(codes::usage, {}, fmt::format("the input {} is given twice", input->name.plain()));
        }
        given.push_back({input, std::move(value)});
    };
    for (const std::string& argument : values_) {
        Assignment assignment = parseAssignment("--in", argument, layout);
        if (source != nullptr) {
            assignment.text = source->resolve(assignment.input, assignment.text);
        }
        give(assignment.input, animator::readValue("--in " + assignment.input->name.key(), assignment.text,
                                                   assignment.input, layout, snapshot));
    }
    animator.load(snapshot);
    for (const std::string& argument : terms_) {
        const Assignment assignment = parseAssignment("--in-term", argument, layout);
        give(assignment.input, evaluateInput(session, specification, layout, assignment, animator));
    }
    given.insert(given.end(), snapshot.inputs.begin(), snapshot.inputs.end());
    snapshot.inputs.clear();
    std::vector<const Variable*> missing;
    for (const Variable* input : layout.inputs) {
        if (animator::Value value = animator::valueOf(given, input)) {
            snapshot.inputs.push_back({input, std::move(value)});
        } else {
            missing.push_back(input);
        }
    }
    if (!missing.empty()) {
        failMissing(missing);
    }
    if (source != nullptr) {
        source->checkNames(snapshot.inputs);
    }
    animator.setInputs(std::move(snapshot.inputs));
}

} // namespace zrule::cli
