#include "tests/proofs/deciding.hpp"

#include <doctest/doctest.h>

using zrule::tests::Deciding;
using zrule::tests::expectVerdict;

namespace {

const char* const declarations = R"(
\begin{zed} [X, Y] \end{zed}
\begin{zed} Colour ::= red | green | blue \end{zed}
\begin{zed} Small ::= small \ldata 1 \upto 2 \rdata \end{zed}
\begin{zed} List ::= nil | cons \ldata X \cross List \rdata \end{zed}
\begin{zed} Rose ::= bud | rose \ldata \seq Rose \rdata \end{zed}
\begin{zed} Pairs[T] == T \cross T \end{zed}
\begin{axdef} limit : \nat \where limit \geq 2 \end{axdef}
\begin{gendef}[T] twice : T \fun \seq T \where \forall t : T @ twice~t = \langle t, t \rangle \end{gendef}
\begin{schema}{Store} keys : \power X \\ table : X \pfun Y \where keys = \dom table \end{schema}
)";

} // namespace

TEST_CASE("laws of sets, relations and functions are proved") {
    expectVerdict(
        declarations, "proved",
        {
            R"(\forall S, T : \power X @ \power (S \cap T) = (\power S) \cap (\power T))",
            R"(\forall SS : \power (\power X); S : \power X | S \in SS @ \bigcap SS \subseteq S \subseteq \bigcup SS)",
            R"(\forall S, T : \power X @ \langle S, T \setminus S \rangle \partition S \cup T)",
            R"(\forall R : X \rel Y; Q : Y \rel X @ (R \comp Q) \inv = Q \inv \comp R \inv)",
            R"(\forall f : X \inj Y; x : X @ f \inv (f~x) = x)",
            R"(\forall f, g : X \pfun Y @ \dom (f \oplus g) = \dom f \cup \dom g \land (\dom g) \ndres (f \oplus g) \subseteq f)",
            R"(\forall x : X @ (\mu y : X | y = x) = x)",
            R"(\forall S : \power X @ \exists_1 T : \power X @ T \subseteq S \land S \subseteq T)",
            R"(\forall R : X \rel X @ R \comp R \subseteq R \plus \land iter~2~R \subseteq R \star)",
        });
}

TEST_CASE("laws of numbers and counting are proved") {
    expectVerdict(declarations, "proved",
                  {
                      R"((-7) \div 2 = -4 \land 7 \div (-2) = -4 \land 7 \mod (-2) = -1 \land (-7) \mod 2 = 1)",
                      R"(\forall F, G : \finset X @ \# (F \cup G) + \# (F \cap G) = \# F + \# G)",
                      R"(\forall F : \finset X; x : X | x \in F @ \# (F \setminus \{ x \}) < \# F)",
                      R"(\forall S : \finset_1 \nat @ min~S \leq max~S)",
                      R"(\# Colour = 3 \land \# Small = 2 \land \# (1 \upto limit) > 1)",
                  });
}

TEST_CASE("laws of sequences and bags are proved") {
    expectVerdict(
        declarations, "proved",
        {
            R"(\forall s, t : \seq X @ rev (s \cat t) = rev~t \cat rev~s)",
            R"(\forall s : \seq_1 X @ front~s \cat \langle last~s \rangle = s \land tail~s \suffix s)",
            R"(\forall s : \seq X; f : X \fun Y @ \# (s \comp f) = \# s)",
            R"(\forall s : \seq X; S : \power X @ \ran (s \filter S) \subseteq S)",
            R"(\dcat \langle \langle 1 \rangle, \langle 2, 3 \rangle \rangle = squash \{ 2 \mapsto 1, 5 \mapsto 2, 9 \mapsto 3 \})",
            R"(\forall M, N : \bag X @ (M \uplus N) \uminus N = M \land M \subbageq 2 \otimes M)",
            R"(items \langle 1, 2, 1 \rangle = \lbag 2, 1, 1 \rbag)",
        });
}

TEST_CASE("free types, schemas, generics and axioms are understood") {
    expectVerdict(declarations, "proved",
                  {
                      R"(\forall l : List | l \neq nil @ \exists x : X; m : List @ l = cons(x, m))",
                      R"(\forall s, t : \seq Rose | rose~s = rose~t @ \ran s = \ran t \land rose~s \neq bud)",
                      R"(\forall p, q : Store | p.table = q.table @ p = q)",
                      R"(\forall x : X @ \# (twice~x) = 2 \land (x, x) \in Pairs[X])",
                      R"(limit > 1)",
                  });
}

TEST_CASE("false goals are refuted") {
    expectVerdict(declarations, "refuted",
                  {
                      R"(\forall S, T : \power X @ \power (S \cup T) = (\power S) \cup (\power T))",
                      R"(\forall R : X \rel X @ R \plus = R \cup (R \comp R))",
                      R"(\forall s, t : \seq X @ s \cat t = t \cat s)",
                      R"(\forall s : \seq X; S : \power X @ (s \filter S) \prefix s)",
                      R"(\forall M, N : \bag X @ (M \uminus N) \uplus N = M)",
                      R"(\forall F, G : \finset X @ \# (F \cup G) = \# F + \# G)",
                      R"(\forall r : Rose @ r = bud \lor r = rose \langle \rangle)",
                      R"(\forall p, q : Store | p.keys = q.keys @ p = q)",
                      R"(limit < 50000)",
                  });
}

TEST_CASE("a given set may be empty") {
    expectVerdict(declarations, "refuted",
                  {
                      R"(\exists x : X @ true)",
                      R"(\exists l : List @ l \neq nil)",
                      R"(\exists f : X \fun Y @ true)",
                      R"(\exists S : \power X @ S \neq \emptyset)",
                      R"(\forall f : X \pfun Y @ Y \neq \emptyset)",
                  });
}

TEST_CASE("a goal that can be undefined is refuted, whatever value the term might have") {
    expectVerdict(declarations, "refuted",
                  {
                      R"(\forall f : X \pfun Y; x : X @ f~x = f~x)",
                      R"(\forall R : X \rel Y; x : X | x \in \dom R @ R~x \in Y)",
                      R"(\forall n : \nat @ n \div n = 1)",
                      R"(\forall s : \seq X @ \# (tail~s) \geq 0)",
                      R"(small~3 \in Small)",
                      R"(\# \nat \geq 0)",
                      R"((\mu n : 1 \upto 2) \in \nat)",
                  });
}

TEST_CASE("what holds only for small or finite sets is never proved") {
    Deciding deciding(declarations);
    for (const std::string goal :
         {R"(\forall f : X \inj X @ f \in X \surj X)", R"(\forall F : \finset X @ \# F < 2000)"}) {
        INFO(goal);
        const zrule::proofs::Decision decision = deciding.goal(goal);
        CHECK(decision.verdict == zrule::proofs::Verdict::Bounded);
        CHECK(decision.scope >= 3);
    }
    CHECK(deciding.verdictOfGoal(R"(X \in \finset X)") == "refuted");
}

TEST_CASE("what cannot be encoded is named") {
    const zrule::proofs::Decision decision =
        Deciding(declarations).goal(R"(\forall S : \power X @ \forall x : S @ \# (twice[S]~x) = 2)");
    CHECK(decision.verdict == zrule::proofs::Verdict::Unknown);
    CHECK(decision.obstacle.find("twice") != std::string::npos);
}

TEST_CASE("a claim whose hypotheses fit no scope is unknown, and not bounded") {
    expectVerdict(declarations, "unknown",
                  {R"(\forall S : \finset X; a, b, c : \nat_1 | \# S > 30 @ a * a * a + b * b * b \neq c * c * c)"});
}
