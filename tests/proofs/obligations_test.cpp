#include "tests/proofs/deciding.hpp"

#include <doctest/doctest.h>

#include <algorithm>

using zrule::tests::Deciding;

namespace {

const std::string counterText = R"(
\begin{axdef} limit : \nat \end{axdef}
\begin{schema}{Counter} n : \nat \where n \leq limit \end{schema}
\begin{schema}{Inc} \Delta Counter \where n' = n + 1 \end{schema}
\begin{schema}{SafeInc} Inc \where n < limit \end{schema}
\begin{schema}{Full} \Xi Counter \where n = limit \end{schema}
\begin{zed} Step \defs SafeInc \lor Full \end{zed}
\begin{zed} Twice \defs Inc \semi Inc \end{zed}
)";

const std::string table = R"(
\begin{zed} [K, V] \end{zed}
\begin{schema}{Table} t : K \pfun V \\ log : K \pfun \seq V \end{schema}
)";

} // namespace

TEST_CASE("each paragraph and operation has its obligations, and a composition has no guard") {
    const std::vector<std::string> ids = Deciding(counterText).ids();
    for (const std::string id : {"axioms/consistent", "limit/defined", "Counter/defined", "Inc/defined", "Inc/feasible",
                                 "Inc/guard", "Inc/total", "Inc/deterministic", "Twice/total"}) {
        CHECK_MESSAGE(std::ranges::count(ids, id) == 1, id);
    }
    CHECK(std::ranges::count(ids, "Twice/guard") == 0);
}

TEST_CASE("a precondition that the invariant hides is found and spelt out") {
    Deciding deciding(counterText);
    const zrule::proofs::Decision decision = deciding.obligation("Inc/guard");
    REQUIRE(decision.witness);
    CHECK(decision.witness->hiddenConditions.size() == 1);
    CHECK(decision.witness->snapshot.state.at(0).value.small() == 0);
    CHECK(deciding.verdictOf("SafeInc/guard") == "proved");
    CHECK(deciding.verdictOf("SafeInc/total") == "refuted");
    CHECK(deciding.verdictOf("Step/total") == "proved");
    CHECK(deciding.verdictOf("Step/deterministic") == "proved");
    CHECK(deciding.verdictOf("Twice/feasible") == "proved");
}

TEST_CASE("only a proof refutes a claim that a model exists") {
    CHECK(Deciding(R"(\begin{axdef} n : \nat \where n < 0 \end{axdef})").verdictOf("axioms/consistent") == "refuted");
    CHECK(
        Deciding(counterText + R"(\begin{schema}{Never} Inc \where n' < n \end{schema})").verdictOf("Never/feasible") ==
        "refuted");
    CHECK(Deciding(R"(\begin{zed} [X] \end{zed} \begin{axdef} F : \finset X \where \# F > 5000 \end{axdef})")
              .verdictOf("axioms/consistent") == "unknown");
}

TEST_CASE("definitions that have no model are never called consistent") {
    for (const std::string text :
         {R"(\begin{axdef} f : \nat \fun \nat \where \forall n : \nat @ f~n = f~n + 1 \end{axdef})",
          R"(\begin{axdef} f : \nat \fun \nat \where \forall n : \nat @ f~n = f(n + 1) + 1 \end{axdef})",
          R"(\begin{gendef}[T] some : T \end{gendef})", R"(\begin{zed} T ::= t \ldata \power T \rdata \end{zed})"}) {
        INFO(text);
        CHECK(Deciding(text).verdictOf("axioms/consistent") != "proved");
    }
}

TEST_CASE("an initial state must exist in every model of the axioms") {
    CHECK(Deciding(counterText + R"(\begin{schema}{InitCounter} Counter' \where n' = 0 \end{schema})")
              .verdictOf("Counter/init") == "proved");
    CHECK(Deciding(counterText + R"(\begin{schema}{InitCounter} Counter \where n = 1 \end{schema})")
              .verdictOf("Counter/init") == "refuted");
    CHECK(Deciding(table + R"(\begin{schema}{Init} Table' \end{schema} \begin{schema}{Skip} \Xi Table \end{schema})")
              .verdictOf("Table/init") == "proved");
}

