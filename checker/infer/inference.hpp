#pragma once

#include "checker/infer/annotations.hpp"
#include "checker/infer/globals.hpp"
#include "checker/infer/mention_log.hpp"
#include "checker/infer/unifier.hpp"

namespace zrule::checker {

// Finds the types of the phrases of one paragraph at a time. Its parts are in names.cpp, expressions.cpp,
// predicates.cpp, schemas.cpp, messages.cpp and mentions.cpp. A faulty phrase gets the error type, which keeps later
// checks quiet.
class Inference {
public:
    struct Context {
        lang::Document& document;
        const lang::SourceSet& sources;
        const CheckOptions& options;
        TypeStore& types;
        Environment& environment;
        Globals& globals;
    };

    explicit Inference(const Context& context);

    // Runs `check` with the paragraph's formals in scope, and then reports the generic parameters that it left open. In
    // ISO Z a later phrase may settle the type of an earlier one, so `check` may run again. With a `fallback`, that
    // type settles what is left.
    void solve(const lang::Paragraph& paragraph, lang::Diagnostics& diagnostics, const std::function<void()>& check,
               const TypeTerm* fallback = nullptr);

    const TypeTerm* checkExpression(const lang::Term& term);
    void checkPredicate(const lang::Term& term);
    Signature checkSchema(const lang::Term& term);

    // The type of the set's members.
    const TypeTerm* checkSet(const lang::Term& term, std::string_view role);

    // Checks an expression that must have a type.
    void checkAgainst(const lang::Term& term, const TypeTerm* wanted, std::string_view message);

    // Checks the declarations and predicates of a box, in which -q may quantify undeclared names.
    Signature checkBox(const lang::Term& text);

    // Warns if an operator is declared with a type that its syntax cannot use.
    void checkOperatorType(const lang::Term& name, const TypeTerm* type);

    Unifier& unifier() { return unifier_; }

    // Filled only where the core is wanted.
    [[nodiscard]] const Annotations& annotations() const { return annotations_; }

    std::string describe(const TypeTerm* type);

    // From now on it notes each name there, unless the log is null.
    void keepLog(MentionLog* log) { log_ = log; }

    void noteGlobal(const lang::Term& name, const Global& global, const lang::Paragraph& paragraph);
    void noteTheorem(std::string_view name, lang::Span span, const lang::Paragraph& paragraph);
    void noteDefinition(const Global& global, const lang::Paragraph& paragraph);
    [[nodiscard]] MentionLog::Origin originOf(lang::Span declaration, lang::Name name) const;
    void tie(MentionLog::Origin one, MentionLog::Origin other);

private:
    // What a name stands for. With neither part, its fault has been reported.
    struct Meaning {
        const TypeTerm* localType = nullptr;
        const Global* global = nullptr;
        lang::Span declaration;
    };

    // A function or relation about to be applied: its type is still in terms of its parameters.
    struct Callee {
        const TypeTerm* type;
        Instance instance;
        const Global* global = nullptr;
    };

    struct ImplicitName {
        lang::Name name;
        const TypeTerm* type;
        const lang::Term* firstUse;
        std::size_t uses;
    };

    [[nodiscard]] lang::Dialect dialect() const { return paragraph_->dialect; }

    [[nodiscard]] bool isSpivey() const { return dialect() == lang::Dialect::Spivey; }

    Annotation* annotate(const lang::Term& term) { return options_.buildCore ? &annotations_[&term] : nullptr; }

    // Asks for a further pass if the type is still unknown and the dialect allows one.
    bool postpones(const TypeTerm* type);

    // names.cpp
    Meaning lookUp(lang::Name name, const lang::Term& use);
    const TypeTerm* checkReference(const lang::Term& use, lang::Terms actuals);
    const TypeTerm* typeOfGlobal(const Global& global, const lang::Term& use, lang::Terms actuals);
    const TypeTerm* typeOfVariable(lang::Name name, const lang::Term& use, lang::Span component = {});
    Instance instantiate(const Global& global, const lang::Term& use, lang::Terms actuals);
    Callee calleeFor(const lang::Term& use, lang::Terms actuals);
    void recordInstance(const Global& global, Instance& instance);
    const TypeTerm* implicitlyQuantified(lang::Name name, const lang::Term& use);

