#include "cli/comparing/comparison_input.hpp"

#include "checker/codes.hpp"
#include "cli/codes.hpp"
#include "cli/comparing/schema_arguments.hpp"
#include "cli/session.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::cli {
namespace {

namespace refinement = proofs::refinement;

bool isOneWord(const std::string& text) {
    return text.find_first_of(" ()[]") == std::string::npos;
}

// As a term, a schema expression is the set of its bindings. It is named by its own text.
checker::Operation readOperation(Session& session, checker::Specification& specification, const std::string& label,
                                 const std::string& text) {
    if (isOneWord(text) || specification.findSchema(text) != nullptr) {
        return checker::findOperation(specification, text);
    }
    lang::Diagnostics diagnostics;
    const checker::Term* set = specification.readTerm(label, "(" + text + ")", {}, diagnostics);
    session.report(diagnostics);
    if (set == nullptr) {
        throw AlreadyReported{};
    }
    const auto isOwnField = [&](const checker::Variable* component) {
        const auto fields = set->body()->type->fields;
        const auto field = std::ranges::find(fields, component->name);
        return field != fields.end() &&
               set->body()->operand(static_cast<std::size_t>(field - fields.begin()))->variable == component;
    };
    if (set->op != checker::Op::Comprehension || set->body()->op != checker::Op::Binding ||
        set->bound.size() != set->body()->operands.size() || !std::ranges::all_of(set->bound, isOwnField)) {
        throw lang::Failure(checker::codes::unknownOperation, set->span, "this is not a schema expression");
    }
    lang::Arena& arena = specification.builder().arena();
    const checker::Schema* schema = arena.make(checker::Schema{.name = {arena.keep("(" + text + ")")},
                                                               .span = set->span,
                                                               .components = set->bound,
                                                               .predicate = set->constraint()});
    if (std::optional<checker::Operation> operation = checker::asOperation(specification.builder(), schema)) {
        return std::move(*operation);
    }
    throw lang::Failure(checker::codes::unknownOperation, set->span,
                        "this is not an operation: it has no pair of components x and x'");
}

} // namespace

Options ComparisonInput::options() {
    return {{"A", &first_, "An operation, by its name or as a schema expression"},
            {"B", &second_, "The operation to compare with it"},
            {"--retrieve", &retrieve_, "The schema that relates the two states, if they differ", "SCHEMA"},
            {"--init", &initialisations_, "A schema of initial states, if not Init...; give A's, then B's", "SCHEMA"},
            {"--no-init", &skipsInitialisation_, "With --retrieve, leave out the initial states"}};
}

void ComparisonInput::requireBoth() const {
    for (const std::string& word : {first_, second_}) {
        requireNoFile(word, "an operation", "name two operations after the files: `zrule equiv FILE... A B`");
    }
}

refinement::Comparison ComparisonInput::read(Session& session, checker::Specification& specification) const {
    refinement::Comparison comparison{.first = {readOperation(session, specification, "A", first_)},
                                      .second = {readOperation(session, specification, "B", second_)}};
    if (!retrieve_.empty()) {
        comparison.retrieve = requireSchema(specification, retrieve_, "--retrieve: ");
    }
    refinement::requireComparable(comparison);
    if (!initialisations_.empty() && (initialisations_.size() != 2 || skipsInitialisation_)) {
        throw lang::Failure(codes::usage, {},
                            skipsInitialisation_ ? "--init cannot go with --no-init"
                                                 : "--init is needed twice: for A's state, and then for B's");
    }
    if (!initialisations_.empty() || (comparison.retrieve != nullptr && !skipsInitialisation_)) {
        addInitialStates(specification, comparison);
    }
    return comparison;
}

void ComparisonInput::addInitialStates(checker::Specification& specification,
                                       refinement::Comparison& comparison) const {
    for (refinement::Side* side : {&comparison.first, &comparison.second}) {
        const checker::Schema* named =
            initialisations_.empty()
                ? nullptr
                : requireSchema(specification, initialisations_[side == &comparison.first ? 0 : 1], "--init: ");
        side->initial = refinement::findInitialStates(specification, side->operation, named);
        if (side->initial) {
            continue;
        }
        throw lang::Failure(
            {.code = &codes::usage,
             .span = named != nullptr ? named->span : side->operation.schema->span,
             .message = named != nullptr ? fmt::format("--init: `{}` does not have the whole state of `{}`",
                                                       named->name.plain(), side->name())
                                         : fmt::format("no schema gives the initial state of `{}`", side->name()),
             .help =
                 "give --init twice, for A's state and then for B's, or leave the initial states out with --no-init"});
    }
}

} // namespace zrule::cli