TEST_CASE("a paragraph is read from left to right, and schema operators pass on nothing") {
    Deciding deciding(table + R"(
        \begin{schema}{Has} Table \\ k? : K \where k? \in \dom t \end{schema}
        \begin{schema}{Reads} Table \\ k? : K \\ v! : V \where v! = t~k? \end{schema}
        \begin{schema}{Included} Has \\ v! : V \where v! = t~k? \end{schema}
        \begin{schema}{Late} Table \\ k? : K \\ v! : V \where v! = t~k? \land k? \in \dom t \end{schema}
        \begin{schema}{Either} Table \\ k? : K \\ v! : V \where k? \notin \dom t \lor v! = t~k? \end{schema}
        \begin{zed} Joined \defs Has \land [Table; k? : K; v! : V | v! = t~k?] \end{zed}
        \begin{zed} Named \defs Has \land Reads \end{zed})");
    CHECK(deciding.verdictOf("Reads/defined") == "refuted");
    CHECK(deciding.verdictOf("Included/defined") == "proved");
    CHECK(deciding.verdictOf("Late/defined") == "refuted");
    CHECK(deciding.verdictOf("Either/defined") == "proved");
    CHECK(deciding.verdictOf("Joined/defined") == "refuted");
    CHECK(deciding.verdictOf("Named/defined") == "proved");
}

TEST_CASE("generic paragraphs and axioms are checked for undefined terms too") {
    Deciding deciding(R"(
        \begin{axdef} d, q : \nat \where q = 6 \div d \end{axdef}
        \begin{schema}{Top}[T] s : \seq T \\ top : T \where top = head~s \end{schema}
        \begin{schema}{SafeTop}[T] s : \seq_1 T \\ top : T \where top = head~s \end{schema})");
    CHECK(deciding.verdictOf("d/defined") == "refuted");
    CHECK(deciding.verdictOf("Top/defined") == "refuted");
    CHECK(deciding.verdictOf("SafeTop/defined") == "proved");
}

TEST_CASE("a proof assumes nothing about an undefined term but its type") {
    Deciding deciding(table + R"(
        \begin{schema}{Copy} \Xi Table \\ k? : K \\ s! : \seq V \where s! = log~k? \end{schema}
        \begin{schema}{Peek} \Xi Table \\ k? : K \\ s! : \num \rel V \where s! = log~k? \end{schema})");
    // Outside its domain, `log` may give a relation that is no sequence.
    CHECK(deciding.verdictOf("Copy/total") != "proved");
    CHECK(deciding.verdictOf("Peek/deterministic") == "proved");
}

TEST_CASE("an after-state that no equation gives is guessed") {
    Deciding deciding(table + R"(
        \begin{schema}{Put} \Delta Table \\ k? : K \\ v? : V \where k? \in \dom t' \land t'~k? = v? \end{schema})");
    CHECK(deciding.verdictOf("Put/total") == "proved");
}

TEST_CASE("a nondeterministic operation gets the components that it leaves free") {
    const std::string text = table + R"(
        \begin{schema}{Pick} \Delta Table \\ k!, same! : K \\ k? : K \where k! \in \dom t \land t' = t \land same! = k? \end{schema})";
    Deciding deciding(text);
    const zrule::proofs::Decision decision = deciding.obligation("Pick/deterministic");
    REQUIRE(decision.witness);
    std::string names;
    for (const auto* component : decision.witness->leftFree) {
        names += component->name.plain() + " ";
    }
    CHECK(names == "log' k! ");
}

TEST_CASE("a free type without a base case is named as the obstacle") {
    Deciding deciding(R"(
        \begin{zed} T ::= c \ldata T \rdata \end{zed}
        \begin{zed} Stream ::= next \ldata \nat \cross Stream \rdata \end{zed}
        \begin{zed} Maybe ::= none | some \ldata T \rdata \end{zed})");
    const auto obstacleFor = [&](const std::string& type) {
        return deciding.goal(R"(\forall x, y : )" + type + " @ x = y").obstacle;
    };
    CHECK(obstacleFor("T").ends_with("the free type T, which has no base case"));
    CHECK(obstacleFor("Stream").ends_with("the free type Stream, which has no base case"));
    CHECK(obstacleFor("Maybe").ends_with("the free type T, which has no base case"));
}
