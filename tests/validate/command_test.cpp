#include "tests/validate/erlang_change.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

using namespace zrule::tests;
using nlohmann::json;
using Verdicts = ErlangChange::Verdicts;

namespace {

// The functions are over lists, which leaves them to the tests.
constexpr std::string_view summing = R"(-export([outer/1, apart/1]).
outer(L) -> [sum(L)].
sum([]) -> 0;
sum([X | L]) when is_integer(X) -> X + sum(L).
apart(L) -> lists:reverse(L).
)";

constexpr std::string_view folding = R"(-export([outer/1, apart/1]).
apart(Items) ->
    % Layout, comments and the names of variables are no change.
    lists:reverse(Items).
outer(L) -> [sum(L)].
sum(L) -> sum(L, 0).
sum([], Sum) -> Sum;
sum([X | L], Sum) when is_integer(X) -> sum(L, X + Sum).
)";

constexpr std::string_view joining = "-export([join/2, both/1]).\n"
                                     "join(A, B) -> A ++ [0 | B].\n"
                                     "both(L) -> join(L, lists:reverse(L)).\n";

constexpr std::string_view gluing = "-export([glue/2, both/1]).\n"
                                    "glue(B, A) -> A ++ [0 | B].\n"
                                    "both(L) -> glue(lists:reverse(L), L).\n";

} // namespace

TEST_CASE("the changed functions and their callers are validated, unless the options choose others") {
    const ErlangChange change(summing, folding);
    CHECK(change.verdicts() == Verdicts{{"m:outer/1", "tested"}, {"m:sum/1", "tested"}});
    CHECK(change.verdicts({"--exported"}) == Verdicts{{"m:outer/1", "tested"}});
    CHECK(change.verdicts({"--only", "apart"}) == Verdicts{{"m:apart/1", "tested"}});
    CHECK(change.verdicts({"--all"}).size() == 3);
    CHECK(change.validate().exitCode == 0);

    const Run unknown = change.validate({"--only", "appart"});
    CHECK(unknown.exitCode == 2);
    CHECK(contains(unknown.err, "did you mean `apart`?"));
}

TEST_CASE("a report has the count of calls, the new functions, and the shape of each version") {
    const json report = ErlangChange(summing, folding).report({"--tests", "40"});
    CHECK(report["added"] == json{"m:sum/2"});
    const json& sum = report["functions"]["m:sum/1"];
    CHECK(sum["tests"] == 40);
    CHECK(sum["old"]["line"] == 4);
    CHECK(sum["old"]["branching"] == 2);
    CHECK(sum["new"]["branching"] == 1);
    CHECK(sum["new"]["size"] == 6);
}

TEST_CASE("a change to a macro or a record affects the functions that use it") {
    const std::string code = "-export([f/1, g/1, h/1]).\nf(L) -> [?N | L].\ng(L) -> [#r{} | L].\nh(L) -> [L].\n";
    const ErlangChange change("-define(N, 1).\n-record(r, {a = 1}).\n" + code,
                              "-define(N, 2).\n-record(r, {a = 2}).\n" + code);
    CHECK(change.verdicts() == Verdicts{{"m:f/1", "differs"}, {"m:g/1", "differs"}});
    CHECK(change.validate().exitCode == 1);
}

TEST_CASE("a change reaches callers in other modules, and those that compute the name") {
    const ErlangChange change("-export([f/1]).\nf(L) -> [1 | L].\n", "-export([f/1]).\nf(L) -> [2 | L].\n");
    for (const std::string folder : {"old", "new"}) {
        change.workspace().write(folder + "/n.erl", "-module(n).\n-export([g/1, h/1]).\ng(L) -> m:f(L).\n"
                                                    "h(L) -> apply(list_to_atom(\"m\"), f, [L]).\n");
    }
    CHECK(change.verdicts() == Verdicts{{"m:f/1", "differs"}, {"n:g/1", "differs"}, {"n:h/1", "differs"}});
}

