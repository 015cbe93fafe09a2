#include "tests/erlang/fixture.hpp"

#include <doctest/doctest.h>

using namespace zrule;
using languages::Kind;
using tests::ErlangSources;

TEST_CASE("each occurrence of an Erlang variable has the declaration that the language gives it") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"f(X, X) -> X = 1; f(X, _) -> X.", "AaaBb"},
        {"f(X) -> fun(X) -> X end, X.", "ABba"},
        {"f(X) -> fun() -> X = 1 end.", "Aa"},
        {"f() -> X = fun() -> X = 1 end, X.", "ABa"},
        {"f(X) -> [X || X <- X, X > 1], X.", "AbBaba"},
        {"f(X) -> fun X(0) -> X; X(_) -> X end, X.", "ABbbba"},
        {"f(A) -> case A of {X} -> X; [X] -> X end.", "AaBb"},
        {"f(A) -> case A of {X} -> X; [X] -> X end, X.", "Aaaaa"},
        {"f(A) -> case A of 1 -> if A -> X = 1; true -> X = 2 end, X; _ -> X = 3 end, X.", "Aaaaa"},
        {"f(A) -> case A of {X} -> X; [X] -> X end, fun(X) -> X end.", "AaBbCc"},
        {"f() -> receive X -> 1 after 1 -> X = 2 end, X.", "Aaa"},
        {"f() -> try X = 1 of _ -> X after ok end.", "Aa"},
        {"f() -> try 1 of X -> X catch _:X -> X end.", "AaBb"},
        {"f(X) -> fun(<<X, B:X>>) -> B end.", "ABb"},
        {"f(X) -> fun(X, <<B:X>>) -> B end.", "ABa"},
        {"f(X) -> fun(#{X := X}) -> X end.", "AaBb"},
        {"-spec f(X) -> X.\nf(X) -> X.", "Aa"},
        {"-feature(maybe_expr, enable).\nf(A) -> maybe {X} ?= A, X else _ -> fun(X) -> X end end.", "AaBb"},
    };
    for (const auto& [code, expected] : cases) {
        const std::string shown = code;
        CAPTURE(shown);
        const ErlangSources sources(code);
        CHECK(sources.diagnostics.empty());
        CHECK(sources.bindings("X") == expected);
        CHECK(sources.observe(0).status == languages::Behaviour::Status::Compiled);
    }
}

TEST_CASE("a branch leaks after the whole case, and a fun never") {
    const ErlangSources sources("f(A) -> case A of 1 -> X = 1; _ -> Y = 2 end, Z = 3, fun(W) -> V = 4 end.");
    const auto leaks = [&](std::string_view name) { return sources.program.scopes[sources.spelt(name).scope].leaks; };
    REQUIRE(leaks("X"));
    CHECK(*leaks("X") > sources.spelt("Y").step);
    CHECK(*leaks("X") < sources.spelt("Z").step);
    CHECK_FALSE(leaks("V"));
    CHECK(sources.spelt("W").isShadowing);
    CHECK_FALSE(sources.spelt("V").isShadowing);
}

TEST_CASE("a variable of several branches is visible to all that they bind") {
    const ErlangSources sources("f(A) -> case A of {Y, X} -> Y; X -> 2 end, X.");
    CHECK(sources.spelt("X").scope == sources.spelt("A").scope);
    CHECK(sources.spelt("X").step < sources.spelt("Y").step);
}

TEST_CASE("the body of a try leaks before its handlers") {
    const ErlangSources sources("f() -> try X = 1 catch Y -> Y end.");
    CHECK(sources.program.scopes[sources.spelt("X").scope].leaks < sources.spelt("Y").step);
}

TEST_CASE("only a variable that one discarded match binds has a value") {
    const ErlangSources sources("f(A) -> X = A + 1, {Y} = X, if A -> W = 1, W; true -> W = 2, W end, W, Z = Y.");
    REQUIRE(sources.spelt("X").value);
    CHECK(sources.text(sources.program.nodes[*sources.spelt("X").value].range) == "A + 1");
    for (const char* name : {"Y", "W", "Z"}) {
        CHECK_FALSE(sources.spelt(name).value);
    }
}

TEST_CASE("patterns, guards and filters that are guards are restricted") {
    const ErlangSources sources("f(A) when A > 1 -> A = 2, [A + 3 || A > 4, f(A)].");
    std::string marks;
    for (const languages::NodeId id : sources.named("A")) {
        marks += sources.program.nodes[id].isRestricted ? 'r' : '-';
    }
    CHECK(marks == "-rr-r-");
    CHECK(sources.spelt("A > 1").isRestricted);
}

TEST_CASE("a failed conditional match jumps to its block") {
    const ErlangSources sources("-feature(maybe_expr, enable).\nf(A) -> maybe {X} ?= A, X + 1 end.");
    const languages::Node& jump = sources.spelt("{X} ?= A");
    CHECK(jump.kind == Kind::Jump);
    CHECK(jump.anchor == jump.scope);
    CHECK(sources.spelt("X + 1").scope != jump.scope);
}
