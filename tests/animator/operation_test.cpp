#include "tests/animator/animated.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace zrule::tests {
namespace {

using animator::RunStatus;
using Phrases = std::vector<std::vector<std::string>>;
using Outcomes = std::vector<std::string>;

constexpr const char* store = R"(
    \begin{zed} [KEY, DATA] \end{zed}
    \begin{schema}{Store} table : KEY \pfun \seq DATA; count : \nat \where count = \# table \land count \leq 2 \end{schema}
    \begin{schema}{Add} \Delta Store; k? : KEY \where k? \notin \dom table \\ table' = table \cup \{k? \mapsto \langle \rangle\} \end{schema}
    \begin{schema}{Drop} \Delta Store; k? : KEY \where k? \in \dom table \\ table' = \{k?\} \ndres table \end{schema}
    \begin{schema}{Peek} \Xi Store; k? : KEY; d! : DATA \where d! = head (table(k?)) \end{schema}
    \begin{schema}{Unused} \Xi Store; k! : KEY \where k! \notin \dom table \end{schema}
    \begin{schema}{Havoc} \Delta Store \end{schema}
    \begin{schema}{Times} \Xi Store; n? : 1 \upto 3 \end{schema}
    \begin{zed} Toggle \defs Add \lor Drop \also Twice \defs Toggle \semi Toggle \end{zed})";

std::string with(const std::string& inputs, const std::string& given = "{}") {
    return R"({"state": {"table": {"a": ["x"], "b": []}, "count": 2}, "inputs": )" + inputs + R"(, "given": )" + given +
           "}";
}

TEST_CASE("an operation has the outcome of the branch that applies") {
    Animated z(store);
    const animator::Run run = z.run("Toggle", with(R"({"k": "a"})"));
    CHECK(z.outcomes(run) == Outcomes{R"({"table": {"b": []}, "count": 1})"});
    CHECK(run.more == false);
    CHECK(z.outcomes(z.run("Twice", with(R"({"k": "a"})"))) ==
          Outcomes{R"({"table": {"a": [], "b": []}, "count": 2})"});
}

TEST_CASE("with no outcome, each branch names an irreducible conflict") {
    Animated z(store);
    const animator::Run run = z.run("Toggle", with(R"({"k": "c"})"));
    CHECK(run.status == RunStatus::NoOutcome);
    CHECK(z.phrases(run.why) ==
          Phrases{{R"(count = \# table)", R"(count \leq 2)", R"(table' = table \cup \{k? \mapsto \langle \rangle\})"},
                  {R"(k? \in \dom table)"}});
    CHECK(run.why.front().irreducible);
}

TEST_CASE("a broken invariant, a bad input and an undefined term are told apart") {
    Animated z(store);
    const animator::Run broken = z.run("Havoc", R"({"state": {"table": {}, "count": 1}})");
    CHECK(broken.status == RunStatus::BrokenInvariant);
    CHECK(z.phrases(broken.why) == Phrases{{R"(count = \# table)"}});
    CHECK(z.run("Times", with(R"({"n": 4})")).status == RunStatus::BrokenInputs);
    const animator::Run undefined = z.run("Peek", with(R"({"k": "b"})"));
    REQUIRE(undefined.status == RunStatus::Undefined);
    CHECK(undefined.gap->term->op == checker::Op::Head);
}

TEST_CASE("an open set always has a fresh element, and a closed one may not") {
    Animated z(store);
    const animator::Run open = z.run("Unused", with("{}"), 3);
    CHECK(open.outcomes.size() == 3);
    CHECK(open.more == true);
    CHECK(z.run("Unused", with("{}", R"({"KEY": ["a", "b"]})")).status == RunStatus::NoOutcome);
    const animator::Run one = z.run("Unused", with("{}", R"({"KEY": ["a", "b", "c"]})"), 3);
    CHECK(one.outcomes.size() == 1);
    CHECK(one.more == false);
}

TEST_CASE("unconstrained components give distinct outcomes, all of which the operation allows") {
    Animated z(store);
    const animator::Run run = z.run("Havoc", with("{}", R"({"KEY": ["a", "b"], "DATA": ["x"]})"), 20);
    Outcomes outcomes = z.outcomes(run);
    std::ranges::sort(outcomes);
    CHECK(outcomes.size() == 20);
    CHECK(std::ranges::adjacent_find(outcomes) == outcomes.end());
    const checker::Operation havoc = checker::findOperation(z.specification(), "Havoc");
    animator::Outcome outcome = run.outcomes.back();
    CHECK(z.animator().allows(havoc, outcome).truth == animator::Truth::True);
    outcome.state.back().value = animator::Value::integer(7);
    CHECK(z.animator().allows(havoc, outcome).truth == animator::Truth::False);

    const animator::Run empty =
        z.run("Havoc", R"({"state": {"table": {}, "count": 0}, "given": {"KEY": [], "DATA": []}})", 5);
    CHECK(empty.outcomes.size() == 1);
    CHECK(empty.more == false);
}

TEST_CASE("a constructor's argument must be in its domain") {
    Animated z(R"(\begin{zed} T ::= none | some \ldata \nat \rdata \end{zed}
                  \begin{schema}{Keep} t, t' : \seq T \where t' = t \end{schema})");
    CHECK(z.run("Keep", R"({"state": {"t": ["none", {"some": 1}]}})").status == RunStatus::Outcomes);
    CHECK(z.run("Keep", R"({"state": {"t": ["none", {"some": -1}]}})").status == RunStatus::BrokenInvariant);
}

} // namespace
} // namespace zrule::tests
