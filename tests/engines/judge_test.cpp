#include "languages/registry.hpp"
#include "tests/engines/fixture.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

// What must never count as a pass.
namespace zrule::tests {
namespace {

constexpr std::string_view program = R"(#include <stdio.h>
int main(void) {
    int a = 1; // one
    int b = 2;
    puts("x   y");
    return a + b;
}
)";

Run onProgram(const std::string& defect, std::string_view text = program, std::vector<std::string> options = {}) {
    const Workspace workspace;
    workspace.write("main.c", text);
    options.insert(options.end(), {"--sources", "main.c", "--cases", "6", "--impl", engineWith("adapter", defect)});
    return conformRename(workspace, options);
}

// The engine is faultless, and agrees with the rule's refusals without any compiler.
Run withCompiler(const std::string& compiler) {
    return Workspace().execute({"env", "CC=" + compiler, zruleBinary(), "conform", renameRule(), "--op", "Rename",
                                "--language", "c", "--no-derived", "--cases", "8", "--format", "json", "--impl",
                                engineWith("adapter", "")});
}

bool isLayoutOnly(std::string_view language, std::string_view one, std::string_view other) {
    const languages::Lexicon lexicon = languages::makeLanguage(language)->lexicon();
    return tokensOf(one, lexicon) == tokensOf(other, lexicon);
}

TEST_CASE("white space is layout only between tokens") {
    CHECK(isLayoutOnly("c", "int a=b+-1; /* it's  so */ // end", "int\ta = b + - 1;\n/* it's\nso */\n//end\n"));
    CHECK(isLayoutOnly("c", "#define A (1 + \\\n 2)\nint a;", "# define A  (1+2)\n\nint a;\n"));
    CHECK(!isLayoutOnly("c", R"(f("\"a b");)", R"(f("\"a  b");)"));
    CHECK(!isLayoutOnly("c", "a - -b", "a--b"));
    CHECK(!isLayoutOnly("c", "// so\nf();", "// so f();"));
    CHECK(!isLayoutOnly("c", "#define A 1\n+ 2", "#define A 1 + 2"));
    CHECK(!isLayoutOnly("c", "#define A (b)", "#define A(b)"));

    CHECK(isLayoutOnly("erlang", "f($\",#r{a=1.5})->ok. % it's", "f($\", #r{a = 1.5}) ->\n  ok.\n% it's\n"));
    CHECK(!isLayoutOnly("erlang", "'a b'", "'a  b'"));
    CHECK(!isLayoutOnly("erlang", "[$ ]", "[$\t]"));
    CHECK(!isLayoutOnly("erlang", "[A < -B || c]", "[A <- B || c]"));
    CHECK(!isLayoutOnly("erlang", "% so\nf().", "% so f()."));
}

TEST_CASE("an edit of white space that matters is a finding") {
    const Run squeezed = onProgram("squeeze");
    CHECK(squeezed.exitCode == 1);
    CHECK(squeezed.json()["findings"][0]["cause"] == "white space that matters changed");
    CHECK(onProgram("one-line").json()["findings"][0]["kind"] == "broken");
}

TEST_CASE("an engine that refuses must leave the files alone") {
    const Run run = onProgram("second-thoughts");
    CHECK(run.exitCode == 1);
    CHECK(run.json()["findings"][0]["cause"] == "edits left by a refusal");
}

TEST_CASE("an edit that only a run could judge is undecided without one") {
    const Run compiled = onProgram("other-number");
    CHECK(compiled.exitCode == 3);
    CHECK(contains(compiled.json()["undecided"][0]["cause"].get<std::string>(), "no run"));
    CHECK(onProgram("other-number", program, {"--run-sources"}).exitCode == 1);
    const std::string_view crashing = "int main(void) {\n    int a = 1;\n    __builtin_trap();\n    return a;\n}\n";
    CHECK(onProgram("other-number", crashing, {"--run-sources"}).exitCode == 3);
}

TEST_CASE("a compiler whose programs do not work lets no run succeed") {
    CHECK(withCompiler("gcc").exitCode == 0);
    CHECK(withCompiler("false").exitCode == 3);
    CHECK(withCompiler("true").exitCode == 2);
    CHECK(withCompiler("gcc -c").exitCode == 2);
    CHECK(withCompiler("gcc -nostartfiles").exitCode == 3);
}

TEST_CASE("a server that has no rename does not agree with the rule's refusals") {
    const Run run = conformRename(
        Workspace(), {"--no-derived", "--cases", "2", "--size", "2", "--lsp", engineWith("lsp", "no-rename")});
    CHECK(run.exitCode == 1);
    CHECK(run.json()["passed"] == 0);
    CHECK(run.json()["findings"][0]["kind"] == "malformed");
}

} // namespace
} // namespace zrule::tests
