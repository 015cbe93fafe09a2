#include "spec-lang/markup/symbols.hpp"
#include "tests/support/checked.hpp"
#include "tests/support/command_line.hpp"
#include "tests/support/verdicts.hpp"

#include <doctest/doctest.h>

using namespace zrule;
using tests::contains;
using tests::expectVerdicts;
using tests::zed;

TEST_CASE("Spivey's directives declare operators, and choose what is checked") {
    const std::string join = R"(\begin{axdef} \_ \join \_ : \nat \cross \nat \fun \nat \end{axdef})";
    expectVerdicts(
        "test.tex", {.dialect = lang::Dialect::Spivey}, "",
        {
            {"%%inop \\join 3\n" + join + zed(R"(1 \join 2 = 3)"), ""},
            {"%%inop \\join\n", "bad-directive@1"},
            {"%%inrel \\near\n\\begin{axdef} \\_ \\near \\_ : \\nat \\rel \\nat \\where 1 \\near 2 \\end{axdef}", ""},
            {"%%prerel \\odd\n\\begin{axdef} \\odd \\_ : \\power \\nat \\where \\odd 1 \\end{axdef}", ""},
            {"%%postop \\up\n\\begin{axdef} \\_ \\up : \\nat \\fun \\nat \\where 1 \\up = 2 \\end{axdef}", ""},
            {"%%ingen \\both\n" + zed(R"(X \both Y == X \cross Y \also (1, 2) \in \nat \both \nat)"), ""},
            {"%%pregen \\twice\n" + zed(R"(\twice X == X \cross X \also (1, 2) \in \twice \nat)"), ""},
            {"%%ignore \\pad\n" + zed(R"(1 \pad = 1)"), ""},
            {"%%unchecked\n" + zed("not Z at all (") + "\n" + zed("x = 1"), "undeclared@3"},
            {"%% " + zed("[HIDDEN]") + "\n" + zed(R"(Some == \power HIDDEN)"), ""},
            {"% " + zed("x = 1"), ""},
            {"%%line 70\n" + zed("x = 1"), "undeclared@70"},
            {"%%tame nothing\n", "undeclared@1"},
            {zed(R"(Op \defs [n, n' : \nat])") + "\n%% zrule: require Op total\n%% zrule: allow Op/guard bounded", ""},
            {"%% zrule: theorem small\n" + zed("1 < 2"), ""},
            {"%% zrule: theorem small\n" + zed("[A]"), "bad-directive@1"},
            {"%%nonsense\n", "bad-directive@1"},
            {R"(\begin{syntax} OP & ::= & plus | minus \end{syntax})" + zed(R"(plus \in OP)"), ""},
            {R"(\begin{zed} [A])", "unclosed-box@1"},
        });
}

TEST_CASE("ISO Z has sections, templates and directives for markup") {
    const auto section = [](const std::string& header) {
        return "\\begin{zsection} \\SECTION " + header + " \\end{zsection}\n";
    };
    const std::string first = section(R"(a \parents standard\_toolkit)") + zed("[A]") + "\n";
    expectVerdicts("test.tex", {.dialect = lang::Dialect::Standard}, "",
                   {
                       {first + section(R"(b \parents a)") + zed(R"(B == \seq A)"), ""},
                       {first + section("b") + zed("B == A"), "undeclared@4"},
                       {first + section("a"), "bad-section@3"},
                       {section(R"(a \parents a)"), "bad-section@1"},
                       {section(R"(a \parents absent)") + zed("B == A"), "bad-section@1"},
                       {"%%Zword \\total total\n" + zed("total == 1") + zed(R"(\total = 1)"), ""},
                       {zed(R"(\function 30 \leftassoc (\_ join \_))") +
                            R"(\begin{axdef} \_ join \_ : \nat \cross \nat \fun \nat \where 1~join~2 = 3 \end{axdef})",
                        ""},
                       {zed(R"(\relation (\_ near \_))") + zed(R"(\function (near \_))"), "operator-conflict@1"},
                       {zed(R"(S \defs [x : \nat])"), "not-standard@1"},
                   });
}

TEST_CASE("the text notation is read in ASCII and in Unicode") {
    expectVerdicts("test.zr", {}, "[A] -- a comment\n",
                   {
                       {"forall s : seq A @ #s >= 0 and s ^ <<>> = s", ""},
                       {"∀ s : seq A ⦁ #s ≥ 0 ∧ s ⁀ ⟨⟩ = s", ""},
                       {"total == 1 +\n  2", ""},
                       {"S == [n : nat]\nschema Keep\n  Delta S\nwhere\n  unchanged n\nend\nrequire Keep total", ""},
                       {"theorem same[X]: forall x : X @ x = x", ""},
                       {"operator relation (_ =~ _)\naxdef\n  _ =~ _ : A <-> A\nend\nforall a : A @ a =~ a", ""},
                       {"`end` == 1\n$alpha == `end`", ""},
                       {"1 \\in nat", "markup@2"},
                       {"F == A --> A", "markup@2"},
                       {"schema S\n  n : nat", "unclosed-box@2"},
                       {"S == [n, n' : nat]\nrequire S quick", "bad-directive@3"},
                   });
}

