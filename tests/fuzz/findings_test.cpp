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

TEST_CASE("half of a surrogate pair is no character to define") {
    const Workspace workspace;
    workspace.write("half.tex", "%%Zchar \\half U+D800\n");
    CHECK(contains(workspace.zrule({"check", "--dialect", "standard", "half.tex"}).err, "arguments are malformed"));
}

} // namespace
} // namespace zrule::tests::fuzz
