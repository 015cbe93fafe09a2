#include "changes/validate/symbolic/formula_text.hpp"

#include "animator/value/integer.hpp"

#include <array>

namespace zrule::changes::symbolic {
namespace {

struct Operator {
    int precedence = 0;
    std::array<const char*, 3> spellings; // by Spelling
};

constexpr int ofSums = 4;
constexpr int ofAtoms = 6;

Operator operatorOf(Op op) {
    switch (op) {
    case Op::Or:
        return {1, {"or", "||", "orelse"}};
    case Op::And:
        return {2, {"and", "&&", "andalso"}};
    case Op::Equal:
        return {3, {"=", "==", "=:="}};
    case Op::NotEqual:
        return {3, {"/=", "!=", "=/="}};
    case Op::Less:
        return {3, {"<", "<", "<"}};
    case Op::AtLeast:
        return {3, {">=", ">=", ">="}};
    case Op::Greater:
        return {3, {">", ">", ">"}};
    case Op::AtMost:
        return {3, {"<=", "<=", "=<"}};
    case Op::Add:
        return {ofSums, {"+", "+", "+"}};
    case Op::Subtract:
        return {ofSums, {"-", "-", "-"}};
    case Op::Multiply:
        return {5, {"*", "*", "*"}};
    case Op::Quotient:
        return {5, {"quotient", "/", "div"}};
    case Op::Remainder:
        return {5, {"remainder", "%", "rem"}};
    case Op::Floor:
        return {5, {"div", "floordiv", "floordiv"}};
    case Op::Modulo:
        return {5, {"mod", "mod", "mod"}};
    default:
        return {ofAtoms, {}};
    }
}

std::string operandText(const Formula& operand, int leastPrecedence, Spelling spelling) {
    const bool isSigned = spelling == Spelling::Z && operand.isNumber() && animator::sign(operand.number()) < 0;
    const int precedence = isSigned ? ofSums - 1 : operatorOf(operand.op()).precedence;
    const std::string text = textOf(operand, spelling);
    return precedence < leastPrecedence ? "(" + text + ")" : text;
}

} // namespace

std::string textOf(const Formula& formula, Spelling spelling) {
    const std::vector<Formula>& parts = formula.parts();
    const Op op = formula.op();
    if (op == Op::Number) {
        return formula.number().digits();
    }
    if (op == Op::Variable) {
        return spelling == Spelling::Z ? formula.nameInZ() : formula.nameInSource();
    }
    if (parts.empty()) {
        return op == Op::And ? "true" : "false";
    }
    if (op == Op::Add && animator::sign(formula.offset()) < 0) {
        return operandText(formula.base(), ofSums, spelling) + " - " + animator::negate(formula.offset()).digits();
    }
    if (op == Op::Subtract && spelling != Spelling::Z && equal(parts.front(), 0).is(true)) {
        return "-" + operandText(parts.back(), ofAtoms, spelling);
    }
    const auto [precedence, spellings] = operatorOf(op);
    const std::string symbol = spellings.at(static_cast<std::size_t>(spelling));
    if (spelling == Spelling::Z && (op == Op::Quotient || op == Op::Remainder)) {
        return symbol + "(" + textOf(parts.front(), spelling) + ", " + textOf(parts.back(), spelling) + ")";
    }
    std::string text = operandText(parts.front(), precedence, spelling);
    for (const Formula& part : std::span(parts).subspan(1)) {
        text += " " + symbol + " " + operandText(part, precedence + 1, spelling);
    }
    return text;
}

std::string_view divisionInZ() {
    return R"(-- Z's div rounds down, and the language's division towards 0. No outcome hangs on what a divisor of 0 gives.
quotient == (lambda a, b : int @
  if b = 0 then 0 else if a mod b = 0 or (a > 0 <=> b > 0) then a div b else a div b + 1)
remainder == (lambda a, b : int @
  if b = 0 then a else if a mod b = 0 or (a > 0 <=> b > 0) then a mod b else a mod b - b)
)";
}

} // namespace zrule::changes::symbolic
