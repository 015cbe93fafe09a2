// The rules that move code, on source text: they refuse what would break it, and accept what stands beside that.

#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <regex>

namespace zrule::tests {
namespace {

// Modules by name, each with the text after its first line.
class Modules {
public:
    explicit Modules(const std::map<std::string, std::string>& bodies) {
        for (const auto& [name, body] : bodies) {
            workspace_.write(name + ".erl", fmt::format("-module({}).\n{}\n", name, body));
        }
        const Run run = workspace_.zrule({"snapshot", "erlang", ".", "--out", "program.json"});
        REQUIRE_MESSAGE(run.exitCode == 0, run.err);
    }

    // Just the module `m`.
    explicit Modules(const char* body) : Modules(std::map<std::string, std::string>{{"m", body}}) {}

    // Each gives the rule's report for the first such text in the module `m`.
    [[nodiscard]] std::string extract(std::string_view text) const {
        return report("extract_function", "ExtractFunction", {extentOf(text), "new=fresh"});
    }

    [[nodiscard]] std::string introduce(std::string_view text) const {
        return report("introduce_variable", "IntroduceVariable", {extentOf(text), "new=Fresh"});
    }

    [[nodiscard]] std::string generalise(std::string_view text) const {
        return report("generalise_function", "GeneraliseFunction", {extentOf(text), "new=Fresh"});
    }

    [[nodiscard]] std::string eliminate(std::string_view text) const {
        return report("eliminate_variable", "EliminateVariable", {startOf(text)});
    }

    [[nodiscard]] std::string move(std::string_view text, const std::string& target) const {
        return report("move_function", "MoveFunction", {startOf(text), "target=" + target});
    }

private:
    [[nodiscard]] std::string placeOf(std::string_view text, std::size_t skipped) const {
        const std::string source = workspace_.read("m.erl");
        REQUIRE_MESSAGE(contains(source, text), text);
        const std::string before = source.substr(0, source.find(text) + skipped);
        return fmt::format("{}:{}", std::ranges::count(before, '\n') + 1, before.size() - before.rfind('\n'));
    }

    [[nodiscard]] std::string startOf(std::string_view text) const { return "node=m.erl:" + placeOf(text, 0); }

    [[nodiscard]] std::string extentOf(std::string_view text) const {
        return startOf(text) + "-" + placeOf(text, text.size() - 1);
    }

    [[nodiscard]] std::string report(const std::string& rule, const std::string& operation,
                                     const std::vector<std::string>& inputs) const {
        std::vector<std::string> arguments{
            "run", projectFile("specs/erlang/" + rule + ".zr"), "--op", operation, "--state", "program.json"};
        for (const std::string& input : inputs) {
            arguments.insert(arguments.end(), {"--in", input});
        }
        const Run run = workspace_.zrule(arguments);
        std::smatch found;
        const bool hasReport = std::regex_search(run.out, found, std::regex("(is refused:|result! =) ([a-z ]+)"));
        return hasReport ? found.str(2) : run.out + run.err;
    }

