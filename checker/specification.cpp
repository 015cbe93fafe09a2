#include "checker/specification.hpp"

#include "checker/checking.hpp"
#include "checker/elaborate/elaborator.hpp"

namespace zrule::checker {

struct Specification::State : Checking {
    enum class Reading : std::uint8_t { Either, Predicate, Expression };

    State(lang::SourceSet& sourceSet, const std::vector<const lang::Source*>& files, const CheckOptions& given,
          lang::Dialect dialect)
        : Checking(sourceSet, files, given, dialect) {
        if (!files.empty() && lang::markupOf(*files.front()) == lang::Markup::Latex) {
            notation = lang::Notation::Latex;
        }
        if (options.buildCore) {
            elaborator.emplace(document, *checker, builder, definitions);
        }
        MentionLog log;
        checker->inference().keepLog(options.listMentions ? &log : nullptr);
        checkTypes([&](const lang::Paragraph& paragraph, std::span<const Global* const> globals) {
            if (elaborator) {
                elaborator->addParagraph(paragraph, globals);
            }
        });
        checker->inference().keepLog(nullptr);
        mentions = mentionsIn(log, document, sources);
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

    lang::Notation notation = lang::Notation::Text;
    Builder builder;
    Definitions definitions;
    std::optional<Elaborator> elaborator;
    std::vector<Mention> mentions;
};

Specification::Specification(lang::SourceSet& sources, const std::vector<const lang::Source*>& files,
                             const CheckOptions& options, lang::Diagnostics& diagnostics) {
    std::vector<std::unique_ptr<State>> attempts;
    const std::size_t best = tryDialects(files, options, [&](lang::Dialect dialect) -> const Checking& {
        return *attempts.emplace_back(std::make_unique<State>(sources, files, options, dialect));
    });
    state_ = std::move(attempts[best]);
    diagnostics.insert(diagnostics.end(), state_->diagnostics.begin(), state_->diagnostics.end());
}

Specification::~Specification() = default;

const Definitions& Specification::definitions() const {
    return state_->definitions;
}

const lang::SourceSet& Specification::sources() const {
    return state_->sources;
}

const std::vector<Mention>& Specification::mentions() const {
    return state_->mentions;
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
