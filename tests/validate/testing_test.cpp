#include "tests/validate/erlang_change.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

using namespace zrule::tests;
using nlohmann::json;

namespace {

// The two bodies of a function of the list of integers `L`.
struct Bodies {
    std::string before;
    std::string after;
};

using Changes = std::map<std::string, Bodies>; // by the name of the function

// All go into one module, since each run starts Erlang. In the new version, every line has moved.
json findingsOf(const Changes& changes, const std::vector<std::string>& options = {}) {
    std::string before = "-compile([export_all, nowarn_export_all]).\n";
    std::string after = before + "\n\n";
    for (const auto& [name, bodies] : changes) {
        const std::string heading = fmt::format("-spec {0}([integer()]) -> term().\n{0}(L) -> ", name);
        before += heading + bodies.before + ".\n";
        after += heading + bodies.after + ".\n";
    }
    const json report = ErlangChange(before, after).report(options);
    json findings;
    for (const auto& [name, bodies] : changes) {
        findings[name] = report["functions"].at("m:" + name + "/1");
    }
    return findings;
}

void expectVerdict(const json& findings, const std::string& verdict) {
    for (const json& finding : findings) {
        CHECK_MESSAGE(finding["verdict"] == verdict, finding.dump());
    }
}

std::string reasonOf(const json& finding) {
    return finding["reason"].is_string() ? finding["reason"].get<std::string>() : "";
}

// The module of the installed OTP, against a copy with one piece replaced.
Run validateOtpModule(const std::string& module, const std::string& piece, const std::string& replacement) {
    const Workspace workspace;
    const std::string path = stdlibFile(module + ".erl");
    workspace.write(module + ".erl", replaced(workspace.read(path), piece, replacement));
    return validateIn(workspace, {path, module + ".erl", "--exported"});
}

} // namespace

TEST_CASE("results, exceptions, output and messages are compared, and a difference is shrunk") {
    const json findings = findingsOf({
        {"result", {"[X || X <- L, X > 77]", "[X || X <- L, X >= 77]"}},
        {"number", {"length(L)", "length(L) / 1"}},
        {"class", {"throw(L)", "exit(L)"}},
        {"output", {R"(io:format("~w.", [L]))", R"(io:format("~w!", [L]))"}},
        {"message", {"server ! {a, L}, ok", "server ! {b, L}, ok"}},
        {"child", {"spawn(fun() -> server ! L end), ok", "spawn(fun() -> server ! [L] end), ok"}},
        {"log", {R"(logger:error("~w", [L]))", R"(logger:warning("~w", [L]))"}},
        {"link",
         {"spawn_link(fun() -> exit(a) end), receive L -> L end",
          "spawn_link(fun() -> exit(b) end), receive L -> L end"}},
        {"table", {"ets:insert(ets:new(t, [named_table]), {a, L})", "ets:insert(ets:new(t, [named_table]), {b, L})"}},
        {"long", {"lists:seq(1000, 1300) ++ [a | L]", "lists:seq(1000, 1300) ++ [b | L]"}},
        {"dictionary", {"put(a, L), ok", "put(b, L), ok"}},
        {"closure", {"fun(X) -> [X | L] end", "fun(X) -> [-X | L] end"}},
        {"clock", {"[erlang:system_time(second) | L]", "[erlang:system_time(millisecond) | L]"}},
    });
    expectVerdict(findings, "differs");
    CHECK(findings["result"]["old"]["call"] == "m:result([77])");
    CHECK(findings["result"]["old"]["behaviour"] == "returns []");
    CHECK(findings["long"]["new"]["behaviour"].get<std::string>().ends_with("1300,b]"));
    CHECK(findings["class"]["new"]["behaviour"] == "raises exit:[]");
    CHECK(findings["output"]["new"]["behaviour"] == R"(returns ok; prints "[]!")");
    CHECK(contains(findings["message"]["new"]["behaviour"].get<std::string>(), "{server,{b,[]}}"));
}

