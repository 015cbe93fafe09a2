#pragma once

#include "checker/core/builder.hpp"
#include "checker/core/toolkit_operators.hpp"
#include "checker/infer/document_checker.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

namespace zrule::checker {

// Turns a paragraph that has just been checked into the typed core. Its parts are in paragraphs.cpp, terms.cpp,
// references.cpp and schemas.cpp.
class Elaborator {
public:
    Elaborator(lang::Document& document, DocumentChecker& checker, Builder& builder, Definitions& definitions);

    void addParagraph(const lang::Paragraph& paragraph, std::span<const Global* const> globals);

    // The body of a paragraph that stands for a lone term, with `variables` for the names of `scope`.
    const Term* loneTerm(const lang::Paragraph& paragraph, bool isPredicate, const Signature& scope,
                         Variables variables);

    // A core type as inference sees it.
    const TypeTerm* typeTerm(const Type* type);

private:
    // What a global became.
    struct Entity {
        GivenSet* given = nullptr;
        const Branch* branch = nullptr;
        const Constant* constant = nullptr;
        const Schema* schema = nullptr;
        const ToolkitOperator* toolkit = nullptr;
        Variables formals;             // of a toolkit name
        const Term* meaning = nullptr; // of a toolkit name: the set in its declaration, or else its definition
    };

    // A term for each component of a schema, by the id of its name.
    using Values = boost::unordered_flat_map<std::uint32_t, const Term*>;

    struct Bound {
        std::vector<const Variable*> variables;
        Values values;
    };

    // Gives names their values for as long as it lives.
    class Scope {
    public:
        Scope(Elaborator& elaborator, const Signature& signature, const Values& values);
        ~Scope();
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

    private:
        Elaborator& elaborator_;
        std::vector<std::pair<lang::Name, const Term*>> hidden_;
    };

    [[nodiscard]] const Annotation& annotationOf(const lang::Term& term) const;

    // Nothing in the core points into the toolkit's text.
    [[nodiscard]] Span spanOf(const lang::Term& term) const { return inToolkit_ ? Span{} : term.span; }

    // paragraphs.cpp
    Entity& entityOf(const Global& global);
    const Type* coreType(const TypeTerm* type);
    void addGivenSet(const Global& global);
    void addFreeTypes(const lang::Paragraph& paragraph, std::span<const Global* const> globals);
    void addAbbreviation(const lang::Paragraph& paragraph, const Global& global, Variables formals);
    void addSchema(const lang::Paragraph& paragraph, const Global& global, Variables formals);
    void addAxioms(const lang::Paragraph& paragraph, std::span<const Global* const> globals, Variables formals);
    void addToolkitNames(const lang::Paragraph& paragraph, Variables formals);
    void addClaim(const lang::Paragraph& paragraph, Variables formals);
    void addRequirement(const lang::Paragraph& paragraph, const Global& operation);

    // terms.cpp
    const Term* predicate(const lang::Term& term);
    const Term* expression(const lang::Term& term);
    std::vector<const Term*> expressions(lang::Terms terms);
    const Term* connective(const lang::Term& term, Origin origin,
                           const std::function<const Term*(const lang::Term&)>& operand);
    const Term* relation(const lang::Term& term, const Term*& shared);
    const Term* binder(const lang::Term& term);
    const Term* schemaQuantifier(const lang::Term& term, const Values& values);
    const Term* localDefinitions(const lang::Term& term, bool isPredicate);
    const Term* selection(const lang::Term& term);
    const Term* characteristicTuple(const lang::Term& text);
    const Term* binding(std::vector<std::pair<lang::Name, const Term*>> fields, Span span);
    const Term* theta(const lang::Term& term, const Term* selectedFrom);
    const Term* selectField(const Term* whole, lang::Name field, Span span);
    const Term* make(Op op, const lang::Term& term, Terms operands);

    // references.cpp
    const Term* reference(const lang::Term& use, lang::Terms actuals);
    const Term* referenceTo(const Global& global, Terms actuals, Span span);
    const Term* variableNamed(lang::Name name, Span span);
    std::vector<const Term*> actualsOf(const lang::Term& use, lang::Terms written);
    const Term* application(const lang::Term& term);
    const Term* applyName(const lang::Term& term, const lang::Term& name, const Term* argument);
    const Term* applyToolkit(const ToolkitOperator& toolkit, std::vector<const Term*> operands, const Type* type,
                             Span span);
    const Term* toolkitAsValue(const ToolkitOperator& toolkit, const Term* declared, std::vector<const Term*> earlier,
                               Span span);
    const Entity* implicitlyInstantiated(const lang::Term& name);
    const Term* declare(const Term* value, const Term* set, Span span);

    // schemas.cpp
    Bound bind(std::span<const Component> components);
    const Term* constraintOf(const lang::Term& text, const Values& values);
    const Term* schemaPredicate(const lang::Term& term, const Values& values, Origin origin);
    const Term* schemaReference(const Global& schema, Terms actuals, std::string_view strokes, const Values& values,
                                Origin origin, Span span);
    const Term* hiding(const lang::Term& term, const Values& values);
    const Term* composition(const lang::Term& term, const Values& values);
    const Term* schemaAsSet(const lang::Term& term);
    const Term* schemaAsPredicate(const lang::Term& term);
    const Term* bindingOf(const Signature& signature, const Values& values, Span span);
    const Term* frame(const Term* after, const Term* before, Span span);
    const Term* withOrigin(const Term* term, Origin origin);

    lang::Document& document_;
    lang::NameTable& names_;
    DocumentChecker& checker_;
    Builder& builder_;
    Definitions& definitions_;
    std::deque<Entity> entities_; // by the global's serial
    boost::unordered_flat_map<const TypeTerm*, const Type*> coreTypes_;
    boost::unordered_flat_map<const Type*, const TypeTerm*> typeTerms_;
    lang::NameMap<const Term*> scope_;
    lang::Dialect dialect_ = lang::Dialect::Mixed;
    bool inToolkit_ = false;
};

} // namespace zrule::checker
