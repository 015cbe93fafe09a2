#include "animator/snapshot/format.hpp"
#include "tests/support/checked.hpp"

#include <doctest/doctest.h>

namespace zrule::tests {
namespace {

// Reads a snapshot whose state is one component x, declared in `set`, and gives it back or gives the error.
std::string reread(const std::string& set, const std::string& snapshot) {
    Checked checked(R"(\begin{zed} [A] \also T ::= zero | next \ldata T \rdata | list \ldata \seq A \rdata
                       \also Table[X] == A \pfun X \end{zed}
                       \begin{axdef} limit : \nat \end{axdef}
                       \begin{schema}{Row} id : \nat; tags : \seq A \end{schema}
                       \begin{schema}{Op} x, x' : )" +
                    set + R"( \end{schema})");
    const animator::Layout layout =
        animator::layoutOf(checked.specification(), checker::findOperation(checked.specification(), "Op"));
    try {
        return animator::writeSnapshot(animator::SnapshotText("s.json", snapshot).read(layout), layout);
    } catch (const lang::Failure& failure) {
        const lang::Diagnostic& error = failure.diagnostic();
        const std::string place = std::to_string(error.place->line) + ":" + std::to_string(error.place->column);
        return (error.place->line > 0 ? place + " " : "") + error.message +
               (error.help.empty() ? "" : "; " + error.help);
    }
}

std::string rewritten(const std::string& set, const std::string& value) {
    const std::string start = R"({"zrule": 1, "state": {"x": )";
    const std::string text = reread(set, start + value + "}}");
    return text.starts_with(start) ? text.substr(start.size(), text.size() - start.size() - 2) : text;
}

TEST_CASE("the declaration decides how a value is written") {
    CHECK(rewritten(R"(\seq \nat)", "[3, 1, 3]") == "[3, 1, 3]");
    CHECK(rewritten(R"(\nat \pfun \nat)", "[[2, 1], [1, 3]]") == "[[1, 3], [2, 1]]");
    CHECK(rewritten(R"(A \rel A)", R"([["b", "a"]])") == R"([["b", "a"]])");
    CHECK(rewritten(R"(A \pfun A)", R"([["b", "a"]])") == R"({"b": "a"})");
    CHECK(rewritten(R"(Table[\seq A])", R"({"k": ["b", "a"]})") == R"({"k": ["b", "a"]})");
    CHECK(rewritten(R"(\bag A)", R"({"k": 2})") == R"({"k": 2})");
    CHECK(rewritten("Row", R"({"tags": ["t"], "id": 1})") == R"({"id": 1, "tags": ["t"]})");
    CHECK(rewritten(R"(T \cross \num)", R"([{"list": ["a"]}, -1])") == R"([{"list": ["a"]}, -1])");
}

TEST_CASE("members are written in one order, whatever order they come in") {
    CHECK(rewritten(R"(\power A)", R"(["é", "b", "a\"", "B", "b"])") == R"(["B", "a\"", "b", "é"])");
    CHECK(rewritten(R"(\power T)", R"([{"list": []}, {"next": "zero"}, "zero"])") ==
          R"(["zero", {"next": "zero"}, {"list": []}])");
    CHECK(rewritten(R"(\power (\power A))", R"([["z", "b"], ["c"], [], ["b"]])") ==
          R"([[], ["b"], ["b", "z"], ["c"]])");
}

TEST_CASE("large integers lose no digits") {
    CHECK(rewritten(R"(\seq \num)", R"([9007199254740992, 9007199254740993, "12", -123456789012345678901234567890])") ==
          R"([9007199254740992, "9007199254740993", 12, "-123456789012345678901234567890"])");
}

TEST_CASE("given sets and constants are carried along") {
    const std::string whole =
        R"({"zrule": 1, "given": {"A": ["a", "b"]}, "constants": {"limit": 3}, "state": {"x": "a"}})";
    CHECK(reread("A", whole) == whole);
    CHECK(reread("A", "\xEF\xBB\xBF" + whole + "\r\n") == whole);
}

TEST_CASE("what people often write and JSON forbids is called by its name") {
    CHECK(reread("A", R"({"state": {"x": "a", }})") == "1:22 this is not JSON: a comma is not allowed before '}'");
    CHECK(reread("A", "{\n  // none\n}") == "2:3 this is not JSON: comments are not allowed");
    CHECK(reread("A", "```json\n{}\n```") == "1:1 this is not JSON: a Markdown fence is not allowed");
    CHECK(reread("A", "") == "1:1 this is not JSON: it is empty");
}

TEST_CASE("a fault is named with its place") {
    CHECK(reread("A", "{\"state\":\n  {\"x\": ]}}").starts_with("2:9 this is not JSON: unexpected ']'"));
    CHECK(rewritten(R"(A \pfun \seq \nat)", R"({"a b": [1, 2.5]})") ==
          R"(at $.state.x["a b"][1]: expected an integer, found 2.5)");
    CHECK(rewritten(R"(A \pfun \nat)", R"({"k": 1, "k": 1})") == R"(at $.state.x.k: the key "k" appears twice)");
    CHECK(rewritten("Row", R"({"id": 1, "tagz": []})") ==
          R"(at $.state.x.tagz: "tagz" is not a component of the binding; did you mean "tags"?)");
    CHECK(rewritten("Row", R"({"id": 1})") == R"(at $.state.x: the component "tags" is missing)");
    CHECK(rewritten("T", R"("next")") == R"(at $.state.x: expected {"next": ARGUMENT}, found the string "next")");
    CHECK(reread("A", R"({"given": {"A": ["one"]}, "state": {"x": "three"}})")
              .starts_with(R"(at $.state.x: "three" is not among the elements of A)"));
    CHECK(reread("A", R"({"givne": {}, "state": {"x": "a"}})").ends_with(R"(did you mean "given"?)"));
    CHECK(reread("A", "{}") == R"(the field "state" is missing)");
    CHECK(rewritten("A", std::string(20'000, '[')) == "the JSON is nested more than 10000 deep");
}

} // namespace
} // namespace zrule::tests