TEST_CASE("identities, places, the clock and random numbers are no difference") {
    expectVerdict(
        findingsOf(
            {
                {"identities", {"{self(), make_ref(), L}", "R = make_ref(), make_ref(), {self(), R, L}"}},
                {"printed",
                 {R"(io:format("~p", [{self(), fun() -> L end}]))",
                  R"(F = fun() -> L ++ [] end, io:format("~p", [{self(), F}]))"}},
                {"funs", {"fun(X) -> [X | L] end", "fun(X) -> [X] ++ L end"}},
                {"caught", {"catch hd(L)", "catch (fun() -> [hd(L)], hd(L) end)()"}},
                {"trace", {"try hd(L) catch _:_:S -> S end", "try (fun erlang:hd/1)(L) catch _:_:S -> S end"}},
                {"places", {"{?MODULE, ?FILE, ?LINE, L}", "{?MODULE, ?FILE, ?LINE, L}"}},
                {"clock", {"{os:timestamp(), L}", "erlang:timestamp(), {os:timestamp(), L}"}},
                {"dice", {"[rand:uniform(6) || _ <- L]", "lists:map(fun(_) -> rand:uniform(6) end, L)"}},
            },
            {"--all"}),
        "tested");
}

TEST_CASE("a number that equals its line is still compared") {
    const ErlangChange change("-export([f/1]).\n-define(N, 4).\nf(L) -> [?N | L].\n",
                              "-export([f/1]).\n-define(N, 5).\n\nf(L) -> [?N | L].\n");
    CHECK(change.verdicts().at("m:f/1") == "differs");
}

TEST_CASE("what is left to chance neither differs nor passes") {
    const std::string race = "P = self(), [spawn(fun() -> P ! X end) || X <- ";
    const std::string arrival = "], [receive X -> X end || _ <- [a, b]] ++ L";
    const json findings = findingsOf({
        {"draws",
         {"A = rand:uniform(2), B = rand:uniform(2), [A, B | L]",
          "B = rand:uniform(2), A = rand:uniform(2), [A, B | L]"}},
        {"race", {race + "[a, b]" + arrival, race + "[b, a]" + arrival}},
        {"hash", {"[erlang:phash2(make_ref()) | L]", "[erlang:phash2(make_ref())] ++ L"}},
    });
    expectVerdict(findings, "skipped");
    for (const json& finding : findings) {
        CHECK(contains(reasonOf(finding), "does not always do the same"));
    }
}

TEST_CASE("a call that reaches a limit is never a pass") {
    const json findings = findingsOf({
        {"loops", {"L", "(fun Loop() -> Loop() end)(), L"}},
        {"waits", {"L", "receive never -> L end"}},
        {"grows", {"L", "(fun Grow(M) -> [Grow([M | M])] end)(L)"}},
    });
    expectVerdict(findings, "skipped");
    for (const json& finding : findings) {
        CHECK_MESSAGE(contains(reasonOf(finding), "reached a limit"), finding.dump());
    }
}

TEST_CASE("tests leave files alone, unless the module that changes them is trusted") {
    const Workspace precious;
    precious.write("kept", "");
    const std::string path = "\"" + (precious.path() / "kept").string() + "\"";
    const Changes changes{
        {"direct", {"L", "file:delete(" + path + "), L"}},
        {"computed", {"L", "(list_to_atom(\"file\")):delete(" + path + "), L"}},
        {"passed", {"L", "lists:foreach(fun file:delete/1, [" + path + "]), L"}},
        {"spawned", {"L", "spawn(file, delete, [" + path + "]), L"}},
        {"caught", {"L", "catch file:delete(" + path + "), L"}},
    };
    const json findings = findingsOf(changes);
    expectVerdict(findings, "skipped");
    CHECK(contains(reasonOf(findings["direct"]), "it calls file:delete/1"));
    CHECK(std::filesystem::exists(precious.path() / "kept"));

    expectVerdict(findingsOf({*changes.find("direct")}, {"--trust", "file"}), "tested");
    CHECK_FALSE(std::filesystem::exists(precious.path() / "kept"));
}