TEST_CASE("Markdown is read only in its z blocks") {
    expectVerdicts("test.md", {}, "# Title\n```z\n[A]\n```\n",
                   {
                       {"x = 1\n```c\nint x;\n```\n~~~z\nB == power A\n~~~", ""},
                       {"Prose.\n```z\nA = 1\n```", "type-mismatch@7"},
                       {"````text\n```z\nA = 1\n```\n````", ""},
                   });
}

TEST_CASE("parents are found beside the file and with -I") {
    const tests::Workspace workspace;
    workspace.write("main.zr", "section main parents near, far\nBoth == NEAR cross FAR\n");
    workspace.write("near.zr", "section near\n[NEAR]\n");
    workspace.write("library/far.zr", "section far\n[FAR]\n");
    CHECK(contains(workspace.zrule({"check", "main.zr"}).err, "section `far` was not found"));
    CHECK(workspace.zrule({"check", "-I", "library", "main.zr"}).exitCode == 0);
}

TEST_CASE("only the default dialect follows \\input") {
    const tests::Workspace workspace;
    workspace.write("main.tex", "\\input{parts/sets}\n" + zed(R"(B == \power A)"));
    CHECK(contains(workspace.zrule({"check", "main.tex"}).err, "missing-include"));
    workspace.write("parts/sets.tex", "\\include{main}\n" + zed("[A]"));
    CHECK(workspace.zrule({"check", "main.tex"}).exitCode == 0);
    CHECK(workspace.zrule({"check", "--dialect", "spivey", "main.tex"}).exitCode == 1);
}

TEST_CASE("a file gives the same result however it was saved") {
    const auto lines = [](const std::string& prose, const std::string& blank, const std::string& end) {
        return prose + end + "\\begin{zed} [A] \\also" + end + "A" + blank + "= 1 \\end{zed}" + end;
    };
    const std::string clean = lines("Prose", " ", "\n");
    std::string littleEndian = "\xFF\xFE";
    std::string bigEndian = "\xFE\xFF";
    for (const char character : clean) {
        littleEndian += {character, '\0'};
        bigEndian += {'\0', character};
    }
    const tests::Workspace workspace;
    const auto check = [&](const std::string& content) {
        workspace.write("saved.tex", content);
        return workspace.zrule({"check", "--format", "github", "saved.tex"}).out;
    };
    const std::string wanted = check(clean);
    CHECK(contains(wanted, "line=3"));
    for (const std::string& saved :
         {lines("Prose", " ", "\r\n"), lines("Prose", " ", "\r"), "\xEF\xBB\xBF" + clean, littleEndian, bigEndian,
          lines("Caf\xE9", " ", "\n"), lines("Prose", "\xC2\xA0", "\n")}) {
        CHECK(check(saved) == wanted);
    }
}

TEST_CASE("input within the limits is checked, and past them it is refused") {
    const tests::Workspace workspace;
    const auto check = [&](const std::string& term) {
        workspace.write("large.zr", "x == " + term + "\n");
        return workspace.zrule({"check", "large.zr"});
    };
    const auto nested = [](std::size_t depth) { return std::string(depth, '(') + "1" + std::string(depth, ')'); };
    const auto chain = [](std::size_t length) {
        std::string sum = "1";
        for (std::size_t index = 0; index < length; ++index) {
            sum += " + 1";
        }
        return sum;
    };
    CHECK(check(nested(4'000)).exitCode == 0);
    CHECK(check(chain(20'000)).exitCode == 0);
    for (const std::string& term : {nested(6'000), chain(110'000), "y" + std::string(101, '\'')}) {
        const tests::Run run = check(term);
        CHECK(run.exitCode == 2);
        CHECK(contains(run.err, "input-limit"));
    }
}

TEST_CASE("the manual lists every symbol in all three spellings") {
    const std::string page = tests::Workspace().read(tests::projectFile("docs/notation.md"));
    const auto cell = [](std::string_view spelling) {
        std::string escaped;
        for (const char character : spelling) {
            escaped += character == '|' ? std::string("\\|") : std::string(1, character);
        }
        return spelling.empty() ? std::string(" |") : " `" + escaped + "` |";
    };
    for (const lang::Symbol& symbol : lang::symbols()) {
        const std::string row = "\n|" + cell(symbol.latex) + cell(symbol.ascii) + cell(symbol.unicode);
        CHECK_MESSAGE(contains(page, row), row);
    }
}
