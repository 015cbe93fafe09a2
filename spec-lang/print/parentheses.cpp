#include "spec-lang/print/parentheses.hpp"

#include "spec-lang/grammar/precedence.hpp"
#include "spec-lang/toolkit/toolkit.hpp"

namespace zrule::lang {
namespace {

constexpr std::uint32_t schemaOperators = 10;
constexpr std::uint32_t postfix = precedence::postfix(Dialect::Spivey);

bool isBinder(Kind kind) {
    return kind >= Kind::Forall && kind <= Kind::Mu;
}

bool isBinarySchemaOperator(Kind kind) {
    return kind == Kind::Compose || kind == Kind::Pipe || kind == Kind::Hide || kind == Kind::Project;
}

// The relational image is postfix to the parser, but Spivey's grammar takes it only as an operand of an infix symbol.
bool isImage(const Term& term) {
    return term.kind == Kind::Operation && term.op->hasLeftOperand && !term.op->hasRightOperand() &&
           term.operandCount > 1;
}

std::uint32_t bindingOf(const Term& term) {
    if (isRelation(term) || term.kind == Kind::Chain || term.kind == Kind::Unchanged) {
        return precedence::relation;
    }
    if (isBinder(term.kind) || isBinarySchemaOperator(term.kind)) {
        return isBinder(term.kind) ? precedence::lowest : schemaOperators;
    }
    switch (term.kind) {
    case Kind::Lines:
        return 0;
    case Kind::Iff:
        return precedence::iff;
    case Kind::Implies:
        return precedence::implies;
    case Kind::Or:
        return precedence::disjunction;
    case Kind::And:
        return precedence::conjunction;
    case Kind::Not:
    case Kind::Precondition:
        return precedence::negation;
    case Kind::Conditional:
        return precedence::conditional;
    case Kind::Product:
        return precedence::product;
    case Kind::Power:
        return precedence::prefix;
    case Kind::Apply:
        return precedence::application;
    case Kind::Iterate:
        return postfix;
    case Kind::Operation:
        return isImage(term) ? precedence::prefix : precedence::of(*term.op, Dialect::Spivey);
    default:
        return precedence::selection;
    }
}

// ISO Z ranks these apart from the operators beside which Spivey puts them.
bool isRankedDifferently(const Term& term, const NameTable& names) {
    const std::string_view word = names[term.name].word;
    return word == "\\dres" || word == "\\ndres" || word == "\\extract";
}

bool needsParenthesesInOperation(const Term& term, const Position& position, const NameTable& names, Dialect target) {
    const Term& parent = *position.parent;
    const Operator& op = *parent.op;
    const bool isLeft = op.hasLeftOperand && position.index == 0;
    const bool isRight = op.hasRightOperand() && position.index + 1 == parent.operandCount;
    if (!isLeft && !isRight) {
        return term.kind == Kind::Lines;
    }
    const std::uint32_t binding = bindingOf(term);
    if (op.category == OperatorCategory::Relation) {
        return binding <= precedence::relation || (isLeft && binding == precedence::conditional);
    }
    if (!op.isInfix()) {
        const bool takesApplication = !isLeft && target != Dialect::Spivey && operatorIn(target, op, names).has_value();
        return binding < (takesApplication ? precedence::prefix : postfix);
    }
    const std::uint32_t own = precedence::of(op, target);
    if (term.kind == Kind::Operation && term.op->isInfix() &&
        term.op->precedence / precedencePerPriority == op.precedence / precedencePerPriority &&
        (isRankedDifferently(term, names) || isRankedDifferently(parent, names))) {
        return true;
    }
    return binding < own || (binding == own && isLeft == op.rightAssociative);
}

} // namespace

bool needsParentheses(const Term& term, const Position& position, const NameTable& names, Dialect target) {
    const std::uint32_t binding = bindingOf(term);
    const bool spivey = target == Dialect::Spivey;
    if (isBinder(term.kind)) {
        const bool isValue =
            term.kind == Kind::Lambda || term.kind == Kind::Mu || (term.kind == Kind::Let && position.isExpression);
        const bool isOpenEnded = term.kind == Kind::Mu && term.operandCount == 1;
        if (!position.isLast || isOpenEnded || (isValue && (spivey || position.parent != nullptr))) {
            return true;
        }
        return position.parent != nullptr &&
               (spivey || bindingOf(*position.parent) >= precedence::relation ||
                position.parent->kind == Kind::Precondition || isBinarySchemaOperator(position.parent->kind));
    }
    if (position.parent == nullptr) {
        return term.kind == Kind::Lines || (term.kind == Kind::Unchanged && !position.isLast);
    }
    const Term& parent = *position.parent;
    const bool isFirst = position.index == 0;
    switch (parent.kind) {
    case Kind::And:
    case Kind::Or:
    case Kind::Iff:
    case Kind::Implies:
        return binding < bindingOf(parent) ||
               (binding == bindingOf(parent) && isFirst == (parent.kind == Kind::Implies));
    case Kind::Not:
        return binding < precedence::negation;
    case Kind::Compose:
    case Kind::Pipe:
    case Kind::Hide:
    case Kind::Project:
        return binding < postfix && (!isFirst || term.kind != parent.kind);
    case Kind::Equal:
    case Kind::Member:
    case Kind::NamedRelation:
        return binding <= precedence::relation || (isFirst && binding == precedence::conditional);
    case Kind::Conditional:
        return binding < precedence::conditional;
    case Kind::Operation:
        return needsParenthesesInOperation(term, position, names, target);
    case Kind::Product:
        return binding <= precedence::product;
    case Kind::Power:
        return binding < (spivey ? postfix : precedence::prefix);
    case Kind::Apply:
        return binding < (isFirst                       ? precedence::application
                          : target == Dialect::Standard ? precedence::selection
                                                        : postfix);
    case Kind::Iterate:
        return binding < postfix;
    default:
        return binding < precedence::selection;
    }
}

} // namespace zrule::lang
