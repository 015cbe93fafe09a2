#include "animator/snapshot/format.hpp"
#include "tests/animator/animated.hpp"

#include <doctest/doctest.h>

namespace zrule::tests {
namespace {

const char* const shelf = R"(
\begin{zed} [ITEM] \end{zed}
\begin{axdef}
  stock, spare : \nat_1 \fun \nat \\ free, few : \power ITEM \\ price : ITEM \pfun \nat \\ a, b : ITEM
\end{axdef})";

const char* const filled = R"({"state": {}, "constants": {
  "stock": {"infinite": true, "default": 0, "at": [[2, 7], [1000000000, 9]]},
  "spare": {"infinite": true, "default": 0, "at": [[2, 7]]},
  "free": {"infinite": true, "except": ["a"]}, "few": ["a"],
  "price": {"infinite": true, "default": 1, "at": {"b": 5}, "except": ["a"]}, "a": "a", "b": "b"}})";

const char* const counters = R"(
\begin{schema}{Counters} hits : \nat \fun \nat \end{schema}
\begin{schema}{Hit} \Delta Counters \\ i? : \nat \where hits' = hits \oplus \{ i? \mapsto hits~i? + 1 \} \end{schema}
\begin{schema}{Reset} \Delta Counters \where hits' = (\lambda i : \nat @ 0) \end{schema}
\begin{schema}{Scramble} \Delta Counters \where hits'~3 = 4 \end{schema}
\begin{schema}{Widen} \Xi Counters \\ seen! : \nat \pfun \nat
\where \{ n : \nat | n > 1 \} \subseteq \dom seen! \\ seen!~0 = 7 \end{schema}
\begin{schema}{Square} \Delta Counters \where hits' = (\lambda i : \nat @ i * i) \end{schema})";

// Reads a value of x, which is declared in `set`, and gives it back or gives the error.
std::string readAndWritten(const std::string& set, const std::string& value, const std::string& given = "") {
    Checked checked(R"(\begin{zed} [A] \also T ::= leaf | node \ldata T \rdata \also C ::= red | green
                       \also Box ::= box \ldata \nat \fun C \rdata \also Table[X] == \nat \fun X \end{zed}
                       \begin{schema}{Op} x, x' : )" +
                    set + R"( \end{schema})");
    const animator::Layout layout =
        animator::layoutOf(checked.specification(), checker::findOperation(checked.specification(), "Op"));
    try {
        const std::string start = R"({"zrule": 1, )" + given + R"("state": {"x": )";
        const std::string text =
            animator::writeSnapshot(animator::SnapshotText("s.json", start + value + "}}").read(layout), layout);
        return text.substr(start.size(), text.size() - start.size() - 2);
    } catch (const lang::Failure& failure) {
        return failure.diagnostic().message;
    }
}

