#include "checker/specification.hpp"

#include "checker/elaborate/elaborator.hpp"
#include "spec-lang/diagnostics/codes.hpp"
#include "spec-lang/read/dialect_guess.hpp"
#include "spec-lang/read/reader.hpp"

namespace zrule::checker {
namespace {

std::size_t countErrors(const lang::Diagnostics& diagnostics) {
    return static_cast<std::size_t>(std::ranges::count_if(diagnostics, &lang::Diagnostic::isError));
}

// Puts the messages in the order of the text. Where a phrase broke a rule of the grammar, its type is of no interest.
void arrange(lang::Diagnostics& diagnostics, std::size_t syntaxCount, const lang::Document& document) {
    std::vector<lang::Span> malformed;
    for (const lang::Diagnostic& diagnostic : std::span(diagnostics).first(syntaxCount)) {
        malformed.push_back(diagnostic.span);
    }
    std::ranges::sort(malformed);
    const auto followsFromSyntax = [&](const lang::Diagnostic& diagnostic) {
        const auto after = std::ranges::upper_bound(malformed, diagnostic.span.begin, {}, &lang::Span::begin);
        return after != malformed.begin() && std::prev(after)->contains(diagnostic.span) &&
               diagnostic.code->id.starts_with("not-a");
    };
    diagnostics.erase(std::remove_if(diagnostics.begin() + static_cast<std::ptrdiff_t>(syntaxCount), diagnostics.end(),
                                     followsFromSyntax),
                      diagnostics.end());

    // Fuzz's grammar needs a schema's name where the checker can say better what is wrong with it.
    std::vector<lang::Span> explained;
    for (const lang::Diagnostic& diagnostic : std::span(diagnostics).subspan(syntaxCount)) {
        explained.push_back(diagnostic.span);
    }
    std::ranges::sort(explained);
    std::erase_if(diagnostics, [&](const lang::Diagnostic& diagnostic) {
        return diagnostic.code == &lang::codes::notYetASchema && std::ranges::binary_search(explained, diagnostic.span);
    });

    // Files are listed in the order in which their reading ended, so a parent comes before its child.
    const auto fileOf = [&](lang::Span span) {
        return std::ranges::find_if(document.files,
                                    [&](const lang::DocumentFile& file) { return file.source->span().contains(span); });
    };
    std::ranges::stable_sort(
        diagnostics, {}, [&](const lang::Diagnostic& each) { return std::pair(fileOf(each.span), each.span.begin); });
}

} // namespace

// One reading of the files, in one dialect.
struct Specification::State {
    enum class Reading : std::uint8_t { Either, Predicate, Expression };

    State(lang::SourceSet& sourceSet, const std::vector<const lang::Source*>& files, const CheckOptions& given,
          lang::Dialect dialect)
        : sources(sourceSet), options(given), reader(sources, document,
                                                     {.latexDialect = dialect,
                                                      .followIncludes = !given.dialect,
                                                      .includePaths = given.includePaths,
                                                      .prelude = given.prelude},
                                                     diagnostics) {
        if (!files.empty() && lang::markupOf(*files.front()) == lang::Markup::Latex) {
            notation = lang::Notation::Latex;
        }
        for (const lang::Source* file : files) {
            reader.read(*file);
        }
        const std::size_t syntaxCount = diagnostics.size();
        isWellFormed = !lang::hasErrors(diagnostics);
        checker.emplace(document, sources, options);
        if (options.buildCore) {
            elaborator.emplace(document, *checker, builder, definitions);
        }
        if (!options.syntaxOnly) {
            checker->checkAll(diagnostics,
                              [&](const lang::Paragraph& paragraph, std::span<const Global* const> globals) {
                                  if (elaborator) {
                                      elaborator->addParagraph(paragraph, globals);
                                  }
                              });
        }
        arrange(diagnostics, syntaxCount, document);
        if (lang::hasErrors(diagnostics)) {
            diagnostics.insert(diagnostics.begin(), reader.missingIncludes().begin(), reader.missingIncludes().end());
        }
    }

    const Term* read(std::string label, std::string text, Reading reading, const Type* wanted, Variables scope,
                     lang::Diagnostics& reported) {
        lang::Diagnostics found;
        const lang::Source& source = sources.add(std::move(label), std::move(text));
        const lang::Paragraph paragraph{.dialect = reader.termDialect(notation),
                                        .notation = notation,
                                        .section = static_cast<std::uint32_t>(document.sections.size() - 1),
                                        .span = source.span(),
                                        .body = reader.readTerm(source, notation, found)};
        const Term* term = paragraph.body == nullptr ? nullptr : check(paragraph, reading, wanted, scope, found);
        reported.insert(reported.end(), found.begin(), found.end());
        return term;
    }

