#pragma once

#include "spec-lang/source/notation.hpp"
#include "spec-lang/tree/term.hpp"

namespace zrule::lang {

// How tightly each form binds: a higher number binds tighter. The parser and the printer share these.
namespace precedence {

inline constexpr std::uint32_t lowest = 1; // a binder's body extends as far as it can
inline constexpr std::uint32_t iff = 20;
inline constexpr std::uint32_t implies = 21;
inline constexpr std::uint32_t disjunction = 22;
inline constexpr std::uint32_t conjunction = 23;
inline constexpr std::uint32_t negation = 24;
inline constexpr std::uint32_t relation = 30;
inline constexpr std::uint32_t conditional = 35;
inline constexpr std::uint32_t firstOperator = 100;
inline constexpr std::uint32_t maxDeclared = 1'000'000; // the highest that a template may ask for
inline constexpr std::uint32_t product = firstOperator + productPrecedence;
inline constexpr std::uint32_t prefix = firstOperator + maxDeclared + 2;
inline constexpr std::uint32_t application = prefix + 2;
inline constexpr std::uint32_t selection = application + 2; // also decoration, renaming and generic actuals

// ISO Z reads `f R \inv` as `(f R) \inv`, and Spivey as `f (R \inv)`.
constexpr std::uint32_t postfix(Dialect dialect) {
    return dialect == Dialect::Standard ? application - 1 : application + 1;
}

// ISO Z binds these tighter than relations, and Spivey looser than the connectives.
constexpr std::uint32_t schemaOperator(Kind kind, Dialect dialect) {
    const bool standard = dialect == Dialect::Standard;
    switch (kind) {
    case Kind::Compose:
        return standard ? 40 : 11;
    case Kind::Pipe:
        return standard ? 41 : 10;
    case Kind::Hide:
        return standard ? 42 : 12;
    case Kind::Project:
        return standard ? 43 : 13;
    default:
        return standard ? 44 : negation;
    }
}

inline std::uint32_t of(const Operator& op, Dialect dialect) {
    if (op.category == OperatorCategory::Relation) {
        return relation;
    }
    if (op.isInfix()) {
        return firstOperator + op.precedence;
    }
    if (op.hasLeftOperand) {
        return postfix(dialect);
    }
    return op.hasRightOperand() ? prefix : selection;
}

} // namespace precedence

} // namespace zrule::lang
