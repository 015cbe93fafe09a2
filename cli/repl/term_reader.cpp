#include "cli/repl/term_reader.hpp"

#include "checker/codes.hpp"
#include "cli/session.hpp"

#include <algorithm>

namespace zrule::cli {
namespace {

bool bindElement(checker::Specification& specification, const animator::Elements& elements, std::string name,
                 animator::Bindings& scope) {
    // The phrase has its markup, and any parentheses around the name.
    std::erase_if(name, [](char character) { return std::string_view("\\() ~").find(character) != std::string::npos; });
    if (std::ranges::any_of(scope, [&](const auto& binding) { return binding.variable->name.plain() == name; })) {
        return false;
    }
    animator::Bindings found;
    for (const checker::GivenSet* set : specification.definitions().givenSets) {
        for (std::uint32_t number = 0; number < elements.count(set); ++number) {
            if (const animator::Value element = animator::Value::element(number); elements.name(set, element) == name) {
                found.push_back({specification.builder().variable({.word = name}, set->type), element});
            }
        }
    }
    if (found.size() == 1) {
        scope.push_back(found.front());
    }
    return found.size() == 1;
}

} // namespace

BoundTerm readBoundTerm(Session& session, checker::Specification& specification, const Line& line,
                        animator::Bindings scope, const animator::Elements& elements, bool isPredicate) {
    lang::SourceSet& sources = session.sources();
    // In a script, the text gets a line before it, after which it can be renumbered to its own place.
    const bool isInScript = !line.place.file.empty();
    const std::string label = "<term>";
    const std::string text = isInScript ? "\n" + std::string(line.place.column - 1, ' ') + line.rest : line.rest;
    const auto isOwn = [&](lang::Span span) { return span.isKnown() && sources.sourceOf(span).name == label; };
    const auto relocate = [&](lang::Span span) {
        if (isInScript && isOwn(span)) {
            const std::uint32_t start = sources.sourceOf(span).start;
            sources.renumberAfter({start, start}, line.place.line, line.place.file);
        }
    };
    while (true) {
        std::vector<const checker::Variable*> variables;
        std::ranges::transform(scope, std::back_inserter(variables), &animator::Binding::variable);
        lang::Diagnostics diagnostics;
        const checker::Term* term = isPredicate ? specification.readPredicate(label, text, variables, diagnostics)
                                                : specification.readTerm(label, text, variables, diagnostics);
        bool hasGrown = false;
        for (const lang::Diagnostic& diagnostic : diagnostics) {
            relocate(diagnostic.span);
            if (diagnostic.code == &checker::codes::undeclared &&
                bindElement(specification, elements, sources.phrase(diagnostic.span), scope)) {
                hasGrown = true;
            }
        }
        if (hasGrown) {
            continue;
        }
        session.report(diagnostics);
        if (term == nullptr) {
            throw AlreadyReported();
        }
        relocate(term->span);
        return {term, std::move(scope)};
    }
}

} // namespace zrule::cli
