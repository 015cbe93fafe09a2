#include "tests/proofs/deciding.hpp"
#include "tests/proofs/proving_run.hpp"
#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace zrule::tests {
namespace {

const char* const lockers = R"(
\begin{zed} [OWNER] \end{zed}
\begin{schema}{Lockers} owner : \nat_1 \fun OWNER \\ used : \nat \end{schema}
\begin{schema}{Assign} \Delta Lockers \\ o? : OWNER
\where used < 5 \\ used' = used + 1 \\ owner' = owner \oplus \{ used' \mapsto o? \} \end{schema}
\begin{schema}{Find} \Xi Lockers \\ o? : OWNER \\ n! : \nat \where n! \in 1 \upto used \\ owner~n! = o? \end{schema}
\begin{schema}{Clash} \Delta Lockers \where owner'~1 \neq owner~1 \\ owner' = owner \end{schema})";

const char* const timetable = R"(
\begin{zed} DAY ::= weekday | weekend \end{zed}
\begin{schema}{Hours} open : DAY \fun \nat \fun \power \nat \\ staff : \nat_1 \end{schema}
\begin{zed} SIGN ::= dark | showing \ldata Hours \rdata \end{zed}
\begin{schema}{Shop} Hours \\ sign, board : SIGN \where sign = showing~\theta Hours \end{schema}
\begin{schema}{Post} \Delta Shop \\ \Xi Hours \where 3 \in open~weekend~9 \\ board' \in \ran showing \end{schema})";

const char* const rules = R"(
\begin{axdef} odd : \power \num \where \forall n : \num @ n \in odd \iff n \mod 2 = 1 \end{axdef}
\begin{axdef} length : \seq \nat \fun \nat \\ triple : \nat \fun \nat
\where length~\langle\rangle = 0 \\ \forall n : \nat; s : \seq \nat @ length(\langle n \rangle \cat s) = 1 + length~s \\
  \forall n : \nat @ triple~n = 3 * n \end{axdef})";

TEST_CASE("a state that holds an array has examples") {
    Deciding deciding(lockers);
    CHECK(deciding.verdictOf("Assign/feasible") == "proved");
    CHECK(deciding.verdictOf("Assign/total") == "refuted");
    CHECK(deciding.verdictOf("Assign/deterministic") == "proved");
    CHECK(deciding.verdictOf("Find/guard") == "refuted");
    CHECK(deciding.verdictOf("Find/deterministic") == "refuted");
    CHECK(deciding.verdictOf("Clash/feasible") == "refuted");
}

TEST_CASE("infinite functions nest, also within constructors") {
    Deciding deciding(timetable);
    CHECK(deciding.verdictOf("Post/feasible") == "proved");
    CHECK(deciding.verdictOf("Post/total") == "refuted");
    CHECK(deciding.verdictOf("Post/deterministic") == "refuted");
}