    const Term* check(const lang::Paragraph& paragraph, Reading reading, const Type* wanted, Variables scope,
                      lang::Diagnostics& found) {
        std::vector<Component> components;
        for (const Variable* variable : scope) {
            components.push_back(
                {document.names.intern(variable->name), elaborator->typeTerm(variable->type), variable->span});
        }
        checker->enterAllSections();
        const Environment::Scope inner(checker->environment(), {components});
        const lang::Term& body = *paragraph.body;
        const bool isQuantified =
            body.kind == lang::Kind::Forall || body.kind == lang::Kind::Exists || body.kind == lang::Kind::ExistsOne;
        const bool isPredicate = reading == Reading::Predicate ||
                                 (reading == Reading::Either && (isQuantified || lang::isPlainlyPredicate(body)));
        Inference& inference = checker->inference();
        const auto checkBody = [&] {
            if (isPredicate) {
                inference.checkPredicate(body);
            } else if (wanted != nullptr) {
                inference.checkAgainst(body, elaborator->typeTerm(wanted), "this value has the wrong type");
            } else {
                inference.checkExpression(body);
            }
        };
        // Asked for `\{\}` or its size, a user does not care what it is a set of. In a claim, that can matter.
        inference.solve(paragraph, found, checkBody,
                        reading == Reading::Predicate ? nullptr
                                                      : checker->types().given(checker->globals().integers()));
        return lang::hasErrors(found) ? nullptr : elaborator->loneTerm(paragraph, isPredicate, {components}, scope);
    }

    lang::SourceSet& sources;
    CheckOptions options;
    lang::Notation notation = lang::Notation::Text;
    bool isWellFormed = false;
    lang::Diagnostics diagnostics;
    lang::Document document;
    lang::Reader reader;
    Builder builder;
    Definitions definitions;
    std::optional<DocumentChecker> checker;
    std::optional<Elaborator> elaborator;
};

Specification::Specification(lang::SourceSet& sources, const std::vector<const lang::Source*>& files,
                             const CheckOptions& options, lang::Diagnostics& diagnostics) {
    // Where no dialect accepts the files, the one that finds the fewest faults is likely the author's.
    for (const lang::Dialect dialect : options.dialect ? std::vector{*options.dialect} : lang::likelyDialects(files)) {
        auto attempt = std::make_unique<State>(sources, files, options, dialect);
        const bool usesOtherMarkup =
            std::ranges::count(attempt->diagnostics, &lang::codes::notStandard, &lang::Diagnostic::code) > 0;
        if (state_ == nullptr ||
            (!usesOtherMarkup && countErrors(attempt->diagnostics) < countErrors(state_->diagnostics))) {
            state_ = std::move(attempt);
        }
        const bool readLatex =
            std::ranges::count(state_->document.files, lang::Markup::Latex, &lang::DocumentFile::markup) > 0;
        if (!lang::hasErrors(state_->diagnostics) || !readLatex) {
            break;
        }
    }
    diagnostics.insert(diagnostics.end(), state_->diagnostics.begin(), state_->diagnostics.end());
}

Specification::~Specification() = default;

const Definitions& Specification::definitions() const {
    return state_->definitions;
}

const lang::SourceSet& Specification::sources() const {
    return state_->sources;
}

Builder& Specification::builder() {
    return state_->builder;
}

lang::Notation Specification::notation() const {
    return state_->notation;
}

bool Specification::isWellFormed() const {
    return state_->isWellFormed;
}

const lang::Document& Specification::document() const {
    return state_->document;
}

const Schema* Specification::findSchema(std::string_view name) const {
    const std::vector<const Schema*>& schemas = state_->definitions.schemas;
    const auto found = std::find_if(schemas.rbegin(), schemas.rend(), [&](const Schema* schema) {
        return schema->name.plain() == name || schema->name.spelling(lang::Notation::Latex) == name;
    });
    return found == schemas.rend() ? nullptr : *found;
}

const Term* Specification::readTerm(std::string label, std::string text, Variables scope,
                                    lang::Diagnostics& diagnostics) {
    return state_->read(std::move(label), std::move(text), State::Reading::Either, nullptr, scope, diagnostics);
}

const Term* Specification::readValue(std::string label, std::string text, const Type* wanted, Variables scope,
                                     lang::Diagnostics& diagnostics) {
    return state_->read(std::move(label), std::move(text), State::Reading::Expression, wanted, scope, diagnostics);
}

const Term* Specification::readPredicate(std::string label, std::string text, Variables scope,
                                         lang::Diagnostics& diagnostics) {
    return state_->read(std::move(label), std::move(text), State::Reading::Predicate, nullptr, scope, diagnostics);
}

const std::string& Specification::typeListing() const {
    return state_->checker->globals().listing()->text();
}

} // namespace zrule::checker
