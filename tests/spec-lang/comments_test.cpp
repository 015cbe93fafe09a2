// A comment must stay with what it speaks of, through formatting and through conversion.

#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>

namespace zrule::tests {
namespace {

// Also checks that the result is formatted.
std::string formatted(const std::string& file, const std::string& text, const std::string& notation) {
    const Workspace workspace;
    workspace.write(file, text);
    const Run run = workspace.zrule({"fmt", file, "--to", notation});
    REQUIRE_MESSAGE(run.exitCode == 0, run.err);
    const std::string result = notation == "latex" ? "result.tex" : "result.zr";
    workspace.write(result, run.out);
    CHECK(workspace.zrule({"fmt", result}).out == run.out);
    return run.out;
}

std::string lintsOf(const std::string& file, const std::string& text) {
    const Workspace workspace;
    workspace.write(file, text);
    return workspace.zrule({"check", "--lint", file}).err;
}

TEST_CASE("within a phrase, a comment stays beside its line or above the next, as it was") {
    const std::string text = "R ::= ok | -- beside\n  -- above\n  wrong |\n  -- above alone\n  clash\n";
    CHECK(formatted("a.zr", text, "text") == text);
    CHECK(formatted("a.tex", formatted("a.zr", text, "latex"), "text") == text);
}

TEST_CASE("a comment does not come to head the next predicate") {
    CHECK(formatted("a.zr", "schema S\n  x : nat\n  -- y : nat\n  where\n  x > 0\nend\n", "text") ==
          "schema S\n  x : nat\n  -- y : nat\nwhere\n  x > 0\nend\n");
    CHECK(formatted("a.zr", "1 in {1, 2\n  -- not 3\n  }\n2 > 0\n", "text") == "-- not 3\n1 in {1, 2}\n2 > 0\n");
}

TEST_CASE("what stands between a theorem's directive and its box is kept") {
    CHECK(formatted("a.tex", "%% zrule: theorem t % note\n% why\nProse.\n\\begin{zed} 1 = 1 \\end{zed}\n", "text") ==
          "-- note\n-- why\n--| Prose.\ntheorem t: 1 = 1\n");
}

TEST_CASE("a comment on a theorem goes into that theorem's box") {
    const std::string latex = formatted("a.zr", "theorem t: 1 = 1\n-- on u\ntheorem u:\n  -- why\n  2 = 2\n", "latex");
    CHECK_MESSAGE(contains(latex, "theorem u\n\\begin{zed}\n  % on u\n  % why\n  2 = 2\n"), latex);
}

TEST_CASE("a comment beside a LaTeX box stays beside its paragraph in text") {
    CHECK(formatted("a.tex", "\\begin{zed} [D] \\end{zed} % doors\n\\begin{zed} [K] \\end{zed} % keys\n", "text") ==
          "[D] -- doors\n[K] -- keys\n");
}

TEST_CASE("a list of lemmas goes on after a comment") {
    CHECK(formatted("a.zr", "pragma prove v/theorem by t, -- first\n  -- second\n  u\n", "text") ==
          "-- first\n-- second\npragma prove v/theorem by t, u\n");
}

TEST_CASE("a warning that is suppressed stays so in every notation") {
    const std::string ignore = " zrule: ignore unused-definition\n";
    const std::string wide = "W ::= " + std::string(50, 'a') + " | " + std::string(50, 'b');
    const std::vector<std::pair<std::string, std::string>> files{
        {"a.tex", "\\begin{zed} [D] \\end{zed} %" + ignore},
        {"a.tex", "%" + ignore + "\\begin{zed} [D] \\end{zed}\n"},
        {"a.zr", "--" + ignore + "[D]\n"},
        {"a.zr", "theorem t: 1 = 1\n--" + ignore + "[D]\n"},
        {"a.zr", wide + " --" + ignore}};
    for (const auto& [file, text] : files) {
        const std::string original = text;
        INFO(original);
        CHECK(lintsOf(file, text).empty());
        CHECK_FALSE(lintsOf(file, replaced(text, "ignore", "heed")).empty());
        CHECK(lintsOf("a.zr", formatted(file, text, "text")).empty());
        CHECK(lintsOf("a.tex", formatted(file, text, "latex")).empty());
    }
}

} // namespace
} // namespace zrule::tests
