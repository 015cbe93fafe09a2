#pragma once

#include "animator/value/value.hpp"

#include <memory>

namespace zrule::changes::symbolic {

using Integer = animator::Value;

// Thrown for what symbolic execution does not follow.
struct Beyond {
    std::string what; // a noun phrase, such as "a pointer"
};

enum class Op : std::uint8_t {
    Number,
    Variable,
    Add,
    Subtract,
    Multiply,
    Quotient,  // rounds towards 0, and is 0 for a divisor of 0
    Remainder, // of that
    Floor,     // rounds down; the divisor is a positive number
    Modulo,    // of that
    Equal,
    NotEqual,
    Less,
    AtLeast,
    Greater,
    AtMost,
    And, // `true` if it has no parts
    Or,  // `false` if it has no parts
};

// An integer without bounds, or a condition, in terms of a function's arguments. Copies share their parts.
class Formula {
public:
    Formula(Integer number);

    Formula(int number) : Formula(Integer::integer(number)) {}

    Formula(bool) = delete;

    // As it stands. Throws Beyond if it would be too large to write out.
    Formula(Op op, std::vector<Formula> parts);

    static Formula variable(std::string nameInZ, std::string nameInSource);

    static Formula truth(bool holds) { return {holds ? Op::And : Op::Or, {}}; }

    [[nodiscard]] Op op() const { return node_->op; }

    [[nodiscard]] const std::vector<Formula>& parts() const { return node_->parts; }

    [[nodiscard]] bool isNumber() const { return op() == Op::Number; }

    [[nodiscard]] bool is(bool holds) const { return op() == (holds ? Op::And : Op::Or) && parts().empty(); }

    [[nodiscard]] const Integer& number() const { return node_->number; }

    [[nodiscard]] const std::string& nameInZ() const { return node_->nameInZ; }

    [[nodiscard]] const std::string& nameInSource() const { return node_->nameInSource; }

    // The integer is base() + offset(). The base of a number is 0.
    [[nodiscard]] Formula base() const;
    [[nodiscard]] Integer offset() const;

private:
    struct Node {
        Op op = Op::Number;
        std::vector<Formula> parts;
        Integer number;
        std::string nameInZ;
        std::string nameInSource;
        std::size_t size = 1;
    };

    explicit Formula(Node node) : node_(std::make_shared<const Node>(std::move(node))) {}

    std::shared_ptr<const Node> node_;
};

// These all work out what they can.
Formula operator+(const Formula& left, const Formula& right);
Formula operator-(const Formula& left, const Formula& right);
Formula operator*(const Formula& left, const Formula& right);
Formula quotient(const Formula& dividend, const Formula& divisor);
Formula remainder(const Formula& dividend, const Formula& divisor);

Formula compare(const Formula& left, Op relation, const Formula& right);
Formula equal(const Formula& left, const Formula& right);
Formula within(const Formula& value, const Formula& low, const Formula& high);
Formula operator&&(const Formula& left, const Formula& right);
Formula operator||(const Formula& left, const Formula& right);
Formula operator!(const Formula& condition);

// On two's complement with as many bits as it takes. Each throws Beyond unless one operand, or the count, is a number.
Integer powerOfTwo(std::size_t exponent);
Formula lowBits(const Formula& value, std::size_t count);
Formula shiftedLeft(const Formula& value, const Formula& count); // to the right for a negative count
Formula bitwiseAnd(const Formula& left, const Formula& right);
Formula bitwiseOr(const Formula& left, const Formula& right);
Formula bitwiseXor(const Formula& left, const Formula& right);

} // namespace zrule::changes::symbolic
