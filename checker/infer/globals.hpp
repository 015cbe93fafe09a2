#pragma once

#include "checker/check_options.hpp"
#include "checker/infer/environment.hpp"
#include "checker/infer/type_text.hpp"
#include "spec-lang/diagnostics/diagnostic.hpp"

#include <optional>

namespace zrule::checker {

// Thrown, where use before definition is allowed, to have a later paragraph checked first.
struct NeedsParagraph {
    std::size_t index;
};

enum class Progress : std::uint8_t { Waiting, Begun, Done };

// The global names of a document: defining them, finding them, and knowing which paragraph will define one.
class Globals {
public:
    Globals(lang::Document& document, const CheckOptions& options, TypeStore& types, Environment& environment);

    // Reports a name that is defined already. The signature is copied.
    Global& define(Global global, const lang::Paragraph& paragraph, lang::Diagnostics& diagnostics);

    // A global, or a schema with further strokes, or an implicit \Delta or \Xi schema. May throw NeedsParagraph.
    Global* find(lang::Name name, const lang::Paragraph& user, lang::Diagnostics& diagnostics);

    // The paragraph of the document that defines the name, or a schema from which it comes; the first, if several do.
    std::optional<std::size_t> definerOf(lang::Name name);

    // The S of `\Delta S` or `\Xi S`.
    std::optional<lang::Name> schemaUnderGreek(lang::Name name);

    Progress& progress(std::size_t paragraph) { return progress_[paragraph]; }

    // The toolkit's names that the checker itself needs. Each is null until the toolkit has defined it.
    [[nodiscard]] const Global* integers() const { return environment_.findInToolkit(integers_); }

    [[nodiscard]] const Global* naturals() const { return environment_.findInToolkit(naturals_); }

    [[nodiscard]] const Global* partialFunctions() const { return environment_.findInToolkit(partialFunctions_); }

    [[nodiscard]] const Global* relations() const { return environment_.findInToolkit(relations_); }

    [[nodiscard]] const Global* sequences() const { return environment_.findInToolkit(sequences_); }

    [[nodiscard]] const Global* bags() const { return environment_.findInToolkit(bags_); }

    // An abbreviation with its actuals, or what it stands for where abbreviations are off.
    const TypeTerm* abbreviate(const Global* abbreviation, std::initializer_list<const TypeTerm*> actuals);

    TypeListing* listing() { return listing_ ? &*listing_ : nullptr; }

private:
    Global* findExactly(lang::Name name);
    Global* imply(lang::Name name, const lang::Paragraph& user, lang::Diagnostics& diagnostics);
    std::optional<std::size_t> exactDefinerOf(lang::Name name);

    lang::Document& document_;
    const CheckOptions& options_;
    TypeStore& types_;
    Environment& environment_;
    lang::Arena signatures_;
    std::optional<TypeListing> listing_;
    std::vector<Progress> progress_;
    std::optional<lang::NameMap<std::size_t>> definers_; // 1 more than the paragraph's index
    lang::Name integers_;
    lang::Name naturals_;
    lang::Name partialFunctions_;
    lang::Name relations_;
    lang::Name sequences_;
    lang::Name bags_;
};

// The names that a paragraph defines, as far as its syntax shows.
std::vector<const lang::Term*> definedNames(const lang::Paragraph& paragraph);

} // namespace zrule::checker
