#include "tests/proofs/deciding.hpp"

#include <doctest/doctest.h>

using zrule::tests::Deciding;
using zrule::tests::expectVerdict;

namespace {

const char* const recursions = R"(
\begin{zed} [X] \end{zed}
\begin{zed} Tree ::= leaf | node \ldata Tree \cross X \cross Tree \rdata \end{zed}
\begin{axdef} mirror : Tree \fun Tree \\ size : Tree \fun \nat \where
  mirror~leaf = leaf \\ size~leaf = 0 \\
  \forall l, r : Tree; x : X @ mirror(node(l, x, r)) = node(mirror~r, x, mirror~l) \\
  \forall l, r : Tree; x : X @ size(node(l, x, r)) = size~l + size~r + 1
\end{axdef}
\begin{axdef} total : \seq \nat \fun \nat \\ double : \nat \fun \nat \where
  total \langle \rangle = 0 \\ \forall n : \nat; s : \seq \nat @ total(\langle n \rangle \cat s) = n + total~s \\
  double~0 = 0 \\ \forall n : \nat @ double(n + 1) = double~n + 2
\end{axdef}
)";

std::string consistencyOf(const std::string& paragraphs) {
    return Deciding(paragraphs).verdictOf("axioms/consistent");
}

std::string box(const std::string& declarations, const std::string& predicates) {
    return R"(\begin{axdef} )" + declarations + R"( \where )" + predicates + R"( \end{axdef})";
}

} // namespace

TEST_CASE("induction over trees, sequences, numbers and paths is found unaided") {
    expectVerdict(
        recursions, "proved",
        {
            R"(\forall t : Tree @ mirror(mirror~t) = t)",
            R"(\forall t : Tree @ size(mirror~t) = size~t)",
            R"(\forall s, t : \seq \nat @ total(s \cat t) = total~s + total~t)",
            R"(\forall n : \nat @ double~n = 2 * n)",
            R"(\forall R : X \rel X; S : \power X | R \limg S \rimg \subseteq S @ R \star \limg S \rimg \subseteq S)",
            R"(\forall R, Q : X \rel X | R \subseteq Q @ R \plus \subseteq Q \plus)",
        });
}

TEST_CASE("a claim that fails at the base or in the step is refuted") {
    expectVerdict(recursions, "refuted",
                  {
                      R"(\forall t : Tree @ size~t > 0)",
                      R"(\forall R : X \rel X; S : \power X @ R \star \limg S \rimg \subseteq S \cup R \limg S \rimg)",
                  });
}

TEST_CASE("the library supplies pigeonhole, and sets are offered as witnesses") {
    expectVerdict(
        recursions, "proved",
        {
            R"(\forall s : \seq \nat | \ran s = 1 \upto \# s @ s \in \iseq \nat)",
            R"(\forall F : \finset X @ \forall f : F \inj F @ \ran f = F)",
            R"(\forall S, T : \power X | S \subseteq T @ \exists U : \power X @ S \cup U = T \land S \cap U = \emptyset)",
        });
}

TEST_CASE("recursive and generic definitions that have a solution are consistent") {
    CHECK(consistencyOf(recursions) == "proved");
    CHECK(consistencyOf(R"(\begin{gendef}[T] twice : T \fun \seq T \where
                             \forall t : T @ twice~t = \langle t, t \rangle \end{gendef})") == "proved");
}

TEST_CASE("a counterexample must be part of a model of all the axioms") {
    const std::string line = R"(\forall n : \nat @ f~n = k * n)";
    for (const auto& [paragraphs, goal] : {
             std::pair{box(R"(f : \nat \inj \nat; k : \nat)", line), R"(k \neq 0)"},
             std::pair{box(R"(f : \nat \fun 0 \upto 1000; k : \nat)", line), "k = 0"},
             std::pair{box(R"(f : \nat \surj \nat; k : \nat)", R"(\forall n : \nat @ f~n = n + k)"), "k = 0"},
             std::pair{std::string(R"(\begin{zed} [X] \end{zed} \begin{gendef}[A] c : A \fun X \end{gendef})"),
                       R"(X \neq \emptyset)"},
         }) {
        INFO(paragraphs);
        CHECK(Deciding(paragraphs).verdictOfGoal(goal) != "refuted");
    }
    CHECK(Deciding(box(R"(f : \nat \fun \nat; k : \nat)", line)).verdictOfGoal(R"(k \neq 0)") == "refuted");
}

TEST_CASE("rules that have no solution are never called consistent") {
    const std::string function = R"(f : \nat \fun \nat)";
    for (const std::string& paragraphs : {
             box(function, R"(\forall n : \nat @ f~n = f~n + 1)"),
             box(function, R"(\forall n : \nat @ f~n = f(n + 1) + 1)"),
             box(function, R"(\forall n : \nat @ f~n = 1000000 - n)"),
             box(function,
                 R"((\forall n : \nat | n \leq 99999 @ f~n = 0) \land (\forall n : \nat | n \geq 99999 @ f~n = 1))"),
             box(function, R"((\forall n : \nat @ f~n = n) \land (\forall n : \nat @ f~n < 99999))"),
             box(R"(f : \nat \inj \nat)", R"(\forall n : \nat @ f~n = n \mod 99999)"),
             box(R"(f, g : \nat \fun \nat)", R"(\forall n : \nat @ f~n = g~n + 1 \land g~n = f~n + 1)"),
             box(R"(odd : \power \num)", R"(\forall n : \num @ n \in odd \iff n \notin odd)"),
             std::string(R"(\begin{gendef}[T] some : T \end{gendef})"),
             std::string(R"(\begin{gendef}[T] pick : \power T \fun T \where
                              \forall S : \power T @ pick~S \in S \end{gendef})"),
             std::string(R"(\begin{zed} Big ::= big \ldata \power Big \rdata \end{zed})") + box("b : Big", "true"),
         }) {
        INFO(paragraphs);
        CHECK(consistencyOf(paragraphs) != "proved");
    }
}
