#include "tests/erlang/fixture.hpp"

#include <doctest/doctest.h>

#include <algorithm>

using namespace zrule;
using languages::Kind;
using languages::Node;
using tests::ErlangSources;

TEST_CASE("each way to name an Erlang function is a node that refers to it") {
    const std::vector<std::pair<std::string, Kind>> cases{
        {"f() -> g(1).", Kind::Call},
        {"f() -> m:g(1).", Kind::Call},
        {"f() -> ?MODULE:g(1).", Kind::Call},
        {"f() -> {m, g}(1).", Kind::Call},
        {"f() -> apply(m, g, [1]).", Kind::Call},
        {"f() -> spawn(node(), ?MODULE, g, [1]).", Kind::Call},
        {"f() -> timer:tc(m, g, [1]).", Kind::Call},
        {"-record(r, {a = g(1)}).", Kind::Call},
        {"-record(r, {f :: fun((a) -> b), a = g(1) :: integer()}).", Kind::Call},
        {"f() -> fun g/1.", Kind::Reference},
        {"f() -> fun m:g/1.", Kind::Reference},
        {"f() -> apply(m, g, \"a\").", Kind::Reference},
        {"f() -> erlang:function_exported(m, g, 1).", Kind::Reference},
        {"-on_load(g/1).", Kind::Reference},
        {"-export([g/1]).", Kind::Listing},
        {"-compile([{inline_size, 1}, {inline, [g/1]}]).", Kind::Listing},
        {"-compile({nowarn_unused_function, [{g, 1}]}).", Kind::Listing},
        {"-dialyzer({[no_return], [g/1]}).", Kind::Listing},
        {"-deprecated([{g, 1, \"old\"}]).", Kind::Listing},
        {"-spec m:g(a) -> a.", Kind::Heading},
    };
    for (const auto& [code, kind] : cases) {
        const std::string shown = code;
        CAPTURE(shown);
        const ErlangSources sources(code + "\ng(X) -> X.");
        CHECK(sources.diagnostics.empty());
        REQUIRE(sources.bindings("g") == "aA");
        const Node& node = sources.program.nodes[sources.named("g").front()];
        CHECK(node.kind == kind);
        CHECK(sources.text(node.nameRange) == "g");
        CHECK_FALSE(sources.isFixed("g"));
    }
}

TEST_CASE("a dynamic call keeps what is known of it") {
    const ErlangSources sources("f(M, F, L) -> M:g(1), m:F(1, 2), apply(m, g, L), F(3).");
    const Node& noModule = sources.spelt("M:g(1)");
    const Node& noName = sources.spelt("m:F(1, 2)");
    const Node& noArity = sources.spelt("apply(m, g, L)");
    CHECK((noModule.kind == Kind::Dynamic && noModule.name == "g" && noModule.arity == 1 && !noModule.qualifier));
    CHECK((noName.kind == Kind::Dynamic && !noName.name && noName.arity == 2 && noName.qualifier));
    CHECK((noArity.kind == Kind::Dynamic && noArity.name == "g" && !noArity.arity && noArity.qualifier));
    CHECK(sources.spelt("F(3)").kind == Kind::Expression);
}

TEST_CASE("arguments, parameters and the types of a spec have slots") {
    const ErlangSources sources(
        "-spec g({a, b}, fun((c, d) -> e)) -> ok.\ng({X, _}, Y) -> g((X + 1) * 2, apply(m, g, [7, Y])).");
    for (const auto& [text, slot] : std::vector<std::pair<std::string, std::uint32_t>>{
             {"{a, b}", 1}, {"fun((c, d) -> e)", 2}, {"{X, _}", 1}, {"Y", 2}, {"(X + 1) * 2", 1}, {"7", 1}}) {
        const Node& node = sources.spelt(text);
        CHECK(node.slot == slot);
        CHECK(sources.program.nodes[node.whole.value()].name == "g");
    }
}

