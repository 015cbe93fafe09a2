#include "tests/animator/animated.hpp"

#include <doctest/doctest.h>

namespace zrule::tests {
namespace {

TEST_CASE("numbers") {
    Animated z;
    CHECK(z.evaluate("9223372036854775807 + 1") == "9223372036854775808");
    CHECK(z.evaluate(R"(((-7) \div 2, (-7) \mod 2, 7 \mod (-2), succ~4))") == "(-4, 1, -1, 5)");
    CHECK(z.evaluate(R"((min~\{3, 1\}, max (2 \upto 9), min~\nat_1))") == "(1, 9, 1)");
    checkAllAre(z, "undefined",
                {R"(1 \div 0)", R"(1 \mod 0)", "succ (-1)", R"(max~\nat)", R"(min (1 \upto 0))", R"(\# \nat)"});
}

TEST_CASE("sets and relations") {
    Animated z(R"(\begin{zed} R == \{1 \mapsto 2, 2 \mapsto 3, 2 \mapsto 4\} \end{zed})");
    checkAllTrue(
        z,
        {
            R"(\{1, 2\} \cup \{3\} = 1 \upto 3 \land \{1, 2\} \cap \{2, 3\} = \{2\} \land \{1, 2\} \setminus \{2\} = \{1\})",
            R"(\bigcup \{\{1\}, \{2\}\} = \{1, 2\} \land \bigcap \{\{1, 2\}, \{2\}\} = \{2\})",
            R"(\bigcap (\emptyset[\power \num]) = \num)",
            R"(\dom R = \{1, 2\} \land \ran R = 2 \upto 4 \land R \inv = \{(2, 1), (3, 2), (4, 2)\})",
            R"(R \comp R = \{(1, 3), (1, 4)\} = R \circ R)",
            R"(\{1\} \dres R = \{(1, 2)\} = R \rres \{2\} = \{2\} \ndres R = R \nrres \{3, 4\})",
            R"(R \limg \{2\} \rimg = \{3, 4\} \land R \oplus \{(2, 0)\} = \{(1, 2), (2, 0)\})",
            R"(R \plus = R \cup \{(1, 3), (1, 4)\} \land (9, 9) \in R \star \land R \star \limg \{2\} \rimg = 2 \upto 4)",
            R"(R \bsup 2 \esup = R \comp R \land R \bsup -1 \esup = R \inv \land (7, 7) \in R \bsup 0 \esup)",
            R"(\id \{1\} = \{(1, 1)\} \land first (1, 2) = 1 \land \{1\} \subset \{1, 2\})",
            R"(\disjoint \langle \{1\}, \{2\} \rangle \land \lnot \disjoint \langle \{1\}, \nat \rangle)",
            R"(\langle \{0\}, \nat_1 \rangle \partition \nat)",
        });
    checkAllAre(z, "undefined", {"R(2)", "R(5)"});
}

TEST_CASE("sequences and bags") {
    Animated z(R"(\begin{zed} s == \langle 5, 6, 5 \rangle \end{zed})");
    CHECK(z.evaluate(R"(rev (s \cat \langle 1 \rangle))") == "<<1, 5, 6, 5>>");
    checkAllTrue(
        z,
        {
            R"(head~s = 5 = last~s \land tail~s = \langle 6, 5 \rangle \land front~s = \langle 5, 6 \rangle)",
            R"(s \filter \{5\} = \langle 5, 5 \rangle = \{1, 3\} \extract s = squash (s \nrres \{6\}))",
            R"(squash \{0 \mapsto 1, -3 \mapsto 2\} = \langle 2, 1 \rangle \land \{-1, 0, 2\} \extract s = \langle 6 \rangle)",
            R"(\dcat \langle s, \langle \rangle, s \rangle = s \cat s)",
            R"(front~s \prefix s \land tail~s \suffix s \land \langle 6 \rangle \inseq s \land \lnot tail~s \prefix s)",
            R"(items~s = \lbag 5, 5, 6 \rbag \land count (items~s) 5 = 2 \land items~s \bcount 7 = 0)",
            R"(\lbag 1 \rbag \uplus \lbag 1, 2 \rbag = \{1 \mapsto 2, 2 \mapsto 1\} \land 2 \otimes \lbag 1 \rbag = \lbag 1, 1 \rbag)",
            R"(items~s \uminus \lbag 5, 6, 6 \rbag = \lbag 5 \rbag \land 6 \inbag items~s \land \lbag 5, 5 \rbag \subbageq items~s)",
        });
    checkAllAre(z, "undefined",
                {R"(head (tail~\langle 1 \rangle))", R"(rev~\{2 \mapsto 1\})", R"(squash~\{1 \mapsto 1, 1 \mapsto 2\})",
                 R"(\{1 \mapsto 0\} \uplus \lbag 1 \rbag)"});
}

TEST_CASE("the size of each space agrees with testing every relation") {
    Animated z;
    for (const std::string arrow : {"rel", "pfun", "fun", "pinj", "inj", "psurj", "surj", "bij", "ffun", "finj"}) {
        for (const std::string sides : {"0 2", "2 0", "2 2", "2 3", "3 2"}) {
            const std::string source = R"((1 \upto )" + sides.substr(0, 1) + ")";
            const std::string target = R"((1 \upto )" + sides.substr(2) + ")";
            std::string space = "(";
            space.append(source).append(" \\").append(arrow).append(target).append(")");
            std::string tested = R"(\# \{ r : \power ()";
            tested.append(source)
                .append(R"(\cross)")
                .append(target)
                .append(R"() | \lnot \lnot \{r\} \subseteq )")
                .append(space);
            const std::string size = z.evaluate(tested + R"(\})");
            CHECK_MESSAGE(z.evaluate(R"(\# )" + space) == size, space);
            CHECK_MESSAGE(z.evaluate(R"(\# \{ r : )" + space + R"(\})") == size, space);
        }
    }
    CHECK(z.evaluate(R"(\# (1 \upto 3 \surj 1 \upto 2))") == "6");
    CHECK(z.evaluate(R"(\# (\iseq (1 \upto 3)))") == "16");
}

TEST_CASE("infinite and huge sets stay symbolic") {
    Animated z;
    CHECK(z.evaluate(R"(\# (\power (1 \upto 70)))") == "1180591620717411303424");
    CHECK(z.evaluate(R"(\nat_1 \cup \{0\})") == "nat");
    checkAllTrue(
        z,
        {
            R"(\{1 \mapsto \langle 2 \rangle\} \in \nat \pfun \seq_1 \nat \land \{1 \mapsto 2\} \notin \nat \fun \nat)",
            R"(\nat \in \power \num \land \nat \notin \finset \num \land \seq \nat \subseteq \num \pfun \num)",
            R"(\{ x : \num | x < 0 \} \cup \nat = \num)",
            R"((\lambda n : \nat @ n * n) 12 = 144 \land 49 \in \{ n : \nat @ n * n \})",
            R"(\langle 1, 2 \rangle \comp succ = \langle 2, 3 \rangle \land (succ \oplus \{3 \mapsto 0\}) 3 = 0)",
            R"((succ \inv) 4 = 3 \land \{1, 2\} \dres succ = \langle 2, 3 \rangle)",
        });
}

TEST_CASE("undefined terms follow strong Kleene logic") {
    Animated z;
    checkAllAre(z, "false",
                {R"(1 \div 0 = 1 \land 1 = 2)", R"(1 = 2 \land 1 \div 0 = 1)",
                 R"(\forall x : 0 \upto 2 @ 2 \div x = 2)", R"(\exists x : 1 \upto 0 @ x = 1 \div 0)"});
    checkAllTrue(z, {R"(1 \div 0 = 1 \lor 1 = 1)", R"(1 \div 0 = 1 \implies 1 = 1)",
                     R"(\exists x : 0 \upto 2 @ 2 \div x = 1)", R"((\IF 1 = 1 \THEN 2 \ELSE 1 \div 0) = 2)"});
    checkAllAre(z, "undefined",
                {R"(1 \div 0 = 1 \div 0)", R"(1 \div 0 = 1 \iff 1 = 2)", R"(\forall x : 0 \upto 2 @ 2 \div x > 0)",
                 R"(\exists x : \nat @ x = 1 \div 0)", R"(\{ x : 0 \upto 1 @ 1 \div x \})", R"((\mu x : 1 \upto 2))",
                 R"(\exists_1 x : 0 \upto 1 @ 1 \div x = 1)"});
}

TEST_CASE("a search that is cut short is unknown, unless something else decides") {
    Animated z;
    const std::string endless = R"((\exists n : \nat @ n * n * n \mod 7 = 3))";
    checkAllAre(
        z, "unknown",
        {endless, "\\lnot " + endless, R"(\# \{ n : \nat | n * n * n = 8 \})", endless + R"( \lor 1 \div 0 = 1)"});
    CHECK(z.evaluate(endless + R"( \lor 1 = 1)") == "true");
    CHECK(z.evaluate(endless + R"( \land 1 = 2)") == "false");
}

TEST_CASE("the time limit ends a finite search too") {
    Animated z("", {.timeout = 0.05});
    CHECK(z.evaluate(R"(\exists n : 1 \upto 1000000000000 @ n * n \mod 4 = 3)") == "unknown");
    CHECK(z.evaluate("1 + 1") == "2");
}

TEST_CASE("the image of a closure never lists the closure, which here has 5,000 million pairs") {
    Animated animated;
    const std::string next = R"(\{ n : 1 \upto 100000 @ n \mapsto n + 1 \})";
    checkAllTrue(animated, {R"(\# ()" + next + R"( \star \limg \{ 1 \} \rimg) = 100001)",
                            R"(\# ()" + next + R"( \plus \limg 1 \upto 50000 \rimg) = 100000)",
                            R"((7, 7) \in )" + next + R"( \star \land (8, 7) \notin )" + next + R"( \star)"});
}

} // namespace
} // namespace zrule::tests
