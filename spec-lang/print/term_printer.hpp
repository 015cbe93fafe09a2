#pragma once

#include "spec-lang/markup/token.hpp"
#include "spec-lang/print/layout.hpp"
#include "spec-lang/print/parentheses.hpp"

namespace zrule::lang {

// What is printed. Text is always in the mixed dialect.
struct Target {
    Notation notation = Notation::Text;
    Dialect dialect = Dialect::Mixed;
};

// Prints terms with the author's parentheses, and with those that the target needs besides.
class TermPrinter {
public:
    TermPrinter(const NameTable& names, Target target, Layout& layout)
        : names_(names), target_(target), layout_(layout) {}

    void predicate(const Term& term) { print(term, {}); }

    void expression(const Term& term) { print(term, {.isExpression = true}); }

    // A declaration, a definition or an inclusion.
    void declaration(const Term& term);

    // A name as it is declared, so an operator's stands without parentheses.
    void declaredName(const Term& name);

    // A name as it is used.
    void usedName(const Term& name);

    void declaredNames(Terms names);

    // An operator with `operands` in its places, or with underscores if there are none.
    void operatorForm(const Operator& op, Name name, const Term* operation);

    void symbol(TokenKind kind);

    // A symbol with a blank before it, and a blank or a line break after it.
    void infix(TokenKind kind, const Term& next);

private:
    [[nodiscard]] bool isLatex() const { return target_.notation == Notation::Latex; }

    [[nodiscard]] bool isPlainWord(const Term& term) const;
    [[nodiscard]] std::string spell(Name name, std::string_view strokes = {}) const;
    [[nodiscard]] std::string spellWord(const Operator& op, const OperatorWord& word, Name name) const;

    void print(const Term& term, Position position);
    void printBare(const Term& term, const Position& position);
    void operand(const Term& parent, std::size_t index, bool isExpression, bool isLast);
    void items(Terms terms);
    void bracketed(TokenKind open, TokenKind close, const Term& term);
    void schemaText(const Term& text, bool spellsOutBar);
    void definitions(const Term& text);
    void binder(const Term& term, const Position& position);
    void infixChain(const Term& term, TokenKind kind, const Position& position);
    void relation(const Term& term, bool skipsLeft, bool isLast);
    void operation(const Term& term, bool skipsLeft, bool isLast);
    void application(const Term& term);
    void iteration(const Term& term);
    void conditional(const Term& term, bool isLast);
    void bindingDisplay(const Term& term);
    void unchanged(const Term& term, const Position& position);
    void schemaForm(const Term& term, const Position& position);

    const NameTable& names_;
    Target target_;
    Layout& layout_;
};

} // namespace zrule::lang
