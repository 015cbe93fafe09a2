#pragma once

#include "checker/infer/inference.hpp"

namespace zrule::checker {

// Checks the paragraphs of a document, and defines the globals of each.
class DocumentChecker {
public:
    // Called after each paragraph, while no error has been found, with the globals that it defined.
    using Listener = std::function<void(const lang::Paragraph&, std::span<const Global* const>)>;

    DocumentChecker(lang::Document& document, const lang::SourceSet& sources, const CheckOptions& options);

    void checkAll(lang::Diagnostics& diagnostics, const Listener& listener);

    // Lets further phrases see the names of all sections.
    void enterAllSections();

    TypeStore& types() { return types_; }

    Environment& environment() { return environment_; }

    Globals& globals() { return globals_; }

    Inference& inference() { return inference_; }

private:
    void enter(const lang::Paragraph& paragraph);
    void check(const lang::Paragraph& paragraph);
    Global& define(const lang::Paragraph& paragraph, Global global);
    void checkSectionHeader(const lang::Paragraph& paragraph);
    void checkFreeTypes(const lang::Paragraph& paragraph);
    const Global& declareFreeType(const lang::Paragraph& paragraph, const lang::Term& name);
    void checkAbbreviation(const lang::Paragraph& paragraph);
    void checkSchema(const lang::Paragraph& paragraph);
    void checkAxioms(const lang::Paragraph& paragraph);
    void checkClaim(const lang::Paragraph& paragraph);
    void checkAttribute(const lang::Paragraph& paragraph);
    void checkRequirement(const lang::Paragraph& paragraph);
    void noteSubject(const lang::Paragraph& paragraph);
    void noteOperator(const lang::Paragraph& paragraph);
    Global constantNamed(const lang::Paragraph& paragraph, lang::Name name, lang::Span span, const TypeTerm* type);

    lang::Document& document_;
    const CheckOptions& options_;
    TypeStore types_;
    Environment environment_;
    Globals globals_;
    Inference inference_;
    lang::Diagnostics* diagnostics_ = nullptr;
    std::optional<std::pair<std::uint32_t, lang::Dialect>> entered_;
    lang::NameMap<const lang::Operator*> operators_;
    std::vector<const Global*> defined_; // by the paragraph in hand
};

} // namespace zrule::checker