TEST_CASE("a table with a default is decided exactly, however far away its exceptions lie") {
    Animated animated(shelf);
    animated.load(filled);
    checkAllTrue(animated,
                 {
                     R"(stock \in \nat_1 \fun \nat \land stock \in \num \pfun \nat \land stock \in \nat \rel \nat)",
                     R"(stock \notin \nat \fun \nat \land stock \notin \nat_1 \fun 0 \upto 8)",
                     R"(stock \notin \nat_1 \inj \nat \land stock \notin \nat_1 \ffun \nat)",
                     R"(stock \in \nat_1 \surj \{0, 7, 9\} \land stock \notin \nat_1 \surj \nat)",
                     R"(stock~2 = 7 \land stock~3 = 0 \land \dom stock = \nat_1 \land \ran stock = \{0, 7, 9\})",
                     R"(stock \neq spare \land stock = spare \oplus \{1000000000 \mapsto 9\})",
                     R"(spare \oplus \{2 \mapsto 0\} = \nat_1 \cross \{0\})",
                     R"(spare \oplus \{2 \mapsto 0\} = (\lambda n : \nat_1 @ 0))",
                     R"(spare \oplus \{0 \mapsto 0\} \in \nat \fun \nat)",
                     R"(\{1000000000\} \ndres stock \subset spare \land \lnot (spare \subseteq stock))",
                     R"(spare \cup \{2 \mapsto 8\} \neq spare)",
                     R"((1 \upto 3) \dres stock = \langle 0, 7, 0 \rangle)",
                     R"(stock \inv \limg \{0\} \rimg = \nat_1 \setminus \{2, 1000000000\})",
                     R"(\# \{stock, spare, spare \oplus \{5 \mapsto 0\}\} = 2)",
                     R"(price~b = 5 \land \dom price = free \land price \notin ITEM \fun \nat)",
                     R"(price \oplus \{a \mapsto 1\} \in ITEM \fun \nat)",
                 });
    checkAllTrue(animated, {R"(\forall n : \nat_1 @ stock~n \leq 9 \land spare~n \leq stock~n)",
                            R"(\exists n : \dom stock @ stock~n = 9)",
                            R"(\lnot (\exists n : \nat_1 | n < 1000000000 @ stock~n = 9))",
                            R"(\exists n : \nat_1 | n > 1000000000 @ stock~n = 0)",
                            R"(\forall m, n : \nat_1 @ stock~m + spare~n \leq 16)"});
    CHECK(animated.evaluate(R"(\forall n : \nat_1 @ stock~n + n < 123456789)") != "true");
    checkAllAre(animated, "undefined", {R"(\forall n : \nat @ stock~n \geq 0)", "stock~0", R"(\# stock)", "price~a"});
    CHECK(animated.evaluate("spare") == "({n : int | n >= 1} cross {0}) (+) {2 |-> 7}");
}

TEST_CASE("all but finitely many of an open set") {
    Animated animated(shelf);
    animated.load(filled);
    checkAllTrue(animated,
                 {
                     R"(free \in \power_1 ITEM \land free \notin \finset ITEM)",
                     R"(b \in free \land a \notin free)",
                     R"(free = ITEM \setminus few \land free \neq ITEM \land free \subset ITEM)",
                     R"(free \cup few = ITEM \land ITEM \setminus free = few \land free \cap few = \emptyset)",
                     R"(free \cap (ITEM \setminus \{b\}) = ITEM \setminus \{a, b\})",
                     R"(\lnot (free \subseteq ITEM \setminus \{b\}))",
                     R"(\# \{free, ITEM, ITEM \setminus \{a\}, ITEM \setminus \{b\}\} = 3)",
                     R"(\exists i : free @ i \notin \{a, b\})",
                 });
    CHECK(animated.evaluate(R"(\# free)") == "undefined");
    CHECK(animated.evaluate("free") == "ITEM setminus {a}");
}

TEST_CASE("an operation starts from an infinite state, and leaves one that can be written") {
    Animated animated(counters);
    const std::string start = R"({"state": {"hits": {"infinite": true, "default": 2}}, "inputs": {"i": 5}})";
    CHECK(animated.outcomes(animated.run("Hit", start)) ==
          std::vector<std::string>{R"({"hits": {"infinite": true, "default": 2, "at": [[5, 3]]}})"});
    const std::string plain = R"({"state": {"hits": {"infinite": true, "default": 2}}})";
    CHECK(animated.outcomes(animated.run("Reset", plain)) ==
          std::vector<std::string>{R"({"hits": {"infinite": true, "default": 0}})"});
    const animator::Run scrambled = animated.run("Scramble", plain);
    CHECK(animated.outcomes(scrambled) ==
          std::vector<std::string>{R"({"hits": {"infinite": true, "default": 0, "at": [[3, 4]]}})"});
    CHECK(scrambled.more == true);
    CHECK(animated.outcomes(animated.run("Widen", plain)) ==
          std::vector<std::string>{R"({"hits": {"infinite": true, "default": 2}, "seen": )"
                                   R"({"infinite": true, "default": 0, "at": [[0, 7]], "except": [1]}})"});
    CHECK(animated.run("Square", plain).status == animator::RunStatus::Unknown);
    CHECK(animated.run("Reset", R"({"state": {"hits": {"infinite": true, "default": -1}}})").status ==
          animator::RunStatus::BrokenInvariant);
    CHECK(animated.run("Reset", R"({"state": {"hits": {"infinite": true, "default": 0, "except": [4]}}})").status ==
          animator::RunStatus::BrokenInvariant);
}

