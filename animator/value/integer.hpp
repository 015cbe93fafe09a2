#pragma once

#include "animator/value/value.hpp"

namespace zrule::animator {

// Arithmetic without bounds. The inline part is the case in which everything fits the word.

Value addWide(const Value& one, const Value& other);
Value subtractWide(const Value& one, const Value& other);
Value multiplyWide(const Value& one, const Value& other);
Value divideWide(const Value& dividend, const Value& divisor);

inline bool bothSmall(const Value& one, const Value& other) {
    return one.isSmall() && other.isSmall();
}

inline Value add(const Value& one, const Value& other) {
    return bothSmall(one, other) ? Value::integer(one.small() + other.small()) : addWide(one, other);
}

inline Value subtract(const Value& one, const Value& other) {
    return bothSmall(one, other) ? Value::integer(one.small() - other.small()) : subtractWide(one, other);
}

inline Value negate(const Value& number) {
    return subtract(Value::integer(0), number);
}

inline Value multiply(const Value& one, const Value& other) {
    std::int64_t product = 0;
    if (bothSmall(one, other) && !__builtin_mul_overflow(one.small(), other.small(), &product)) {
        return Value::integer(product);
    }
    return multiplyWide(one, other);
}

// Rounds down. The divisor must not be 0.
inline Value divide(const Value& dividend, const Value& divisor) {
    if (!bothSmall(dividend, divisor)) {
        return divideWide(dividend, divisor);
    }
    const std::int64_t remainder = dividend.small() % divisor.small();
    const bool roundedUp = remainder != 0 && (remainder < 0) != (divisor.small() < 0);
    return Value::integer(dividend.small() / divisor.small() - (roundedUp ? 1 : 0));
}

// Has the sign of the divisor, which must not be 0.
inline Value modulo(const Value& dividend, const Value& divisor) {
    if (!bothSmall(dividend, divisor)) {
        return subtract(dividend, multiply(divisor, divideWide(dividend, divisor)));
    }
    const std::int64_t remainder = dividend.small() % divisor.small();
    const bool wrongSign = remainder != 0 && (remainder < 0) != (divisor.small() < 0);
    return Value::integer(wrongSign ? remainder + divisor.small() : remainder);
}

inline int sign(const Value& number) {
    return compare(number, Value::integer(0));
}

inline Value fromSize(std::size_t size) {
    return Value::integer(static_cast<std::int64_t>(size));
}

// The number if it lies in 0 .. 2^62, else the nearer of those two.
std::size_t clampToSize(const Value& number);

// The exponent must not be negative. Throws Gap if the result would have millions of digits.
Value power(const Value& base, const Value& exponent);

// Rounds down. The number must not be negative.
Value squareRoot(const Value& number);

} // namespace zrule::animator