TEST_CASE("a mapping renames functions and reorders arguments") {
    const ErlangChange change(joining, gluing);
    const Verdicts agreed{{"m:both/1", "tested"}, {"m:join/2", "tested"}};
    CHECK(change.verdicts({"--map", "join(A, B)=glue(B, A)"}) == agreed);
    CHECK(change.verdicts({"--map", "join=glue"}).at("m:join/2") == "differs");

    change.workspace().write("names.map", "\xEF\xBB\xBF# renamed\r\n\r\nm:join(A, B) = glue(B, A)");
    CHECK(change.verdicts({"--mapping", "names.map"}) == agreed);
}

TEST_CASE("an exported function that is gone leaves the run undecided") {
    const ErlangChange change(joining, gluing);
    const Run run = change.validate();
    CHECK(run.exitCode == 3);
    CHECK(contains(run.out, "m:join/2  skipped: the new version has no such function"));
    CHECK(change.validate({"--allow", "skipped"}).exitCode == 0);
}

TEST_CASE("a bad mapping names its place") {
    const ErlangChange change(joining, gluing);
    const std::map<std::string, std::string> faults{
        {"join", "names.map:2:1: error: expected one `=`"},
        {"join = glu", "names.map:2:8: error: the new version has no function `glu`"},
        {"join = both", "names.map:2:8: error: `m:join/2` and `m:both/1` take different numbers"},
        {"join(A, B) = glue(B, C)", "names.map:2:22: error: `C` is no parameter on the left"},
        {"join(A, A) = glue(A, A)", "names.map:2:9: error: each parameter needs a name of its own"},
        {"join = glue\njoin = glue", "names.map:3:1: error: an earlier entry has `m:join/2` too"}};
    for (const auto& [entry, message] : faults) {
        change.workspace().write("names.map", "# renamed\n" + entry + "\n");
        const Run run = change.validate({"--mapping", "names.map"});
        CHECK(run.exitCode == 2);
        CHECK_MESSAGE(contains(run.err, message), run.err);
    }
}

TEST_CASE("code that does not compile names its place") {
    const Run run = ErlangChange(joining, "-export([f/1]).\nf(L) -> [X | L].\n").validate();
    CHECK(run.exitCode == 1);
    CHECK_MESSAGE(contains(run.err, "new/m.erl:3:10: error: variable 'X' is unbound"), run.err);
    CHECK(run.out.empty());
}

TEST_CASE("two single modules correspond whatever they are called") {
    const Workspace workspace;
    workspace.write("a.erl", "-module(a).\n-export([f/1, g/1]).\nf(L) -> [?MODULE | a:g(L)].\ng(L) -> L ++ [].\n");
    workspace.write("b.erl",
                    "-module(b).\n-export([f/1, g/1]).\nf(L) -> [?MODULE | b:g(L)].\ng(L) -> [] ++ L ++ [].\n");
    const Run run = validateIn(workspace, {"a.erl", "b.erl"});
    CHECK_MESSAGE(run.exitCode == 0, run.out, run.err);
    CHECK(contains(run.out, "2 of 2 functions: 2 tested"));
}

TEST_CASE("a file may have any name, but only an encoding that Erlang accepts") {
    const ErlangChange change(summing, folding);
    const Workspace& workspace = change.workspace();
    workspace.write("m.erl.orig", workspace.read("old/m.erl"));
    const Run run = validateIn(workspace, {"m.erl.orig", "new/m.erl", "--language", "erlang"});
    CHECK_MESSAGE(contains(run.out, "2 of 3 functions: 2 tested"), run.err);

    workspace.write("new/m.erl", "\xEF\xBB\xBF" + workspace.read("new/m.erl"));
    CHECK(contains(change.validate().err, "new/m.erl:1:1: error: the file starts with a byte order mark"));
}