TEST_CASE("not finding a table with a default shows nothing") {
    Animated animated;
    CHECK(animated.evaluate(R"(\exists f : \nat \fun \nat @ f~1 = 2 \land f~2 = 1)") == "true");
    CHECK(animated.evaluate(R"(\forall f : \nat \fun \nat @ \ran f \in \finset \nat)") == "unknown");
    CHECK(animated.evaluate(R"(\exists f : \nat \fun \nat @ \ran f = \nat)") == "unknown");
    CHECK(animated.evaluate(R"(\exists f : \nat \fun \power \nat @ \forall n : \nat @ n \in f~n)") == "true");
    CHECK(animated.evaluate(
              R"(\LET f == \nat \cross \{\nat \setminus \{987654321\}\} @ \forall n : \nat @ n \in f~n)") == "false");
    CHECK(animated.evaluate(R"(\exists f : \nat \fun 1 \upto 0 @ true)") == "false");
}

TEST_CASE("infinite values are written as they are read") {
    const std::vector<std::pair<std::string, std::string>> values{
        {R"(\power \nat)", R"({"infinite": true, "except": [0, 3]})"},
        {R"(\power T)", R"({"infinite": true, "except": ["leaf"]})"},
        {R"(A \rel \nat)", R"({"infinite": true, "except": [["a", 1]]})"},
        {R"(A \fun \nat)", R"({"infinite": true, "default": 0, "at": {"default": 1, "infinite": 2}})"},
        {R"(A \pfun \nat)", R"({"default": 1, "infinite": 2})"},
        {R"(\seq C \fun C)", R"({"infinite": true, "default": "red", "at": [[["red"], "green"]]})"},
        {R"(Table[\power A])", R"({"infinite": true, "default": {"infinite": true}, "at": [[1, ["a"]]]})"},
        {R"(Box \cross C)", R"([{"box": {"infinite": true, "default": "red"}}, "green"])"},
    };
    for (const auto& entry : values) {
        CHECK(readAndWritten(entry.first, entry.second) == entry.second);
    }
    CHECK(readAndWritten(R"(\nat \fun C)", R"({"at": [[1, "red"]], "default": "red", "infinite": true})") ==
          R"({"infinite": true, "default": "red"})");
}

TEST_CASE("a faulty infinite value is named with its place") {
    const std::string notInfinite =
        "at $.state.x: the set that this value is declared over is not known to be infinite";
    CHECK(readAndWritten(R"(\power A)", R"({"infinite": true})", R"("given": {"A": ["a"]}, )") == notInfinite);
    CHECK(readAndWritten(R"(C \fun C)", R"({"infinite": true, "default": "red"})") == notInfinite);
    CHECK(readAndWritten(R"(\power (1 \upto 5))", R"({"infinite": true})") == notInfinite);
    CHECK(readAndWritten(R"(\seq A)", R"({"infinite": true})") == "at $.state.x: a sequence cannot be infinite");
    CHECK(readAndWritten(R"(\nat \fun C)", R"({"infinite": true})") ==
          R"(at $.state.x: the field "default" is missing)");
    CHECK(readAndWritten(R"(\power A)", R"({"infinite": true, "default": "a"})") ==
          R"(at $.state.x.default: "default" is not a field of an infinite value)");
    CHECK(
        readAndWritten(R"(\nat \fun C)", R"({"infinite": true, "default": "red", "at": [[1, "red"], [1, "green"]]})") ==
        "at $.state.x.at: an argument has two values");
    CHECK(readAndWritten(R"(\nat \fun C)", R"({"infinite": true, "default": "red", "at": [[-1, "green"]]})")
              .starts_with("at $.state.x.at: an argument is outside the declared domain"));
    CHECK(readAndWritten(R"(\power \nat)", R"({"infinite": true, "except": [-1]})")
              .starts_with("at $.state.x.except[0]: this is not in the declared set"));
    CHECK(readAndWritten(R"(\power \nat)", R"({"infinite": false})").starts_with("at $.state.x: expected a set"));
}

} // namespace
} // namespace zrule::tests