    // expressions.cpp
    const TypeTerm* inferExpression(const lang::Term& term);
    const TypeTerm* checkApplication(const lang::Term& term);
    const TypeTerm* checkOperation(const lang::Term& term);
    const TypeTerm* applyFunction(const lang::Term& term, Callee& callee, lang::Terms arguments, TypeTerms types);
    bool matchArguments(const lang::Term& term, const TypeTerm* formal, Callee& callee, lang::Terms arguments,
                        TypeTerms types);
    const TypeTerm* memberTypeOf(const TypeTerm* type, const lang::Term& term);
    const TypeTerm* checkDisplay(const lang::Term& term);
    const TypeTerm* checkProduct(const lang::Term& term);
    const TypeTerm* checkBinder(const lang::Term& term);
    const TypeTerm* checkConditional(const lang::Term& term);
    const TypeTerm* checkIteration(const lang::Term& term);
    const TypeTerm* checkBindingDisplay(const lang::Term& term);
    const TypeTerm* checkSelection(const lang::Term& term);
    const TypeTerm* selectField(const TypeTerm* binding, lang::Name field, const lang::Term& where);
    const TypeTerm* characteristicTuple(const lang::Term& text);
    const TypeTerm* numberType();

    // predicates.cpp
    const TypeTerm* checkRelation(const lang::Term& term, const TypeTerm* knownLeft);
    void checkRelationalOperator(const lang::Term& term, lang::Terms operands, TypeTerms types);
    void checkSchemaPredicate(const lang::Term& term);
    void checkUnchanged(const lang::Term& term);
    void checkPredicates(const lang::Term& text);

    // schemas.cpp
    Signature inferSchema(const lang::Term& term);
    Signature checkDeclarations(const lang::Term& text);
    Signature checkLetDefinitions(const lang::Term& text);
    Signature schemaOfName(const lang::Term& term);
    Signature schemaOfGlobal(const Global& schema, const lang::Term& use);
    Signature schemaOfType(const TypeTerm* type, const lang::Term& term);
    Signature checkConnective(const lang::Term& term);
    Signature checkSchemaQuantifier(const lang::Term& term);
    Signature checkRenaming(const lang::Term& term, const Signature& schema);
    Signature checkHiding(const lang::Term& term);
    Signature checkComposition(const lang::Term& term);
    Signature decorate(const Signature& schema, std::string_view strokes);
    Signature merge(std::span<const Component> components, bool isPartial, const lang::Term& where);
    Signature keep(std::span<const Component> components, bool isPartial);
    const TypeTerm* checkTheta(const lang::Term& schema, const lang::Term& whole, const TypeTerm* selectedFrom,
                               bool isChecked);

    // mentions.cpp
    MentionLog::Origin originOf(const TypeTerm* binding, lang::Name field);
    void noteVariable(const lang::Term& name, MentionLog::Origin origin, const TypeTerm* type,
                      bool isDeclaration = false);
    void noteScope(const lang::Term& text, const Signature& signature);
    void tieFields(std::span<const Component> fields);
    const TypeTerm* bindingOf(std::span<const Component> fields);
    void settleNotedTypes(std::size_t firstMention, std::size_t firstLocal);

    // messages.cpp
    lang::Diagnostic& error(const lang::Code& code, lang::Span span, std::string message);
    lang::Diagnostic& mismatch(const lang::Term& term, std::string message, const TypeTerm* found,
                               const TypeTerm* wanted);
    void noteDeclaration(lang::Diagnostic& diagnostic, const lang::Term& term);
    void reportUndeclared(lang::Name name, const lang::Term& use);
    void reportMisplaced(lang::Name name, const lang::Term& use, std::size_t definer);
    void reportNoComponent(lang::Name name, const lang::Term& where, std::span<const lang::Name> known,
                           std::string_view owner);
    void reportConflict(const Component& first, const Component& second, const lang::Term& where);
    void reportUndetermined();
    std::string suggestName(lang::Name name, std::span<const lang::Name> known);
    [[nodiscard]] std::string spell(lang::Name name) const;
    [[nodiscard]] std::string_view symbol(std::string_view latex) const;

    lang::Document& document_;
    lang::NameTable& names_;
    const lang::SourceSet& sources_;
    const CheckOptions& options_;
    TypeStore& types_;
    Environment& environment_;
    Globals& globals_;
    Unifier unifier_;
    lang::Arena scratch_; // lasts for one paragraph
    Annotations annotations_;
    boost::unordered_flat_map<const lang::Term*, Signature>
        schemas_; // so that \theta need not check an inclusion again
    const lang::Paragraph* paragraph_ = nullptr;
    lang::Diagnostics* diagnostics_ = nullptr;
    std::vector<lang::Name> reportedMissing_;
    std::vector<ImplicitName>* implicitNames_ = nullptr;
    lang::NameMap<std::uint32_t> mergePositions_; // all 0 between merges
    const TypeTerm* numberType_ = nullptr;
    MentionLog* log_ = nullptr;
    std::size_t suggestionsLeft_;
    bool mayPostpone_ = false;
    bool postponed_ = false;
};

} // namespace zrule::checker
