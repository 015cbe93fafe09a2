#include "languages/codes.hpp"
#include "tests/erlang/fixture.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>

using namespace zrule;
using languages::Kind;
using tests::contains;
using tests::erlang;
using tests::ErlangSources;

TEST_CASE("the range of an Erlang expression is all of its text") {
    for (const std::string expression : {"(A + 1) * (2 - A)",
                                         "- (A)",
                                         "catch (A)",
                                         "(A)(1)",
                                         "(A):(A)(1)",
                                         "[A, 2 | A]",
                                         "\"a\" \"b\"",
                                         "<<A:8>>",
                                         "#{a => A}",
                                         "(A)#{a := 1}#{b => 2}",
                                         "#r{a = A}",
                                         "(A)#r{a = 1}",
                                         "(A)#r.a",
                                         "#r.a",
                                         "fun f/1",
                                         "fun m:A/1",
                                         "fun(_) -> fun F() -> F end end",
                                         "[B || B <- A]",
                                         "<< <<B>> || <<B>> <= A >>",
                                         "begin A, A end",
                                         "try A of _ -> 1 after 2 end",
                                         "receive after 1 -> 2 end",
                                         "if A -> 1 end",
                                         "{B} = (A)",
                                         "$\\n",
                                         "[]"}) {
        CAPTURE(expression);
        const ErlangSources sources("-record(r, {a}).\nf(A) -> g(" + expression + "). g(_) -> ok.");
        CHECK(sources.spelt(expression).slot == 1);
    }
}

TEST_CASE("ranges count bytes, however the file is saved") {
    const std::vector<std::array<std::string, 3>> cases{
        {"-module(m).\r\n\t'é ü'(Ä) ->\t{\"😀\", % ü\r\n\tÄ, 'é ü'(Ä)}.", "Ä", "'é ü'"},
        {"%% coding: latin-1\n-module(m).\n'\xE9 \xFC'(\xC4) -> {\"\xFC\", \xC4, '\xE9 \xFC'(\xC4)}.\n", "\xC4",
         "'\xE9 \xFC'"},
        {"-module(m).\n-file(\"m.yrl\", 70).\n'é ü'(Ä) -> {Ä,\n'\\x{E9} ü'(Ä)}.\n", "Ä", "'é ü'"},
    };
    for (const auto& [text, variable, function] : cases) {
        const ErlangSources sources({{"m.erl", text}});
        CHECK(sources.diagnostics.empty());
        CHECK(sources.bindings("Ä") == "Aaa");
        REQUIRE(sources.bindings("é ü") == "Aa");
        CHECK(sources.text(sources.program.nodes[sources.named("é ü").front()].nameRange) == function);
        for (const languages::NodeId id : sources.named("Ä")) {
            CHECK(sources.text(sources.program.nodes[id].nameRange) == variable);
        }
    }
}

TEST_CASE("a name in a macro is placed in its body, and all its expansions share a token") {
    const ErlangSources sources(
        "-define(INNER, A).\n-define(M(X), {X, X, ?INNER}).\nf(A, B) -> ?M(B).\ng(A) -> ?INNER.");
    const auto& nodes = sources.program.nodes;
    REQUIRE(sources.bindings("A") == "abAB");
    const std::vector<languages::NodeId> a = sources.named("A");
    CHECK(nodes[a[0]].nameRange == nodes[a[1]].nameRange);
    CHECK(nodes[a[1]].token == a[0]);
    CHECK(sources.text(nodes[a[1]].range) == "?INNER");
    CHECK_FALSE(nodes[a[2]].token);
    const std::vector<languages::NodeId> b = sources.named("B");
    REQUIRE(sources.bindings("B") == "Aaa");
    CHECK(nodes[b[2]].token == b[1]);
    CHECK((nodes[a[0]].isInMacro && !nodes[b[1]].isInMacro));
    CHECK(sources.spelt("?M(B)").kind == Kind::Expression);
    CHECK_FALSE((sources.isFixed("A") || sources.isFixed("B")));
}

TEST_CASE("a name that an edit would miss or spoil is fixed") {
    CHECK(ErlangSources("-define(S(X), {X, ??X}).\nf(A) -> ?S(A).").isFixed("A"));
    CHECK(ErlangSources("-define(DEBUG(X), ok).\nf(A) -> ?DEBUG(A).").isFixed("A"));
    CHECK(ErlangSources("-define(BOTH(F), {F, F()}).\nf() -> ?BOTH(g). g() -> 1.").isFixed("g"));
    CHECK(ErlangSources("-ifdef(TEST).\nf() -> g().\n-endif.\ng() -> 1.").isFixed("g"));
    CHECK(ErlangSources("-nifs([g/0]).\ng() -> 1.").isFixed("g"));
    CHECK(ErlangSources("-deprecated({g, '_'}).\ng() -> 1.").isFixed("g"));
    const ErlangSources pair("-define(PAIR, 1, 2).\nf() -> f(?PAIR). f(_, _) -> 3.");
    CHECK(std::ranges::count_if(pair.program.nodes, [](const auto& node) { return node.slot && node.isFixed; }) == 2);
    CHECK_FALSE(ErlangSources("-define(SUM, (1 + 2)).\nf(_) -> f(?SUM).").spelt("?SUM").isFixed);
    CHECK(ErlangSources("-define(CALL(F), F(1, 2)).\nf() -> ?CALL(g). g(_, _) -> 3.").spelt("1").isFixed);
    CHECK(ErlangSources("-define(ID(X), X).\nf() -> ?ID(g(1, 2)). g(_, _) -> 3.").spelt("1").isFixed == false);
}

