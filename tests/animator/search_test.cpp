#include "animator/search/solver.hpp"
#include "tests/animator/animated.hpp"

#include <doctest/doctest.h>

#include <random>

namespace zrule::tests {
namespace {

TEST_CASE("arithmetic bounds the search for integers") {
    Animated z;
    CHECK(z.evaluate(R"(\{ x, y : \nat | x + y = 2 \})") == "{0 |-> 2, 1 |-> 1, 2 |-> 0}");
    CHECK(z.evaluate(R"(\{ x : \num | x * x < 3 \})") == "{-1, 0, 1}");
    CHECK(z.evaluate(R"(\{ x : \num | 3 * x + 1 = 22 \lor x = 0 \})") == "{0, 7}");
    CHECK(z.evaluate(R"(\forall n : \nat @ n + 1 > 0)") == "true");
    CHECK(z.evaluate(R"(\exists a, b : \num @ a * a * a + b * b * b = -19)") == "true");
}

TEST_CASE("where two claims differ, the one that holds bounds the search") {
    Animated z;
    CHECK(z.evaluate(R"(\{ n : \nat | \lnot (n \in \{ 1, 2 \} \iff n \in \{ 2, 3 \}) \})") == "{1, 3}");
    CHECK(z.evaluate(R"(\forall a, b : \nat @ (a, b) \in \{ (1, 2), (3, 4) \} \iff (b, a) \in \{ (2, 1), (4, 3) \})") ==
          "true");
}

TEST_CASE("equations take values apart") {
    Animated z(R"(\begin{zed} T ::= leaf | node \ldata T \cross \nat \cross T \rdata \end{zed})");
    CHECK(z.evaluate(R"((\mu l, r : T; n : \nat | node(l, n, r) = node(leaf, 4, leaf) @ n))") == "4");
    CHECK(z.evaluate(R"(\# \{ s, t : \seq \nat | s \cat t = \langle 1, 2, 3 \rangle \})") == "4");
    CHECK(z.evaluate(R"(\exists t : T @ t \neq leaf)") == "true");
    CHECK(z.evaluate("node(leaf, -1, leaf)") == "undefined");
}

TEST_CASE("a search that leaves out candidates which are undefined proves nothing") {
    Animated z(R"(\begin{zed} [X] \end{zed})");
    checkAllAre(z, "unknown",
                {R"(\forall s : \power \nat @ \# s \geq 0)", R"(\exists s : \power X @ \# s < 0)",
                 R"(\exists s : \power \nat @ \# s \leq 1 \land 1 \in s \land 2 \in s)",
                 R"(\exists f : \nat \pfun \nat @ \# f = 0 \land 1 \in \dom f)",
                 R"(\# \{ s : \power \nat | \# s = 0 \})",
                 R"(\exists f : \{ 1, 2 \} \pfun \{ 7 \} @ rev~f = \langle 7 \rangle \land 2 \in \dom f)",
                 R"(\exists f : \{ 1, 2 \} \pfun \{ 7 \} @ items~f = \lbag 7 \rbag \land 2 \in \dom f)"});
    checkAllTrue(z, {R"(\forall s : \finset \nat @ \# s \geq 0)", R"(\forall s : \power (1 \upto 40) @ \# s \geq 0)",
                     R"(\forall f : \nat \ffun X @ \# f \geq 0)", R"(\forall s : \seq \nat @ \# s \geq 0)",
                     R"(\exists s : \power \nat @ \# s = 3 \land 1000 \in s)",
                     R"(\{ s : \seq \nat | rev~s = \langle 1, 2 \rangle \} = \{ \langle 2, 1 \rangle \})"});
}

TEST_CASE("unknown sets are built point by point") {
    Animated z;
    CHECK(z.evaluate(R"(\# \{ q : 1 \upto 8 \inj 1 \upto 8 | \forall i, j : 1 \upto 8 | i < j @
                        q(i) - q(j) \neq j - i \land q(j) - q(i) \neq j - i \})") == "92");
    CHECK(z.evaluate(R"(\# \{ s : \power (1 \upto 15) | \forall n : s @ n + 1 \notin s \})") == "1597");
    CHECK(z.evaluate(R"((\mu s : \seq \nat | items~s = \lbag 3, 1, 2, 1 \rbag \land
                        (\forall i, j : \dom s | i < j @ s(i) \leq s(j))))") == "<<1, 1, 2, 3>>");
    CHECK(
        z.evaluate(R"((\mu f : \nat \pfun \nat | \dom f = \{7, 9\} \land (\forall x : \{7, 9\} @ f(x) = 1000 * x)))") ==
        "{7 |-> 7000, 9 |-> 9000}");
    CHECK(z.evaluate(R"(\exists f : \nat \pfun \seq \nat @ f(3)(2) = 500 \land 4 \notin \dom f)") == "true");
}

TEST_CASE("an infinite choice does not hold up a failure that is independent of it") {
    Animated z;
    CHECK(z.evaluate(R"(\exists s, t : \seq \nat; b : 1 \upto 3 @ s \neq t \land b * b = 5)") == "false");
    CHECK(z.evaluate(R"(\exists f : \nat \pfun \nat @ (1, 2) \in f \land (1, 3) \in f)") == "false");
}

TEST_CASE("an open given set is infinite, and is still searched exactly") {
    Animated z(R"(\begin{zed} [X] \end{zed})");
    checkAllTrue(z, {R"(\forall x : X @ \exists y : X @ x \neq y)",
                     R"(\forall x, y : X @ \exists z : X @ z \notin \{x, y\})", R"(\lnot (\exists_1 x : X @ true))",
                     R"(X \notin \finset X)"});
    CHECK(z.evaluate(R"(\# X)") == "undefined");
    z.load(R"({"given": {"X": ["b", "a"]}, "state": {}})");
    CHECK(z.evaluate("X") == "{a, b}");
    CHECK(z.evaluate(R"(\forall x, y : X @ \exists z : X @ z \notin \{x, y\})") == "false");
    z.load(R"({"given": {"X": []}, "state": {}})");
    checkAllTrue(z, {R"(\forall x : X @ false)", R"(\# (X \pfun \seq \nat) = 1)", R"(\seq X = \{ \langle \rangle \})"});
}

TEST_CASE("an index finds the same pairs as a scan") {
    Animated z;
    CHECK(z.evaluate(R"(\# \{ a, b : 1 \upto 20000 | a \div 2 = b \div 2 \})") == "39998");
    CHECK(z.evaluate(R"(\forall a, b : 0 \upto 40 | a > 20 \land 1000 \div a = 1000 \div b @ a \leq b + 40)") ==
          "true");
    CHECK(z.evaluate(R"(\forall a, b : 0 \upto 40 | a > 20 \land 1000 \div a = 1000 \div b @ b > 0)") == "undefined");
}

std::string randomPredicate(std::mt19937& random, int depth) {
    const std::vector<std::string> numbers{"x",     "y",    "1",    "2",       "x + y",       "y - 1",  "2 * x",
                                           "x * y", "f(x)", "f(1)", R"(\# s)", R"(2 \div x)", "f(f(2))"};
    const std::vector<std::string> sets{"s",           R"(\dom f)",    R"(\ran f)",
                                        R"(\{x, 1\})", R"(x \upto y)", R"(s \cup \{y\})"};
    const auto pick = [&](const std::vector<std::string>& choices) { return choices[random() % choices.size()]; };
    const auto inner = [&] { return randomPredicate(random, depth - 1); };
    std::vector<std::string> words;
    switch (random() % (depth == 0 ? 4 : 9)) {
    case 0:
    case 1:
        words = {pick(numbers), pick({"=", "=", "<", R"(\geq)", R"(\neq)"}), pick(numbers)};
        break;
    case 2:
        words = {pick(numbers), pick({R"(\in)", R"(\notin)"}), pick(sets)};
        break;
    case 3:
        words = {pick(sets), pick({"=", R"(\subseteq)"}), pick(sets)};
        break;
    case 4:
        words = {R"(\lnot)", inner()};
        break;
    case 5:
        words = {pick({R"(\forall)", R"(\exists)"}),
                 "k :",
                 pick(sets),
                 "@",
                 pick({"k", "f(k)"}),
                 pick({"=", "<"}),
                 pick(numbers)};
        break;
    default:
        words = {inner(), pick({R"(\land)", R"(\land)", R"(\lor)", R"(\implies)", R"(\iff)"}), inner()};
    }
    std::string text = "(";
    for (const std::string& word : words) {
        text.append(word).append(" ");
    }
    return text + ")";
}

// The second query hides the predicate from the planner, so that it can only generate and test.
TEST_CASE("planned search agrees with testing every candidate") {
    Animated z(
        R"(\begin{schema}{V} x, y : 0 \upto 2; s : \power (1 \upto 2); f : 1 \upto 2 \pfun 0 \upto 2 \end{schema})");
    for (unsigned seed = 0; seed < 300; ++seed) {
        std::mt19937 random(seed);
        const std::string predicate = randomPredicate(random, 2) + R"( \land )" + randomPredicate(random, 1);
        const std::string hidden = R"((\IF )" + predicate + R"( \THEN 1 \ELSE 0) = 1)";
        INFO("seed ", seed, ": ", predicate);
        CHECK(z.evaluate(R"(\{ V | )" + predicate + R"( \})") == z.evaluate(R"(\{ V | )" + hidden + R"( \})"));
        CHECK(z.evaluate(R"(\exists V @ )" + predicate) == z.evaluate(R"(\exists V @ )" + hidden));
    }
}

// Gives one fixed answer, right or wrong.
class Guesser final : public animator::Solver {
public:
    explicit Guesser(std::int64_t guess) : guess_(guess) {}

    animator::Solution solve(const animator::Problem& /*problem*/) override {
        return {animator::Truth::True, {animator::Value::integer(guess_)}};
    }

private:
    std::int64_t guess_;
};

TEST_CASE("a solver is asked where search gives up, and its answer is checked") {
    const std::string claim = R"(\exists n : \nat @ n \div 1000 = 123456789)";
    Guesser right(123'456'789'000);
    CHECK(Animated("", {.solver = &right, .patience = 1000}).evaluate(claim) == "true");
    Guesser wrong(5);
    CHECK(Animated("", {.solver = &wrong, .patience = 1000}).evaluate(claim) == "unknown");
}

} // namespace
} // namespace zrule::tests
