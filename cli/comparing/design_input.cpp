#include "cli/comparing/design_input.hpp"

#include "changes/compare/mapping.hpp"
#include "checker/print/print.hpp"
#include "cli/codes.hpp"
#include "cli/comparing/schema_arguments.hpp"
#include "cli/session.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::cli {
namespace {

namespace compare = changes::compare;

const checker::Schema* requirePlainSchema(const checker::Specification& specification, const std::string& name) {
    const checker::Schema* schema = requireSchema(specification, name);
    if (!schema->formals.empty()) {
        throw lang::Failure({.code = &codes::usage,
                             .span = schema->span,
                             .message = fmt::format("`{}` is generic", name),
                             .help = "define a schema that is one instance of it, and name that"});
    }
    return schema;
}

} // namespace

Options DesignInput::options() {
    return {{"A", &first_, "The schema that has the facts of the first design"},
            {"B", &second_, "The same for the second design"},
            {"--assertions", &assertionSchemas_, "A schema whose predicates are assertions about A", "SCHEMA"},
            {"--assert", &assertions_, "One assertion about A", "PREDICATE"},
            {"--mapping", &mappingFile_, "Lines `name == term`, which give names of A their meaning in B", "FILE"},
            {"--map", &mappings_, "One such line. A name without any stands for the same name in B", "NAME==TERM"}};
}

void DesignInput::requireComplete() const {
    for (const std::string& word : {first_, second_}) {
        requireNoFile(word, "a schema", "name two schemas after the files: `zrule compare FILE... A B`");
    }
    if (assertionSchemas_.empty() && assertions_.empty()) {
        throw lang::Failure({.code = &codes::usage,
                             .message = "there is no assertion to compare the designs by",
                             .help = "give --assertions SCHEMA or --assert PREDICATE"});
    }
}

Designs DesignInput::read(Session& session, checker::Specification& specification) const {
    Designs designs{.schemas = {requirePlainSchema(specification, first_), requirePlainSchema(specification, second_)}};
    const auto [first, second] = designs.schemas;
    auto& [asserted, translated] = designs.assertions;
    for (const std::string& name : assertionSchemas_) {
        std::ranges::copy(compare::assertionsIn(specification, requirePlainSchema(specification, name), first),
                          std::back_inserter(asserted));
    }

    lang::Diagnostics diagnostics;
    for (const std::string& text : assertions_) {
        if (const checker::Term* term = specification.readPredicate("--assert", text, first->components, diagnostics)) {
            asserted.push_back({checker::print(term, specification), term});
        }
    }
    compare::Mapping mapping(specification, first, second);
    if (!mappingFile_.empty()) {
        mapping.read(session.sources().read(mappingFile_), diagnostics);
    }
    for (const std::string& line : mappings_) {
        mapping.read(session.sources().add("--map", line), diagnostics);
    }
    session.report(diagnostics);
    if (lang::hasErrors(diagnostics)) {
        throw AlreadyReported{};
    }

    for (const compare::Assertion& assertion : asserted) {
        const checker::Term* image = mapping.translate(assertion.predicate);
        translated.push_back({checker::print(image, specification), image});
    }
    return designs;
}

} // namespace zrule::cli
