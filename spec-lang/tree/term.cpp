#include "spec-lang/tree/term.hpp"

namespace zrule::lang {

Term* makeTerm(Arena& arena, Kind kind, Span span, Terms operands) {
    std::uint32_t height = 0;
    for (const Term* operand : operands) {
        height = std::max(height, operand->height + 1);
    }
    return arena.make(Term{.kind = kind,
                           .span = span,
                           .firstOperand = arena.copy(operands).data(),
                           .operandCount = static_cast<std::uint32_t>(operands.size()),
                           .height = height});
}

bool isRelation(const Term& term) {
    return term.kind == Kind::Equal || term.kind == Kind::Member || term.kind == Kind::NamedRelation ||
           term.isOperation(OperatorCategory::Relation);
}

bool isSchemaOperator(Kind kind) {
    switch (kind) {
    case Kind::Not:
    case Kind::And:
    case Kind::Or:
    case Kind::Implies:
    case Kind::Iff:
    case Kind::Forall:
    case Kind::Exists:
    case Kind::ExistsOne:
    case Kind::Hide:
    case Kind::Project:
    case Kind::Compose:
    case Kind::Pipe:
    case Kind::Precondition:
        return true;
    default:
        return false;
    }
}

bool isPlainlyPredicate(const Term& term) {
    switch (term.kind) {
    case Kind::True:
    case Kind::False:
    case Kind::Lines:
    case Kind::Chain:
    case Kind::Unchanged:
        return true;
    case Kind::And:
    case Kind::Or:
    case Kind::Implies:
    case Kind::Iff:
        return isPlainlyPredicate(*term.operand(1)) || isPlainlyPredicate(*term.operand(0));
    case Kind::Not:
    case Kind::Forall:
    case Kind::Exists:
    case Kind::ExistsOne:
    case Kind::Let:
        return isPlainlyPredicate(*term.lastOperand());
    default:
        return isRelation(term);
    }
}

} // namespace zrule::lang