    Workspace workspace_;
};

constexpr std::string_view restricted = "in pattern or guard";

} // namespace

TEST_CASE("what the compiler reads as it is written stays in its place") {
    const Modules modules(R"(-include_lib("stdlib/include/ms_transform.hrl").
-include_lib("stdlib/include/qlc.hrl").
-record(r, {a}).
bytes(X) -> <<"abc", 17, X>>.
table() -> Least = 1 + 2, ets:fun2ms(fun({A, B}) when A > Least -> A + B end).
trace() -> dbg:fun2ms(fun(_) -> return_trace() end).
query(H) -> qlc:q([Y * 2 || Y <- H]).
test(X) -> is_record(X, 'r').
tagged(X) -> Tag = other, is_record(X, Tag).
named() -> Module = hd([lists]), fun Module:sum/1.)");
    for (const char* text : {"\"abc\"", "A + B", "fun({A, B}) when A > Least -> A + B end", "return_trace()",
                             "[Y * 2 || Y <- H]", "'r'"}) {
        CAPTURE(text);
        CHECK(modules.extract(text) == restricted);
        CHECK(modules.introduce(text) == restricted);
    }
    CHECK(modules.generalise("\"abc\"") == restricted);
    for (const char* text : {"Least =", "Tag =", "Module ="}) {
        CHECK_MESSAGE(modules.eliminate(text) == restricted, text);
    }
    for (const char* text : {"17", "Y * 2", "dbg:fun2ms(fun(_) -> return_trace() end)"}) {
        CHECK_MESSAGE(modules.extract(text) == "ok", text);
    }
}

TEST_CASE("a filter does not become a guard, where that would hide an exception") {
    const Modules modules(R"(sum(L) -> [X || X <- L, X + one() > 1].
whole(L) -> [X || X <- L, two()].
compare(L) -> [X || X <- L, X > three()].
still(L) -> [X || X <- L, odd(X + four())].
one() -> 1. two() -> 2. three() -> 3. four() -> 4. odd(N) -> N rem 2 == 1.)");
    CHECK(modules.generalise("one()") == restricted);
    CHECK(modules.generalise("two()") == restricted);
    CHECK(modules.generalise("three()") == "ok");
    CHECK(modules.generalise("four()") == "ok");
    CHECK(modules.extract("odd(X + four())") == "ok");
}

TEST_CASE("a later branch's binding of a variable is a binding, though it is a use in the state") {
    const Modules modules(R"(f(A) -> case A of 1 -> X = 10; _ -> X = 20, X + 1 end, X.
nested(A) -> case A of 1 -> Y = 1; _ -> if A > 2 -> Y = 2; true -> Y = 3 end end, Y.
whole(A) -> begin case A of 1 -> Z = 1; _ -> Z = 2 end, Z end.
unused(A) -> case A of 1 -> V = 1; _ -> Box = {V = 2}, ok end, V.
early(A) -> case A of 1 -> W = 1; _ -> begin W = 2, W * 3 end end, W.
hidden(A) -> case A of 1 -> U = 1; _ -> {fun() -> U = 4 end, U = 5} end, U.
matched(A) -> case A of 1 -> T = 1; _ -> T = 2 end, T = A.)");
    CHECK(modules.extract("X = 20") == "variable escapes");
    CHECK(modules.extract("if A > 2 -> Y = 2; true -> Y = 3 end") == "variable escapes");
    CHECK(modules.eliminate("Box") == "nested scope");
    CHECK(modules.introduce("W * 3") == "uses local");
    CHECK(modules.introduce("U = 5") == "other use captured");
    CHECK(modules.generalise("X = 20") != "ok");
    for (const char* text : {"X + 1", "begin case A of 1 -> Z = 1; _ -> Z = 2 end, Z end", "T = A"}) {
        CHECK_MESSAGE(modules.extract(text) == "ok", text);
    }
    CHECK(modules.introduce("X = 20") == "ok");
    CHECK(modules.introduce("X + 1") == "ok");
}

TEST_CASE("a record's default has no variables outside its funs") {
    const Modules modules("-record(r, {a = 1 + 2, b = if true -> 3 + 4 end, c = fun() -> 5 + 6 end}).");
    CHECK(modules.introduce("1 + 2") == "wrong node");
    CHECK(modules.introduce("3 + 4") == "wrong node");
    CHECK(modules.introduce("5 + 6") == "ok");
    CHECK(modules.extract("1 + 2") == "ok");
}

TEST_CASE("a function stays with the types, records, macros and transforms that it needs") {
    const Modules modules({{"t", "z() -> 1."}, {"m", R"(-feature(maybe_expr, enable).
-include_lib("stdlib/include/ms_transform.hrl").
-type t() :: integer().
-record(r, {a}).
-define(LIMIT, 3).
-spec typed(term()) -> X when X :: [t()].
typed(A) -> A.
-spec recorded(#r{}) -> ok.
recorded(A) -> ok.
-spec m:qualified(term()) -> ok.
qualified(A) -> ok.
limited(A) -> A + ?LIMIT.
chained(A) -> maybe ok ?= A end.
matching(A) -> ets:fun2ms(fun(B) -> A end).
-spec plain(sets:set()) -> atom().
plain(A) -> ?FUNCTION_NAME.)"}});
    for (const char* text : {"typed(A)", "recorded(A)", "qualified(A)", "limited(A)", "chained(A)", "matching(A)"}) {
        CHECK_MESSAGE(modules.move(text, "t") == "context lost", text);
    }
    CHECK(modules.move("plain(A)", "t") == "ok");
}

TEST_CASE("a function does not move to where a built-in function that it calls is hidden") {
    const Modules modules({{"m", "f(X) -> max(X, 2).\ng(X) -> erlang:max(X, 2)."},
                           {"importing", "-compile({no_auto_import, [max/2]}).\n-import(other, [max/2])."},
                           {"hiding", "-compile({no_auto_import, [max/2]})."},
                           {"plain", "-import(lists, [max/1])."}});
    for (const char* target : {"importing", "hiding"}) {
        CHECK_MESSAGE(modules.move("f(X)", target) == "other use captured", target);
        CHECK_MESSAGE(modules.move("g(X)", target) == "ok", target);
    }
    CHECK(modules.move("f(X)", "plain") == "ok");
}

} // namespace zrule::tests
