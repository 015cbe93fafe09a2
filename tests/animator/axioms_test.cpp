#include "tests/animator/animated.hpp"

#include <doctest/doctest.h>

namespace zrule::tests {
namespace {

using animator::Truth;

TEST_CASE("loose constants are picked to suit the state") {
    Animated z(R"(
        \begin{axdef} limit, spare : \nat \where limit \leq 10 \land spare = limit + 1 \end{axdef}
        \begin{schema}{S} n : \nat \where n < spare \end{schema}
        \begin{schema}{Fill} \Delta S \where n' = limit \end{schema})");
    const animator::Run run = z.run("Fill", R"({"state": {"n": 7}})");
    CHECK(z.outcomes(run) == std::vector<std::string>{R"({"n": 7})"});
    REQUIRE(z.animator().pickedConstants().size() == 1);
    CHECK(z.animator().pickedConstants().front().value.digits() == "7");
    CHECK(z.evaluate("spare") == "8");

    CHECK(z.run("Fill", R"({"state": {"n": 11}})").status == animator::RunStatus::BrokenInvariant);
    CHECK(z.run("Fill", R"({"constants": {"limit": 3}, "state": {"n": 7}})").status ==
          animator::RunStatus::BrokenInvariant);
}

TEST_CASE("recursive axioms define functions") {
    Animated z(R"(
        \begin{zed} T ::= leaf | node \ldata T \cross T \rdata \end{zed}
        \begin{axdef} fib : \nat \fun \nat; size : T \fun \nat; plus : \nat \fun \nat \fun \nat; even : \power \nat \where
          fib(0) = 0 \land fib(1) = 1 \\ \forall n : \nat @ fib(n + 2) = fib(n + 1) + fib(n) \\
          size~leaf = 1 \\ \forall l, r : T @ size(node(l, r)) = size~l + size~r \\
          \forall a, b : \nat @ plus~a~b = a + b \\
          \forall n : \nat @ n \in even \iff n \mod 2 = 0
        \end{axdef})");
    CHECK(z.evaluate("fib(100)") == "354224848179261915075");
    CHECK(z.evaluate("size(node(leaf, node(leaf, leaf)))") == "3");
    CHECK(z.evaluate("plus~2~3") == "5");
    CHECK(z.evaluate(R"(even \cap (1 \upto 5))") == "{2, 4}");
    CHECK(z.evaluate("fib(-1)") == "undefined");
    animator::Trust trust;
    CHECK(z.animator().checkAxioms(&trust).truth == Truth::True);
    CHECK_FALSE(trust.conjuncts.empty());
}

TEST_CASE("what the axioms do not settle is unknown") {
    Animated z(R"(\begin{axdef} loop, part, clash : \nat \fun \nat \where
                    \forall n : \nat @ loop(n) = loop(n + 1) \\ \forall n : \nat_1 @ part(n) = n \\
                    (\forall n : \nat @ clash(n) = n) \land (\forall n : \nat @ clash(n) = n * n) \end{axdef})");
    checkAllAre(z, "unknown", {"loop(0)", "part(0)", "clash(2)"});
    CHECK(z.evaluate("part(1) + clash(1)") == "2");
}

TEST_CASE("generic definitions work at each type") {
    Animated z(R"(
        \begin{zed} Twice[X] == X \cross X \end{zed}
        \begin{gendef}[X] length : \seq X \fun \nat; nothing : \power X \where
          length~\langle \rangle = 0 \\ \forall x : X; s : \seq X @ length(\langle x \rangle \cat s) = 1 + length~s \\
          nothing = \emptyset
        \end{gendef})");
    CHECK(z.evaluate(R"(length~\langle 4, 5 \rangle + length~\langle \{1\} \rangle)") == "3");
    CHECK(z.evaluate(R"(\# Twice[1 \upto 3] + \# Twice[\{\{1\}\}] + \# nothing[\nat])") == "10");
    CHECK(z.evaluate(R"(length[1 \upto 2] \langle 3 \rangle)") == "undefined");
}

TEST_CASE("loose constants are picked together, or taken from the snapshot") {
    Animated z(R"(\begin{axdef} low, fixed : \nat \where low \geq 1 \land 2 * fixed = 6 \end{axdef}
                  \begin{zed} Room == 0 \upto low \end{zed}
                  \begin{axdef} high : Room \where high > 4 \end{axdef})");
    CHECK(z.evaluate("(low, high, fixed)") == "(5, 5, 3)");
    CHECK(z.animator().pickedConstants().size() == 2);
    z.load(R"({"constants": {"low": 9, "high": 7}, "state": {}})");
    CHECK(z.evaluate("(low, high)") == "(9, 7)");
    CHECK(z.animator().checkAxioms().truth == Truth::True);
    CHECK(z.animator().pickedConstants().empty());
    z.load(R"({"constants": {"low": 2}, "state": {}})");
    const animator::Judgement broken = z.animator().checkAxioms();
    CHECK(broken.truth == Truth::False);
    CHECK(z.phrases(broken.why) == std::vector<std::vector<std::string>>{{"high : Room", "high > 4"}});
}

TEST_CASE("a function on a closed given set is found by search") {
    Animated z(
        R"(\begin{zed} [X] \end{zed} \begin{axdef} other : X \fun X \where \forall x : X @ other(x) \neq x \end{axdef})");
    CHECK(z.animator().checkAxioms().truth == Truth::Unknown);
    z.load(R"({"given": {"X": ["a", "b"]}, "state": {}})");
    CHECK(z.evaluate("other") == "{a |-> b, b |-> a}");
    z.load(R"({"given": {"X": ["a"]}, "state": {}})");
    CHECK(z.animator().checkAxioms().truth == Truth::False);
}

} // namespace
} // namespace zrule::tests