TEST_CASE("names resolve across modules, through imports too") {
    const ErlangSources sources({{"a.erl", "-module(a). -import(b, [g/0]). f() -> g(), b:g(), c:g()."},
                                 {"b.erl", "-module(b). -export([g/0]). g() -> 1. g(_) -> 2."}});
    CHECK(sources.bindings("g") == "aaa?aAB");
    CHECK(sources.spelt("g/0").isImport);
    CHECK(sources.spelt("g(_)").isExported == false);
    CHECK(sources.program.nodes[sources.spelt("b:g()").declaration.value()].isExported);
    CHECK(sources.program.scopes[sources.spelt("c:g()").qualifier.value()].label == "c");
    for (const char* name : {"length", "module_info"}) {
        CHECK(std::ranges::count(sources.program.builtin, std::pair<std::string, std::uint32_t>(name, 1)) == 1);
    }
}

TEST_CASE("effects and failures spread through calls and record defaults") {
    const std::string library = "-record(r, {a = far(), b = 1}).\n"
                                "pure(X) -> {X}. near() -> make_ref(). far() -> near(). loop() -> loop().\n"
                                "partial(1) -> 1. later() -> fun() -> self() end. send(P) -> P ! 1.\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"pure(1)", ""},
        {"far( )", "effect"},
        {"loop( )", "failure"},
        {"partial(2)", "failure"},
        {"later( )", ""},
        {"send(A)", "effect failure"},
        {"#r{}", "effect"},
        {"#r{a = 1}", ""},
        {"1 + 2", ""},
        {"1 div 0", "failure"},
        {"A + 1", "failure"},
        {"A < 1", ""},
        {"length(A)", "failure"},
        {"is_atom(A)", ""},
        {"get(k)", "effect"},
        {"throw(A)", "failure"},
        {"{_} = A", "failure"},
        {"B = A", ""},
        {"A(1)", "effect failure"},
        {"other:f()", "effect failure"},
        {"m:pure(1)", "failure"},
    };
    for (const auto& [code, expected] : cases) {
        const std::string shown = code;
        CAPTURE(shown);
        const ErlangSources sources(std::string(library).append("f(A) -> ").append(code).append("."));
        const Node& node = sources.spelt(code);
        CHECK(node.hasEffect == tests::contains(expected, "effect"));
        CHECK(node.mayFail == tests::contains(expected, "failure"));
    }
}

TEST_CASE("what depends on its function or module is anchored there") {
    const ErlangSources sources("-record(r, {a}).\nf(X) -> {?FUNCTION_NAME, ?MODULE, ?LINE, X#r.a, module_info()}.");
    CHECK(sources.spelt("?FUNCTION_NAME").anchor == sources.spelt("X").scope);
    for (const char* text : {"?MODULE", "?LINE", "X#r.a", "module_info"}) {
        CHECK(sources.spelt(text).kind == Kind::Context);
        CHECK(sources.spelt(text).anchor == sources.spelt("f(X)").scope);
    }
}

TEST_CASE("callbacks are fixed") {
    const std::string functions = "-export([init/1, own/0]). init(_) -> 1. own() -> 2. inner() -> 3.";
    const ErlangSources ofOtp("-behaviour(gen_server).\n" + functions);
    CHECK((ofOtp.isFixed("init") && !ofOtp.isFixed("own") && ofOtp.diagnostics.empty()));

    const ErlangSources inSources(
        {{"m.erl", "-module(m). -behaviour(b). " + functions}, {"b.erl", "-module(b). -callback own() -> ok."}});
    CHECK((!inSources.isFixed("init") && inSources.isFixed("own") && inSources.diagnostics.empty()));

    const ErlangSources unknown("-behaviour(b).\n" + functions);
    CHECK((unknown.isFixed("init") && unknown.isFixed("own") && !unknown.isFixed("inner")));
    REQUIRE(unknown.diagnostics.size() == 1);
    CHECK(unknown.diagnostics.front().place->line == 2);
}
