#include "changes/validate/symbolic/formula.hpp"

#include "animator/value/integer.hpp"

namespace zrule::changes::symbolic {
namespace {

constexpr std::size_t mostNodes = 4000;
constexpr std::size_t mostDigits = 1000;
constexpr int longestShift = 1024;

bool isExactly(const Formula& formula, int number) {
    return formula.isNumber() && formula.number() == Integer::integer(number);
}

bool hasOffset(const Formula& formula) {
    return formula.op() == Op::Add && formula.parts().back().isNumber();
}

Op oppositeOf(Op op) {
    switch (op) {
    case Op::Equal:
        return Op::NotEqual;
    case Op::NotEqual:
        return Op::Equal;
    case Op::Less:
        return Op::AtLeast;
    case Op::AtLeast:
        return Op::Less;
    case Op::Greater:
        return Op::AtMost;
    case Op::AtMost:
        return Op::Greater;
    default:
        return op == Op::And ? Op::Or : Op::And;
    }
}

bool holdsFor(Op relation, int order) {
    if (order == 0) {
        return relation == Op::Equal || relation == Op::AtLeast || relation == Op::AtMost;
    }
    return relation == Op::NotEqual || (order < 0 ? relation == Op::Less || relation == Op::AtMost
                                                  : relation == Op::Greater || relation == Op::AtLeast);
}

Formula connected(Op connective, const Formula& left, const Formula& right) {
    std::vector<Formula> parts;
    for (const Formula& side : {left, right}) {
        if (side.is(connective == Op::Or)) {
            return side;
        }
        if (side.op() == connective) {
            parts.insert(parts.end(), side.parts().begin(), side.parts().end());
        } else {
            parts.push_back(side);
        }
    }
    return parts.size() == 1 ? parts.front() : Formula(connective, std::move(parts));
}

Formula withoutLowBits(const Formula& value, std::size_t count) {
    if (value.isNumber()) {
        return animator::divide(value.number(), powerOfTwo(count));
    }
    if (value.op() == Op::Floor) {
        return {Op::Floor, {value.parts().front(), value.parts().back() * powerOfTwo(count)}};
    }
    return count == 0 ? value : Formula(Op::Floor, {value, powerOfTwo(count)});
}

bool hasBit(const Integer& number, std::size_t position) {
    return isExactly(lowBits(withoutLowBits(number, position), 1), 1);
}

// Each run of ones in the mask cuts one field out of the value.
Formula masked(const Formula& value, const Integer& mask) {
    if (animator::sign(mask) < 0) {
        return value - masked(value, animator::subtract(Integer::integer(-1), mask));
    }
    Formula fields = 0;
    for (std::size_t start = 0; !(mask < powerOfTwo(start)); ++start) {
        std::size_t length = 0;
        while (hasBit(mask, start + length)) {
            ++length;
        }
        if (length > 0) {
            fields = fields + lowBits(withoutLowBits(value, start), length) * powerOfTwo(start);
            start += length;
        }
    }
    return fields;
}

} // namespace

Formula::Formula(Integer number) : Formula(Node{.number = std::move(number)}) {
    if (!this->number().isSmall() && this->number().digits().size() > mostDigits) {
        throw Beyond{"a number of more than " + std::to_string(mostDigits) + " digits"};
    }
}

Formula::Formula(Op op, std::vector<Formula> parts) {
    Node node{.op = op, .parts = std::move(parts)};
    for (const Formula& part : node.parts) {
        node.size += part.node_->size;
    }
    if (node.size > mostNodes) {
        throw Beyond{"a formula of more than " + std::to_string(mostNodes) + " parts"};
    }
    node_ = std::make_shared<const Node>(std::move(node));
}

Formula Formula::variable(std::string nameInZ, std::string nameInSource) {
    return Formula(Node{.op = Op::Variable, .nameInZ = std::move(nameInZ), .nameInSource = std::move(nameInSource)});
}

Formula Formula::base() const {
    return isNumber() ? Formula(0) : hasOffset(*this) ? parts().front() : *this;
}

Integer Formula::offset() const {
    return isNumber() ? number() : hasOffset(*this) ? parts().back().number() : Integer::integer(0);
}

// Offsets are gathered at the top, so that `n - 1 - 1` and `n - 2` are one formula.
Formula operator+(const Formula& left, const Formula& right) {
    const Formula offset = animator::add(left.offset(), right.offset());
    if (left.isNumber() && right.isNumber()) {
        return offset.number();
    }
    const Formula base = left.isNumber()    ? right.base()
                         : right.isNumber() ? left.base()
                                            : Formula(Op::Add, {left.base(), right.base()});
    return isExactly(offset, 0) ? base : Formula(Op::Add, {base, offset});
}

Formula operator-(const Formula& left, const Formula& right) {
    const Formula offset = animator::subtract(left.offset(), right.offset());
    return (right.isNumber() ? left.base() : Formula(Op::Subtract, {left.base(), right.base()})) + offset;
}

Formula operator*(const Formula& left, const Formula& right) {
    if (left.isNumber() && right.isNumber()) {
        return animator::multiply(left.number(), right.number());
    }
    return isExactly(left, 1) ? right : isExactly(right, 1) ? left : Formula(Op::Multiply, {left, right});
}

Formula quotient(const Formula& dividend, const Formula& divisor) {
    if (!dividend.isNumber() || !divisor.isNumber() || isExactly(divisor, 0)) {
        return {Op::Quotient, {dividend, divisor}};
    }
    if (animator::sign(dividend.number()) * animator::sign(divisor.number()) < 0) {
        return 0 - quotient(0 - dividend, divisor);
    }
    return animator::divide(dividend.number(), divisor.number());
}

Formula remainder(const Formula& dividend, const Formula& divisor) {
    const Formula times = quotient(dividend, divisor);
    return times.isNumber() ? dividend - divisor * times : Formula(Op::Remainder, {dividend, divisor});
}

Formula compare(const Formula& left, Op relation, const Formula& right) {
    if (left.isNumber() && right.isNumber()) {
        return Formula::truth(holdsFor(relation, animator::compare(left.number(), right.number())));
    }
    return {relation, {left, right}};
}

Formula equal(const Formula& left, const Formula& right) {
    return compare(left, Op::Equal, right);
}

Formula within(const Formula& value, const Formula& low, const Formula& high) {
    return compare(value, Op::AtLeast, low) && compare(value, Op::AtMost, high);
}

Formula operator&&(const Formula& left, const Formula& right) {
    return connected(Op::And, left, right);
}

Formula operator||(const Formula& left, const Formula& right) {
    return connected(Op::Or, left, right);
}

Formula operator!(const Formula& condition) {
    std::vector<Formula> parts = condition.parts();
    if (condition.op() == Op::And || condition.op() == Op::Or) {
        for (Formula& part : parts) {
            part = !part;
        }
    }
    return {oppositeOf(condition.op()), std::move(parts)};
}

Integer powerOfTwo(std::size_t exponent) {
    return animator::power(Integer::integer(2), animator::fromSize(exponent));
}

Formula lowBits(const Formula& value, std::size_t count) {
    if (value.isNumber()) {
        return animator::modulo(value.number(), powerOfTwo(count));
    }
    return {Op::Modulo, {value, powerOfTwo(count)}};
}

Formula shiftedLeft(const Formula& value, const Formula& count) {
    if (!count.isNumber() || !within(count, -longestShift, longestShift).is(true)) {
        throw Beyond{count.isNumber() ? "a very long shift" : "a shift by a count that depends on the arguments"};
    }
    const std::int64_t places = count.number().small();
    return places < 0 ? withoutLowBits(value, static_cast<std::size_t>(-places))
                      : value * powerOfTwo(static_cast<std::size_t>(places));
}

Formula bitwiseAnd(const Formula& left, const Formula& right) {
    if (!left.isNumber() && !right.isNumber()) {
        throw Beyond{"a bitwise operation whose operands both depend on the arguments"};
    }
    return right.isNumber() ? masked(left, right.number()) : masked(right, left.number());
}

Formula bitwiseOr(const Formula& left, const Formula& right) {
    return left + right - bitwiseAnd(left, right);
}

Formula bitwiseXor(const Formula& left, const Formula& right) {
    return left + right - 2 * bitwiseAnd(left, right);
}

} // namespace zrule::changes::symbolic
