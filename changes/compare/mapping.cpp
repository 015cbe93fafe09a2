#include "changes/compare/mapping.hpp"

#include "changes/compare/codes.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"
#include "checker/print/print.hpp"
#include "proofs/refinement/comparison.hpp"
#include "spec-lang/diagnostics/suggestion.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::changes::compare {
namespace {

using checker::Term;
using checker::Variable;
using lang::Span;
using proofs::refinement::named;

Span partOf(Span whole, std::size_t from, std::size_t to) {
    return {whole.begin + static_cast<std::uint32_t>(from), whole.begin + static_cast<std::uint32_t>(to)};
}

Span trimmed(const lang::SourceSet& sources, Span span) {
    const std::string_view text = sources.text(span);
    const std::size_t first = text.find_first_not_of(" \t");
    return first == std::string_view::npos ? partOf(span, 0, 0) : partOf(span, first, text.find_last_not_of(" \t") + 1);
}

} // namespace

void Mapping::read(const lang::Source& source, lang::Diagnostics& diagnostics) {
    for (std::size_t start = 0; start < source.text.size();) {
        const std::size_t end = std::min(source.text.find('\n', start), source.text.size());
        const Span line = trimmed(specification_.sources(), partOf(source.span(), start, end));
        const std::string_view text = specification_.sources().text(line);
        start = end + 1;
        if (text.empty() || text.starts_with("--") || text.starts_with('%')) {
            continue;
        }
        try {
            readLine(line, diagnostics);
        } catch (const lang::Failure& failure) {
            diagnostics.push_back(failure.diagnostic());
        }
    }
}

void Mapping::readLine(Span line, lang::Diagnostics& diagnostics) {
    const lang::SourceSet& sources = specification_.sources();
    const std::string_view text = sources.text(line);
    const std::size_t sign = text.find('=');
    const std::size_t afterSign = text.find_first_not_of("= \t", sign);
    if (sign == 0 || afterSign == std::string_view::npos) {
        throw lang::Failure(codes::badMapping, line, "expected `name == term`");
    }
    const Span name = trimmed(sources, partOf(line, 0, sign));
    const Variable* component = componentAt(name);
    if (const Entry* earlier = entryFor(component->name)) {
        throw lang::Failure({.code = &codes::badMapping,
                             .span = name,
                             .message = fmt::format("`{}` is mapped twice", component->name.plain()),
                             .notes = {{earlier->span, "it is first mapped here"}}});
    }

    // The checker reads the term as a text of its own, which comes after all earlier ones. Its messages are moved back
    // to where the author wrote it.
    const Span written = partOf(line, afterSign, text.size());
    const std::string label = sources.sourceOf(line).name;
    lang::Diagnostics found;
    const Term* image =
        specification_.readValue(label, std::string(sources.text(written)), component->type, to_->components, found);
    const auto moveBack = [&](Span& span) {
        if (span.begin > line.end && sources.sourceOf(span).name == label) {
            const std::uint32_t start = sources.sourceOf(span).start;
            span = partOf(written, span.begin - start, span.end - start);
        }
    };
    for (lang::Diagnostic& diagnostic : found) {
        moveBack(diagnostic.span);
        for (lang::Diagnostic::Note& note : diagnostic.notes) {
            moveBack(note.span);
        }
        if (diagnostic.help.empty()) {
            diagnostic.help = fmt::format("`{}` of `{}` needs a term of its own type, on the components of `{}`",
                                          component->name.plain(), from_->name.plain(), to_->name.plain());
        }
        diagnostics.push_back(std::move(diagnostic));
    }
    if (image != nullptr) {
        entries_.push_back({component, image, line});
    }
}

const Variable* Mapping::componentAt(Span name) const {
    const std::string_view text = specification_.sources().text(name);
    std::vector<std::string> known;
    for (const Variable* component : from_->components) {
        if (component->name.plain() == text || component->name.spelling(specification_.notation()) == text) {
            return component;
        }
        known.push_back(component->name.plain());
    }
    const auto closest = lang::closestSpelling(text, known);
    throw lang::Failure(
        {.code = &codes::badMapping,
         .span = name,
         .message = fmt::format("the first design, `{}`, has no component `{}`", from_->name.plain(), text),
         .help = closest ? fmt::format("did you mean `{}`?", *closest) : ""});
}

const Mapping::Entry* Mapping::entryFor(checker::Identifier name) const {
    const auto entry = std::ranges::find_if(entries_, [&](const Entry& each) { return each.component->name == name; });
    return entry == entries_.end() ? nullptr : &*entry;
}

const Term* Mapping::primed(const Entry& entry, const Variable* component) const {
    const std::vector<const Variable*> used = checker::freeVariables(entry.image);
    std::vector<const Term*> after;
    for (const Variable* variable : used) {
        const std::string decoration = std::string(variable->name.decoration) + "'";
        const Variable* counterpart = named(to_->components, {variable->name.word, decoration});
        if (counterpart == nullptr || counterpart->type != variable->type) {
            throw lang::Failure(
                {.code = &codes::badMapping,
                 .span = entry.span,
                 .message = fmt::format("this does not carry over to `{}`, since `{}` has no `{}'`",
                                        component->name.plain(), to_->name.plain(), variable->name.plain()),
                 .help = fmt::format("map `{}` too", component->name.plain())});
        }
        after.push_back(specification_.builder().reference(counterpart));
    }
    return checker::substitute(specification_.builder(), entry.image, used, after);
}

const Term* Mapping::imageOf(const Variable* component, Span use) const {
    const checker::Identifier name = component->name;
    if (const Entry* entry = entryFor(name)) {
        return entry->image;
    }
    if (name.endsIn('\'')) {
        const Entry* before = entryFor({name.word, name.decoration.substr(0, name.decoration.size() - 1)});
        if (before != nullptr && before->component->type == component->type) {
            return primed(*before, component);
        }
    }
    const Variable* namesake = named(to_->components, name);
    if (namesake != nullptr && namesake->type == component->type) {
        return specification_.builder().reference(namesake);
    }
    lang::Diagnostic fault{.code = &codes::badMapping,
                           .span = use,
                           .message =
                               fmt::format("`{}` is not mapped, and {} in the second design, `{}`", name.plain(),
                                           namesake == nullptr ? "is not" : "has another type", to_->name.plain()),
                           .help = fmt::format("give its meaning there, as in --map \"{} == TERM\"", name.plain())};
    if (namesake != nullptr) {
        fault.with("first", checker::print(component->type, specification_.notation()))
            .with("second", checker::print(namesake->type, specification_.notation()));
    }
    throw lang::Failure(std::move(fault));
}

const Term* Mapping::translate(const Term* predicate) const {
    const std::vector<const Variable*> used = checker::freeVariables(predicate);
    std::vector<const Term*> images;
    std::ranges::transform(used, std::back_inserter(images),
                           [&](const Variable* component) { return imageOf(component, predicate->span); });
    return checker::substitute(specification_.builder(), predicate, used, images);
}

} // namespace zrule::changes::compare
