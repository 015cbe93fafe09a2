#include "animator/value/integer.hpp"
#include "animator/value/sets.hpp"

#include <doctest/doctest.h>

#include <random>
#include <set>

namespace zrule::animator {
namespace {

// Numbers on both sides of what fits half a word, and of what fits a word.
std::int64_t awkwardNumber(std::mt19937_64& random) {
    const std::array<std::int64_t, 4> edges{0, std::int64_t{1} << 27U, std::int64_t{1} << 62U, 1000};
    const std::int64_t magnitude = edges[random() % edges.size()] + static_cast<std::int64_t>(random() % 5) - 2;
    return random() % 2 == 0 ? magnitude : -magnitude;
}

TEST_CASE("pairs order as their parts do, whether or not they fit the word") {
    std::mt19937_64 random(1);
    for (int round = 0; round < 5000; ++round) {
        const std::pair one{awkwardNumber(random), awkwardNumber(random)};
        const std::pair other{awkwardNumber(random), awkwardNumber(random)};
        const Value left = Value::pair(Value::integer(one.first), Value::integer(one.second));
        const Value right = Value::pair(Value::integer(other.first), Value::integer(other.second));
        REQUIRE((left < right) == (one < other));
        REQUIRE((left == right) == (one == other));
        REQUIRE(left.first().digits() == std::to_string(one.first));
        REQUIRE(left.second().digits() == std::to_string(one.second));
    }
}

TEST_CASE("division rounds down and undoes multiplication, at every size") {
    std::mt19937_64 random(2);
    for (int round = 0; round < 5000; ++round) {
        const Value dividend = multiply(Value::integer(awkwardNumber(random)), Value::integer(awkwardNumber(random)));
        const Value divisor = Value::integer(awkwardNumber(random));
        if (sign(divisor) == 0) {
            continue;
        }
        const Value remainder = modulo(dividend, divisor);
        REQUIRE(add(multiply(divide(dividend, divisor), divisor), remainder) == dividend);
        REQUIRE(sign(remainder) != -sign(divisor));
        REQUIRE(sign(subtract(divisor, remainder)) == sign(divisor));
    }
}

TEST_CASE("a number that comes back into the word is the same value") {
    const Value wide = Value::decimal("100000000000000000000");
    CHECK(subtract(wide, Value::decimal("99999999999999999993")).word() == Value::integer(7).word());
    CHECK(Value::decimal("010") == Value::integer(10));
    CHECK_FALSE(Value::decimal("1e3"));
    CHECK_FALSE(Value::decimal("-"));
}

TEST_CASE("interpolation search finds what a plain search finds, however the members lie") {
    std::mt19937_64 random(3);
    for (int round = 0; round < 300; ++round) {
        std::set<std::int64_t> expected;
        std::vector<Value> members;
        const auto skewed = [&] { return static_cast<std::int64_t>(random() % (1 + (1U << (random() % 12)))) - 9; };
        for (std::size_t count = random() % 200; count > 0; --count) {
            members.push_back(Value::integer(*expected.insert(skewed()).first));
        }
        const Value set = Value::set(members);
        REQUIRE(set.members().size() == expected.size());
        for (int probe = 0; probe < 100; ++probe) {
            const std::int64_t number = skewed() - 1;
            REQUIRE(contains(set, Value::integer(number)) == expected.contains(number));
        }
    }
}

} // namespace
} // namespace zrule::animator