TEST_CASE("the user's headers are among the files, and OTP's are not") {
    const std::string body = "-include(\"../include/h.hrl\"). -include_lib(\"stdlib/include/assert.hrl\").\n"
                             "g() -> ?assertEqual(1, 1).";
    const ErlangSources sources({{"src/a.erl", "-module(a). " + body},
                                 {"src/b.erl", "-module(b). " + body},
                                 {"include/h.hrl", "-record(r, {a = g()}).\n"}});
    CHECK(sources.program.files.size() == 3);
    REQUIRE(sources.bindings("g") == "AabB");
    CHECK(sources.program.nodes[sources.named("g")[2]].token == sources.named("g")[1]);
    CHECK(sources.isFixed("X__X"));
}

TEST_CASE("include paths and definitions reach the preprocessor") {
    const tests::Workspace headers;
    headers.write("h.hrl", "-if(?LEVEL > 1).\nhigh() -> 1.\n-else.\nlow() -> 1.\n-endif.\n");
    const languages::SourceFiles files{{"m.erl", "-module(m).\n-include(\"h.hrl\").\n"}};
    CHECK(ErlangSources(files, {{headers.path()}, {"LEVEL=2"}}).bindings("high") == "A");
    CHECK(ErlangSources(files, {{headers.path()}, {"LEVEL=1"}}).bindings("high").empty());
    CHECK_THROWS_WITH(ErlangSources(files, {{}, {"LEVEL=halt()"}}), doctest::Contains("is no Erlang term"));
}

TEST_CASE("a file that does not parse is reported with its place") {
    const std::vector<std::tuple<std::string, std::size_t, std::string>> cases{
        {"-module(m).\nf() -> 1 +.\n", 2, "syntax error"},
        {"-module(m).\n\nf() -> \"open.\n", 3, "unterminated string"},
        {"-module(m).\nf() -> 1", 2, "syntax error"},
        {"-module(m).\nf() -> ?M.\n", 2, "undefined macro"},
        {"-module(m).\n-include(\"none.hrl\").\n", 2, "none.hrl"},
        {"-module(m).\nf() -> 1.\nf() -> 2.\n", 3, "already defined"},
        {"-module(m).\n% \xE9\n", 2, "coding: latin-1"},
        {"\xEF\xBB\xBF-module(m).\n", 1, "byte order mark"},
        {"-module(m).\r% c\rf() -> 1.\r", 1, "CR alone"},
        {"", 1, "-module"},
    };
    for (const auto& [text, line, message] : cases) {
        const ErlangSources sources({{"m.erl", text}});
        REQUIRE(sources.diagnostics.size() == 1);
        const lang::Diagnostic& diagnostic = sources.diagnostics.front();
        CAPTURE(diagnostic.message);
        CHECK(diagnostic.code == &languages::codes::badSource);
        CHECK(diagnostic.place->line == line);
        CHECK(contains(diagnostic.message, message));
    }
    CHECK(lang::hasErrors(ErlangSources({{"a/m.erl", "-module(m)."}, {"b/m.erl", "-module(m)."}}).diagnostics));
}

TEST_CASE("what is not understood is reported, and fixed") {
    for (const char* code :
         {"f(A) -> A + B.", "f(A) -> g(A) = 1.", "f(A) -> A:b.", "-compile({parse_transform, t}). f(A) -> A."}) {
        const ErlangSources sources(code);
        REQUIRE(sources.diagnostics.size() == 1);
        CHECK(sources.diagnostics.front().code == &languages::codes::notUnderstood);
        CHECK(sources.diagnostics.front().place->line == 2);
        CHECK(sources.isFixed("A"));
    }
}

TEST_CASE("a name that is spelt reads back as itself") {
    for (const std::string name : {"plain", "Upper", "end", "maybe", "it's \\ \"odd\"\n", "é😀", "'), halt(", ""}) {
        const ErlangSources sources(erlang().spell(name, Kind::Function).value() + "() -> 1.");
        CHECK(sources.bindings(name) == "A");
    }
    CHECK(erlang().spell("plain", Kind::Call) == "plain");
    CHECK(erlang().spell("_X1", Kind::Variable) == "_X1");
    for (const char* name : {"x", "_", "1X", "X Y", ""}) {
        CHECK_FALSE(erlang().spell(name, Kind::Variable));
    }
    CHECK_FALSE(erlang().spell(std::string(256, 'a'), Kind::Function));
}

TEST_CASE("without Erlang, zrule says what to install") {
    const tests::Workspace workspace;
    workspace.write("m.erl", "-module(m).\n");
    const tests::Run run = workspace.execute({"env", "PATH=.", tests::zruleBinary(), "snapshot", "erlang", "m.erl"});
    CHECK(run.exitCode == 2);
    CHECK(contains(run.err, "erlang-base"));
}
