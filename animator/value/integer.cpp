#include "animator/value/integer.hpp"

#include "animator/value/cells.hpp"
#include "animator/value/gap.hpp"

#include <boost/multiprecision/cpp_int.hpp>

namespace zrule::animator {
namespace {

using Big = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

// One multiplication or printing of a larger number takes so long that a time limit would be overrun.
constexpr std::size_t maxBits = std::size_t{1} << 22U;

// Invariant: the number does not fit the word.
struct BigIntegerCell : Cell {
    Big number;
};

Big widen(const Value& value) {
    return value.isSmall() ? Big(value.small()) : static_cast<const BigIntegerCell*>(value.cell())->number;
}

Value onHeap(Big number) {
    return Value::adopt(new BigIntegerCell{{.form = Cell::Form::BigInteger}, std::move(number)});
}

Value narrow(Big number) {
    if (number >= INT64_MIN / 2 && number <= INT64_MAX / 2) {
        return Value::integer(number.convert_to<std::int64_t>());
    }
    return onHeap(std::move(number));
}

std::size_t bitsOf(const Big& number) {
    return number.is_zero() ? 0 : msb(abs(number)) + 1;
}

[[noreturn]] void refuseSize() {
    giveUp("the number would have more than a million digits");
}

} // namespace

Value Value::wideInteger(std::int64_t number) {
    return onHeap(number);
}

Value Value::decimal(std::string_view text) {
    const bool negative = text.starts_with('-');
    std::string_view magnitude = text.substr(negative ? 1 : 0);
    if (magnitude.empty() || magnitude.find_first_not_of("0123456789") != std::string_view::npos) {
        return {};
    }
    // Boost would read a leading zero as octal.
    magnitude.remove_prefix(std::min(magnitude.find_first_not_of('0'), magnitude.size() - 1));
    const Big number{std::string(magnitude)};
    return narrow(negative ? -number : number);
}

std::string Value::digits() const {
    return isSmall() ? std::to_string(small()) : widen(*this).str();
}

void destroyBigInteger(Cell* cell) {
    delete static_cast<BigIntegerCell*>(cell);
}

int compareBigIntegers(const Value& one, const Value& other) {
    return std::clamp(widen(one).compare(widen(other)), -1, 1);
}

std::size_t hashBigInteger(const Value& value) {
    return hash_value(widen(value));
}

Value addWide(const Value& one, const Value& other) {
    return narrow(widen(one) + widen(other));
}

Value subtractWide(const Value& one, const Value& other) {
    return narrow(widen(one) - widen(other));
}

Value multiplyWide(const Value& one, const Value& other) {
    const Big left = widen(one);
    const Big right = widen(other);
    if (bitsOf(left) + bitsOf(right) > maxBits) {
        refuseSize();
    }
    return narrow(left * right);
}

Value divideWide(const Value& dividend, const Value& divisor) {
    Big quotient;
    Big remainder;
    divide_qr(widen(dividend), widen(divisor), quotient, remainder);
    if (!remainder.is_zero() && remainder.sign() != sign(divisor)) {
        --quotient;
    }
    return narrow(std::move(quotient));
}

std::size_t clampToSize(const Value& number) {
    if (sign(number) < 0) {
        return 0;
    }
    return static_cast<std::size_t>(number.isSmall() ? number.small() : INT64_MAX / 2);
}

Value power(const Value& base, const Value& exponent) {
    const Big factor = widen(base);
    const std::size_t count = clampToSize(exponent);
    if (factor == 0 || factor == 1) {
        return count == 0 ? Value::integer(1) : base;
    }
    if (count > maxBits / bitsOf(factor)) {
        refuseSize();
    }
    return narrow(pow(factor, static_cast<unsigned>(count)));
}

Value squareRoot(const Value& number) {
    return narrow(sqrt(widen(number)));
}

} // namespace zrule::animator
