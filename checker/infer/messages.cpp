// The wording of type errors.

#include "checker/codes.hpp"
#include "checker/infer/inference.hpp"
#include "spec-lang/diagnostics/suggestion.hpp"

#include <fmt/core.h>

namespace zrule::checker {

std::string Inference::spell(lang::Name name) const {
    return names_[name].spelling(paragraph_->notation);
}

std::string_view Inference::symbol(std::string_view latex) const {
    return lang::spellSymbol(latex, paragraph_->notation);
}

std::string Inference::describe(const TypeTerm* type) {
    return describeType(unifier_.resolve(type), names_, paragraph_->notation, paragraph_->formals);
}

lang::Diagnostic& Inference::error(const lang::Code& code, lang::Span span, std::string message) {
    unifier_.noteError();
    return report(*diagnostics_, code, span, std::move(message));
}

lang::Diagnostic& Inference::mismatch(const lang::Term& term, std::string message, const TypeTerm* found,
                                      const TypeTerm* wanted) {
    lang::Diagnostic& diagnostic = error(codes::typeMismatch, term.span, std::move(message))
                                       .with("found", describe(found))
                                       .with("wanted", describe(wanted));
    noteDeclaration(diagnostic, term);
    return diagnostic;
}

void Inference::noteDeclaration(lang::Diagnostic& diagnostic, const lang::Term& term) {
    if (term.kind != lang::Kind::Name && term.kind != lang::Kind::Operation) {
        return;
    }
    const Component* local = environment_.findLocal(term.name);
    const Global* global = environment_.findGlobal(term.name);
    const lang::Span span = local != nullptr                          ? local->span
                            : global != nullptr && !global->isToolkit ? global->span
                                                                      : lang::Span{};
    if (span.isKnown() && std::ranges::count(diagnostic.notes, span, &lang::Diagnostic::Note::span) == 0) {
        diagnostic.note(span, fmt::format("`{}` is declared here", spell(term.name)));
    }
}

std::string Inference::suggestName(lang::Name name, std::span<const lang::Name> known) {
    // The same word with other strokes is likelier than any misspelling, and is too short a change to measure.
    const auto namesake =
        std::ranges::find(known, names_.base(name), [&](lang::Name each) { return names_.base(each); });
    if (namesake != known.end()) {
        return fmt::format("did you mean `{}`?", spell(*namesake));
    }
    std::vector<std::string> spellings;
    spellings.reserve(known.size());
    for (const lang::Name each : known) {
        // A text spelling is costly to find, and for an author's own word it is the plain one.
        const bool isOwnWord = paragraph_->notation != lang::Notation::Latex && !names_[each].word.starts_with('\\');
        spellings.push_back(isOwnWord ? names_[each].plain() : spell(each));
    }
    const auto closest = lang::closestSpelling(spell(name), spellings);
    return closest ? fmt::format("did you mean `{}`?", *closest) : std::string();
}

void Inference::reportMisplaced(lang::Name name, const lang::Term& use, std::size_t definer) {
    const lang::Paragraph& paragraph = document_.paragraphs[definer];
    const std::vector<const lang::Term*> defined = definedNames(paragraph);
    const auto exact = std::ranges::find(defined, name, &lang::Term::name);
    const lang::Span definition = (exact == defined.end() ? defined.front() : *exact)->span;
    switch (globals_.progress(definer)) {
    case Progress::Begun:
        error(codes::cyclicDefinition, use.span, fmt::format("`{}` is used within its own definition", spell(name)))
            .note(definition, "it is defined here");
        break;
    case Progress::Waiting:
        error(codes::usedBeforeDefinition, use.span, fmt::format("`{}` is used before its definition", spell(name)))
            .note(definition, "it is defined here")
            .suggest("move the definition up, or allow any order with -d");
        break;
    case Progress::Done:
        error(codes::undeclared, use.span, fmt::format("`{}` is not declared in this section", spell(name)))
            .note(definition, "it is defined here, in a section that is no ancestor");
        break;
    }
}

void Inference::reportUndeclared(lang::Name name, const lang::Term& use) {
    unifier_.noteError();
    const lang::Name plain = globals_.schemaUnderGreek(name).value_or(name);
    if (environment_.isPartial() || document_.mayBeDeclared.at(names_.base(plain)) != 0 ||
        std::ranges::find(reportedMissing_, name) != reportedMissing_.end()) {
        return;
    }
    reportedMissing_.push_back(name);
    const bool isWritten = use.name == name;
    if (const auto definer = isWritten ? globals_.definerOf(name) : std::nullopt) {
        reportMisplaced(name, use, *definer);
        return;
    }
    lang::Diagnostic& diagnostic =
        error(codes::undeclared, use.span,
              isWritten ? fmt::format("`{}` is not declared", spell(plain))
                        : fmt::format("this needs `{}`, which is not declared", spell(name)));
    if (const Global* hidden = environment_.findInToolkit(name); hidden != nullptr && options_.prelude == nullptr) {
        diagnostic.suggest(isSpivey() ? "it is in ISO Z's toolkit, but not in Spivey's"
                                      : fmt::format("it is in section `{}`, which is no ancestor",
                                                    document_.sections[hidden->section].name));
    } else if (names_[name].endsIn('\'') && environment_.findLocal(names_.withoutLastStroke(name)) != nullptr) {
        diagnostic.suggest(fmt::format("an operation gets the after-state by including `{}` or `{}` of the state",
                                       symbol("\\Delta"), symbol("\\Xi")));
    } else if (suggestionsLeft_ > 0) {
        --suggestionsLeft_;
        diagnostic.suggest(suggestName(plain, environment_.namesInScope()));
    }
}

void Inference::reportNoComponent(lang::Name name, const lang::Term& where, std::span<const lang::Name> known,
                                  std::string_view owner) {
    error(codes::noSuchComponent, where.span, fmt::format("this {} has no component `{}`", owner, spell(name)))
        .suggest(suggestName(name, known));
}

void Inference::reportConflict(const Component& first, const Component& second, const lang::Term& where) {
    const bool secondIsHere = where.span.contains(second.span);
    lang::Diagnostic& diagnostic = error(codes::conflictingTypes, secondIsHere ? second.span : where.span,
                                         fmt::format("`{}` is declared with two types", spell(first.name)))
                                       .with("found", describe(second.type))
                                       .with("wanted", describe(first.type))
                                       .note(first.span, "the first declaration");
    if (!secondIsHere) {
        diagnostic.note(second.span, "the second declaration");
    }
}

// Phrases that share an unknown are one fault, and nothing tells which they are, so a paragraph gets one message.
void Inference::reportUndetermined() {
    const std::vector<const lang::Term*> phrases = unifier_.undetermined();
    if (phrases.empty()) {
        return;
    }
    const lang::Term& phrase = **std::ranges::min_element(phrases, {}, &lang::Term::span);
    error(codes::undeterminedType, phrase.span, "nothing here settles the type of this phrase")
        .suggest(fmt::format("give its generic parameters, as in `{}[X]`",
                             phrase.kind == lang::Kind::Name ? spell(phrase.name) : std::string(symbol("\\emptyset"))));
}

} // namespace zrule::checker