TEST_CASE("a refused call does not hide a difference on another path") {
    const std::string start = "case L of [] -> halt(); _ -> ";
    expectVerdict(findingsOf({{"f", {start + "hd(L) end", start + "lists:last(L) end"}}}), "differs");
}

TEST_CASE("the run goes on after a call has ended Erlang") {
    const json findings = findingsOf({{"halts", {"L", "halt(), L"}},
                                      {"huge", {"L", "[binary:copy(<<1>>, 3 bsl 30) | L]"}},
                                      {"later", {"L", "L ++ []"}}},
                                     {"--trust", "erlang"});
    CHECK(contains(reasonOf(findings["halts"]), "a call ended Erlang"));
    CHECK(contains(reasonOf(findings["huge"]), "a call ended Erlang"));
    CHECK(findings["later"]["verdict"] == "tested");
}

TEST_CASE("arguments keep to the spec, and without one follow the guards and patterns") {
    const ErlangChange change(R"(-export([typed/1, guessed/1]).
-record(r, {items :: [1..9, ...]}).
-spec typed(#r{}) -> list().
typed(R) when is_record(R, r) -> [hd(R#r.items) | [X || X <- R#r.items, X > 0, X < 10]].
guessed({tag, #{key := N}, <<B, _/binary>>}) when is_integer(N) -> [N + B].
)",
                              R"(-export([typed/1, guessed/1]).
-record(r, {items :: [1..9, ...]}).
typed({_, [First | _] = Items}) -> [First | Items].
guessed({tag, #{key := N}, <<B, _/binary>>}) when is_integer(N) -> [N - B].
)");
    CHECK(change.verdicts() == ErlangChange::Verdicts{{"m:guessed/1", "differs"}, {"m:typed/1", "tested"}});
}

TEST_CASE("values of an opaque type keep its invariants") {
    const std::string start = R"(-export([from_list/1, least/1]).
-export_type([sorted/0]).
-opaque sorted() :: [integer(), ...].
-spec from_list([integer(), ...]) -> sorted().
from_list(L) -> lists:sort(L).
-spec least(sorted()) -> integer().
)";
    const auto leastBy = [&](const std::string& body) {
        return ErlangChange(start + "least(S) -> lists:min(S).\n", start + "least(S) -> " + body + ".\n")
            .report()["functions"]["m:least/1"];
    };
    CHECK(leastBy("hd(S)")["verdict"] == "tested");
    CHECK(leastBy("lists:last(S)")["new"]["call"].get<std::string>().starts_with("m:least(m:from_list(["));
}

TEST_CASE("the same seed gives the same report") {
    const ErlangChange change("-export([f/1]).\nf([X, Y | _]) -> X div Y.\n",
                              "-export([f/1]).\nf([X, Y | _]) -> trunc(X div Y).\n");
    const std::string first = change.validate({"--seed", "7"}).out;
    CHECK(change.validate({"--seed", "7"}).out == first);
    CHECK(change.report({"--seed", "7"})["functions"] != change.report({"--seed", "8"})["functions"]);
}

TEST_CASE("a copy of a module that Erlang itself runs on is validated") {
    const Run broken = validateOtpModule("lists", "sum([H|T], Sum) -> sum(T, Sum + H)", //
                                         "sum([H|T], Sum) -> sum(T, Sum - H)");
    CHECK(broken.exitCode == 1);
    CHECK_MESSAGE(contains(broken.out, "new: lists:sum([1]) returns -1"), broken.out, broken.err);

    const Run kept = validateOtpModule("lists", "sum(T, Sum + H)", "sum(T, H + Sum)");
    CHECK_MESSAGE(kept.exitCode == 0, kept.out, kept.err);
}
