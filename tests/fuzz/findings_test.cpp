// Small inputs that a reader could get wrong, with what zrule should make of each.

#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>

namespace zrule::tests::fuzz {
namespace {

using namespace std::string_view_literals;

TEST_CASE("a NUL in a symbol is refused, since it would not survive in a written machine") {
    const Workspace workspace;
    workspace.write("nul.dot", "digraph { __start0 -> a; a -> a [label=\"in\0put / output\"] }"sv);
    workspace.write("sound.dot", "digraph { __start0 -> a; a -> a [label=\"input / output\"] }");
    workspace.write("steps.txt", "input / out\0put\n"sv);
    workspace.write("steps.jsonl", R"({"inputs": ["input"], "outputs": ["out\u0000put"]})");

    CHECK(contains(workspace.zrule({"machine", "check", "nul.dot"}).err, "nul.dot:1:43: error: this is a NUL"));
    CHECK(contains(workspace.zrule({"machine", "mark", "sound.dot", "steps.txt"}).err, "1:12: error: this is a NUL"));
    CHECK(contains(workspace.zrule({"machine", "mark", "sound.dot", "steps.jsonl"}).err, "no string of one line"));
}

TEST_CASE("text cannot have a section in which an operator of the toolkit is a name") {
    const Workspace workspace;
    workspace.write("bare.tex",
                    R"(\begin{zsection} \SECTION bare \end{zsection} \begin{zed} \vdash? \cup \nat \end{zed})");
    const Run run = workspace.zrule({"fmt", "bare.tex", "--to", "text"});
    CHECK(run.exitCode == 1);
    CHECK(contains(run.err, "bare.tex:1:27: error: this section uses an operator of the toolkit as an ordinary name"));
}

TEST_CASE("in text, an ampersand that joins no free types is an error, and not alignment") {
    const Workspace workspace;
    for (const std::string text : {"&", "[A] &", "& [A]", "1 = succ & 0"}) {
        workspace.write("stray.zr", text);
        CHECK_MESSAGE(contains(workspace.zrule({"fmt", "stray.zr"}).err, "[syntax]"), text);
    }
    workspace.write("joined.zr", "A ::= a <<B>> &\n  B ::= none | b <<A>>\n");
    CHECK(workspace.zrule({"check", "joined.zr"}).exitCode == 0);
}

TEST_CASE("a wide blank between paragraphs is no comment") {
    const Workspace workspace;
    workspace.write("wide.zr", "\u2003\n\u2003-- sets\n[A]\n");
    CHECK(workspace.zrule({"fmt", "wide.zr", "--to", "latex"}).out == "% sets\n\\begin{zed}\n  [A]\n\\end{zed}\n");
}

std::string withZerosAfterEach(std::string_view text, std::size_t count) {
    std::string wide;
    for (const char letter : text) {
        wide += letter + std::string(count, '\0');
    }
    return wide;
}

TEST_CASE("zeros make a file UTF-16 or UTF-32 only if they are between its letters") {
    const std::string faulty = "\\begin{zed} A == missing \\end{zed}\n";
    const Workspace workspace;
    for (const std::string& bytes :
         {faulty + std::string(300, '\0'), withZerosAfterEach(faulty, 1), withZerosAfterEach(faulty, 3)}) {
        workspace.write("zeros.tex", bytes);
        const Run run = workspace.zrule({"check", "zeros.tex"});
        CHECK(run.exitCode == 1);
        CHECK(contains(run.err, "zeros.tex:1:18: error"));
    }
}

TEST_CASE("prose that would pass for UTF-16 once it is converted is no fault of zrule's") {
    const Workspace workspace;
    workspace.write("twice.tex", "\xFF\xFE" + withZerosAfterEach("a note that was made wide twice", 3));
    const Run run = workspace.zrule({"fmt", "twice.tex", "--to", "text"});
    CHECK(run.exitCode == 1);
    CHECK(contains(run.err, "this has NUL characters"));
}

TEST_CASE("half of a surrogate pair is no character to define") {
    const Workspace workspace;
    workspace.write("half.tex", "%%Zchar \\half U+D800\n");
    CHECK(contains(workspace.zrule({"check", "--dialect", "standard", "half.tex"}).err, "arguments are malformed"));
}

} // namespace
} // namespace zrule::tests::fuzz
