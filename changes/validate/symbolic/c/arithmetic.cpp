#include "changes/validate/symbolic/c/arithmetic.hpp"

namespace zrule::changes::symbolic::c {
namespace {

using languages::plainInt;

Formula fits(const Formula& value, IntegerType type) {
    return within(value, leastOf(type), greatestOf(type));
}

Formula wrapped(const Walk& walk, const Formula& value, IntegerType type) {
    return walk.knows(fits(value, type)) ? value : lowBits(value - leastOf(type), type.bits) + leastOf(type);
}

Typed promoted(const Typed& operand) {
    return {operand.value, operand.type.bits < plainInt.bits ? plainInt : operand.type};
}

IntegerType commonType(IntegerType one, IntegerType other) {
    if (one.bits == other.bits) {
        return {one.bits, one.isSigned && other.isSigned};
    }
    return one.bits > other.bits ? one : other;
}

Typed resultOf(Walk& walk, const Formula& exact, IntegerType type) {
    if (!type.isSigned) {
        return {wrapped(walk, exact, type), type};
    }
    walk.require(fits(exact, type), "overflow");
    return {exact, type};
}

Typed shifted(Walk& walk, bool isLeftward, const Typed& operand, const Formula& count) {
    walk.require(within(count, 0, static_cast<int>(operand.type.bits) - 1), "a shift out of range");
    if (!isLeftward) {
        return {shiftedLeft(operand.value, 0 - count), operand.type};
    }
    if (operand.type.isSigned) {
        walk.require(compare(operand.value, Op::AtLeast, 0), "a shift out of range");
    }
    return resultOf(walk, shiftedLeft(operand.value, count), operand.type);
}

std::optional<Op> relationOf(std::string_view symbol) {
    const std::map<std::string_view, Op> relations{{"==", Op::Equal},   {"!=", Op::NotEqual}, {"<", Op::Less},
                                                   {">=", Op::AtLeast}, {">", Op::Greater},   {"<=", Op::AtMost}};
    const auto found = relations.find(symbol);
    return found == relations.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

Formula leastOf(IntegerType type) {
    return type.isSigned ? 0 - Formula(powerOfTwo(type.bits - 1)) : Formula(0);
}

Formula greatestOf(IntegerType type) {
    return leastOf(type) + powerOfTwo(type.bits) - 1;
}

Typed truthValue(bool holds) {
    return {holds ? 1 : 0, plainInt};
}

bool isTrue(Walk& walk, const Typed& operand) {
    return walk.decide(compare(operand.value, Op::NotEqual, 0));
}

Typed converted(Walk& walk, const Typed& operand, IntegerType type) {
    if (type.bits == 0) {
        return {};
    }
    if (operand.type == type || (fits(leastOf(operand.type), type) && fits(greatestOf(operand.type), type)).is(true)) {
        return {operand.value, type};
    }
    return {type.bits == 1 ? truthValue(isTrue(walk, operand)).value : wrapped(walk, operand.value, type), type};
}

Typed unary(Walk& walk, std::string_view symbol, const Typed& operand) {
    if (symbol == "!") {
        return truthValue(!isTrue(walk, operand));
    }
    const auto [value, type] = promoted(operand);
    if (symbol == "~") {
        return {(type.isSigned ? Formula(-1) : greatestOf(type)) - value, type};
    }
    return symbol == "-" ? resultOf(walk, 0 - value, type) : Typed{value, type};
}

Typed binary(Walk& walk, std::string_view symbol, const Typed& left, const Typed& right) {
    if (symbol == "<<" || symbol == ">>") {
        return shifted(walk, symbol == "<<", promoted(left), walk.simplified(right.value));
    }
    const IntegerType type = commonType(promoted(left).type, promoted(right).type);
    const Formula one = converted(walk, left, type).value;
    const Formula other = converted(walk, right, type).value;
    if (const std::optional<Op> relation = relationOf(symbol)) {
        return truthValue(walk.decide(compare(one, *relation, other)));
    }
    if (symbol == "/" || symbol == "%") {
        walk.require(compare(other, Op::NotEqual, 0), "division by 0");
        if (type.isSigned) {
            walk.require(!(equal(one, leastOf(type)) && equal(other, -1)), "overflow");
        }
        return {symbol == "/" ? quotient(one, other) : remainder(one, other), type};
    }
    if (symbol == "&" || symbol == "|" || symbol == "^") {
        const auto operation = symbol == "&" ? bitwiseAnd : symbol == "|" ? bitwiseOr : bitwiseXor;
        return {operation(walk.simplified(one), walk.simplified(other)), type};
    }
    if (symbol == "+" || symbol == "-" || symbol == "*") {
        return resultOf(walk, symbol == "+" ? one + other : symbol == "-" ? one - other : one * other, type);
    }
    throw Beyond{"the operator " + std::string(symbol)};
}

} // namespace zrule::changes::symbolic::c
