#include "tests/proofs/deciding.hpp"
#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

using namespace zrule::tests;

namespace {

const std::string optional = R"(
\begin{zed} [KEY] \end{zed}
\begin{zed} Maybe[T] == \{ s : \finset T | \# s \leq 1 \} \end{zed}
\begin{zed} only[T] == \{ t : T @ \{ t \} \mapsto t \} \end{zed}
\begin{schema}{Card} owner : KEY \\ hours : \power \nat \\ signer : Maybe[KEY] \end{schema}
\begin{zed} Slot ::= vacant | holding \ldata Card \rdata \end{zed}
)";

// Forty counters, each of which is at most the next.
std::string largeState() {
    std::string declarations = "c0 : \\nat";
    std::string order = "true";
    for (int i = 1; i < 40; ++i) {
        declarations += fmt::format(R"( \\ c{} : \nat)", i);
        order += fmt::format(R"( \\ c{} \leq c{})", i - 1, i);
    }
    return R"(\begin{schema}{Counters} )" + declarations + R"( \where )" + order + R"( \end{schema})";
}

} // namespace

TEST_CASE("optional values and the inverse of a constructor are understood") {
    Deciding deciding(optional);
    for (const auto& [goal, verdict] : {
             std::pair{R"(\forall c : Maybe[Card] | c \neq \emptyset @ (only~c).owner \in KEY)", "proved"},
             std::pair{R"(\forall c : Card | c.signer \neq \emptyset @ only~c.signer \in c.signer)", "proved"},
             std::pair{R"(\forall s : Slot | s \in \ran holding @ holding (holding \inv s) = s)", "proved"},
             std::pair{R"(\forall k : Maybe[KEY] @ only~k \in KEY)", "refuted"},
             std::pair{R"(\forall k : \finset_1 KEY @ only~k \in KEY)", "refuted"},
             std::pair{R"(\forall s : Slot @ holding \inv s \in Card)", "refuted"},
         }) {
        INFO(std::string(goal));
        CHECK(deciding.verdictOfGoal(goal) == verdict);
    }
}

TEST_CASE("a function that is given as a set of pairs is known to be one") {
    Deciding deciding(R"(\begin{zed} [A] \end{zed}
        \begin{zed} always == \{ a : A; f : \nat \fun A | f = (\lambda n : \nat @ a) \} \end{zed})");
    CHECK(deciding.verdictOfGoal(R"(\forall a : A; n : \nat @ always~a~n = a)") == "proved");
    CHECK(deciding.verdictOfGoal(R"(\forall a : A; n : \num @ always~a~n = a)") != "proved");
}

TEST_CASE("in a large state, a claim is decided by what is next to it, or failing that by all") {
    Deciding deciding(largeState() + R"(
        \begin{schema}{Near} Counters \where c3 > 0 \\ c0 \div c4 \geq 0 \end{schema}
        \begin{schema}{Far} Counters \where c0 > 0 \\ 1 \div c39 \geq 0 \end{schema}
        \begin{schema}{Unsafe} Counters \where c39 > 0 \\ 1 \div c0 \geq 0 \end{schema}
        \begin{schema}{Idle} \Delta Counters \where c0' = c0 \end{schema}
        \begin{schema}{Raise} \Delta Counters \where c0' = c0 + 1 \\ c1' = c1 \end{schema})");
    CHECK(deciding.verdictOf("Near/defined") == "proved");
    CHECK(deciding.verdictOf("Far/defined") == "proved");
    CHECK(deciding.verdictOf("Unsafe/defined") == "refuted");
    CHECK(deciding.verdictOf("Idle/guard") == "proved");
    CHECK(deciding.verdictOf("Raise/guard") == "refuted");
}

TEST_CASE("--only decides the obligations that it names") {
    const Workspace workspace;
    const std::string file = projectFile("specs/rename.tex");
    const Run one = workspace.zrule({"prove", file, "--no-cache", "--only", "Graph/defined"});
    CHECK(one.exitCode == 0);
    CHECK(one.out == "Graph/defined proved\n");
    const Run wrong = workspace.zrule({"prove", file, "--only", "Graph/total"});
    CHECK(wrong.exitCode == 2);
    CHECK(contains(wrong.err, "no obligation `Graph/total`"));
}