TEST_CASE("a claim that only an infinite set refutes") {
    Deciding deciding(R"(\begin{zed} [A, B] \end{zed}
                         \begin{schema}{Queue} waiting : \power A \where \# waiting \leq 9 \end{schema})");
    CHECK(deciding.verdictOf("Queue/defined") == "refuted");
    CHECK(deciding.verdictOfGoal(R"(\forall s : \power \nat @ s \in \finset \nat)") == "refuted");
    CHECK(deciding.verdictOfGoal(R"(\forall f : A \fun B | B \in \finset B @ f \in A \ffun B)") == "refuted");
    CHECK(deciding.verdictOfGoal(R"(\forall s : \finset A; t : \power A | t \subseteq s @ t \in \finset A)") ==
          "proved");
}

TEST_CASE("what holds of every table with a default is not thereby proved, or even bounded") {
    Deciding deciding("");
    CHECK(deciding.verdictOfGoal(R"(\forall f : \nat \fun \nat @ \exists n : \nat @ f~n = f(n + 1))") != "proved");
    CHECK(deciding.verdictOfGoal(R"(\forall f : \nat \inj \nat @ f~0 = 0)") == "unknown");
    CHECK(deciding.verdictOfGoal(R"(\forall f, g : \nat \fun \nat | f~0 = g~0 @ f = g)") == "refuted");
    CHECK(deciding.verdictOfGoal(R"(\forall f : \nat \fun \nat @ f \oplus \{ 0 \mapsto f~0 \} = f)") == "proved");
}

TEST_CASE("constants that rules define are left to the animator") {
    Deciding deciding(rules);
    CHECK(deciding.verdictOf("axioms/consistent") == "proved");
    CHECK(deciding.verdictOfGoal(R"(\forall n : \nat @ triple~n = n)") == "refuted");
    CHECK(deciding.verdictOfGoal(R"(\forall n : \nat @ n \in odd)") == "refuted");
    CHECK(deciding.verdictOfGoal(R"(\forall n : \nat @ triple~n \geq n)") == "proved");
}

TEST_CASE("a loose constant may be a table with a default") {
    Deciding deciding(R"(\begin{axdef} fee : \nat \fun \nat \where \forall n : \nat @ fee~n > 2 \end{axdef})");
    CHECK(deciding.verdictOf("axioms/consistent") == "proved");
    CHECK(deciding.verdictOfGoal(R"(fee~1 \leq fee~2)") == "refuted");
    CHECK(deciding.verdictOfGoal(R"(fee~1 > 1)") == "proved");
}

TEST_CASE("rules that have no solution are not hidden by leaving them out") {
    Deciding deciding(
        R"(\begin{axdef} down : \nat \fun \nat \where \forall n : \nat @ down~n = down(n + 1) + 1 \end{axdef})");
    CHECK(deciding.verdictOf("axioms/consistent") != "proved");
}

// So many components that each question is guessed at first.
std::string largeSpecification() {
    std::string cells = "c0";
    for (int index = 1; index < 30; ++index) {
        cells += ", c" + std::to_string(index);
    }
    return R"(\begin{zed} [ID] \also The[X] == \{ x : X @ \{x\} \mapsto x \} \end{zed}
        \begin{schema}{Cells} )" +
           cells + R"( : \nat \end{schema}
        \begin{schema}{Big} Cells \\ log : \nat \fun \nat \\ chosen : \finset (\finset ID) \\ mode : 0 \upto 9 \end{schema}
        \begin{schema}{Keep} \Delta Big \\ \Xi Cells \where log' = log \\ chosen' = chosen \end{schema}
        \begin{schema}{Step} Keep \where mode < 9 \\ mode' = mode + 1 \end{schema}
        \begin{schema}{Leap} Keep \where The~chosen = \emptyset \\ mode' = mode - 1 \end{schema}
        \begin{schema}{Never} Keep \where mode > 9 \end{schema}
        \begin{zed} Either \defs Never \lor Keep \end{zed})";
}

TEST_CASE("a guess at a large question decides only what the replay confirms") {
    Deciding deciding(largeSpecification());
    CHECK(deciding.verdictOf("Step/feasible") == "proved");
    CHECK(deciding.verdictOf("Step/total") == "refuted");
    CHECK(deciding.verdictOf("Step/guard") == "proved");
    CHECK(deciding.verdictOf("Step/deterministic") == "proved");
    CHECK(deciding.verdictOf("Leap/feasible") == "proved");
    CHECK(deciding.verdictOf("Leap/guard") == "refuted");
    CHECK(deciding.verdictOf("Keep/total") == "proved");
    CHECK(deciding.verdictOf("Never/feasible") == "refuted");
    CHECK(deciding.verdictOf("Either/feasible") == "proved");
    CHECK(deciding.verdictOf("Either/deterministic") == "refuted");
}

TEST_CASE("a witness with an infinite function replays as it is") {
    const Workspace workspace;
    workspace.write("shop.tex", timetable);
    const Run proof = workspace.zrule({"prove", "shop.tex", "--no-cache", "--format", "json"});
    workspace.write("witness.json", obligationIn(proof, "Post/total").at("witness").dump());
    const Run replay = workspace.zrule({"run", "shop.tex", "--op", "Post", "--state", "witness.json"});
    CHECK(replay.exitCode == 1);
    CHECK(contains(replay.out + replay.err, "no outcome"));
}

} // namespace
} // namespace zrule::tests
