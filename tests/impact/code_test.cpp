#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <set>

using namespace zrule::tests;

namespace {

using Names = std::set<std::string>;

// Text in the form «old|new» is what differs between the two versions.
void writeVersions(const Workspace& workspace, const std::string& file, const std::string& text) {
    constexpr std::string_view open = "«";
    constexpr std::string_view close = "»";
    std::string before;
    std::string after;
    std::size_t done = 0;
    for (std::size_t start = text.find(open); start != std::string::npos; start = text.find(open, done)) {
        const std::size_t bar = text.find('|', start);
        const std::size_t end = text.find(close, bar);
        const std::string common = text.substr(done, start - done);
        before += common + text.substr(start + open.size(), bar - start - open.size());
        after += common + text.substr(bar + 1, end - bar - 1);
        done = end + close.size();
    }
    workspace.write("old/" + file, before + text.substr(done));
    workspace.write("new/" + file, after + text.substr(done));
}

nlohmann::json reportOn(const Workspace& workspace, std::vector<std::string> arguments = {}) {
    arguments.insert(arguments.begin(), {"impact", "old", "new", "--format", "json"});
    const Run run = workspace.zrule(arguments);
    REQUIRE_MESSAGE(run.exitCode == 0, run.out);
    return run.json();
}

// Without the module `m`, and without the arity.
Names affectedIn(const nlohmann::json& report) {
    Names names;
    for (const char* section : {"functions", "tests"}) {
        for (const auto& subject : report.at(section)) {
            const std::string name = subject.at("name");
            const std::size_t start = name.starts_with("m:") ? 2 : 0;
            if (subject.at("affected")) {
                names.insert(name.substr(start, name.find('/') - start));
            }
        }
    }
    return names;
}

Names affected(const std::string& body) {
    const Workspace workspace;
    writeVersions(workspace, "m.erl", "-module(m).\n-compile([export_all, nowarn_export_all]).\n" + body + "\n");
    return affectedIn(reportOn(workspace));
}

} // namespace

TEST_CASE("a change reaches the callers, and not the callees") {
    CHECK(affected("leaf(X) -> X.\n"
                   "f(X) -> leaf(X) «+|-» 1.\n"
                   "caller(X) -> f(X).\n"
                   "by_fun(L) -> lists:map(fun f/1, L).\n"
                   "other(X) -> leaf(X).") == Names{"f", "caller", "by_fun"});
}

TEST_CASE("layout, comments and line numbers are no change") {
    CHECK(affected("«|%% A remark.\n\n»f() -> {?LINE, «1|  1»}.").empty());
}

TEST_CASE("a change follows the elements of tuples and records") {
    CHECK(affected("-record(r, {a, b}).\n"
                   "pair() -> {«1|2», 3}.\n"
                   "first() -> {A, _} = pair(), A.\n"
                   "second() -> {_, B} = pair(), B.\n"
                   "swapped() -> {A, B} = pair(), {B, A}.\n"
                   "left() -> element(1, swapped()).\n"
                   "right() -> element(2, swapped()).\n"
                   "make() -> #r{a = «x|y», b = z}.\n"
                   "field_a() -> (make())#r.a.\n"
                   "field_b() -> (make())#r.b.") == Names{"pair", "first", "swapped", "right", "make", "field_a"});
}

TEST_CASE("an element that may now raise reaches those who use only the others") {
    CHECK(affected("pair(X) -> {X «+|div» 0, 3}.\n"
                   "second() -> element(2, pair(1)).") == Names{"pair", "second"});
}

TEST_CASE("a failed match quotes the elements that it does not test") {
    CHECK(affected("pair() -> {«1|2», 3}.\n"
                   "constant() -> {_, 4} = pair(), ok.\n"
                   "bound(B) -> {_, B} = pair(), ok.") == Names{"pair", "constant", "bound"});
}

TEST_CASE("a value that is dropped reaches nobody, unless it decides something") {
    CHECK(affected("f() -> «1|2».\n"
                   "drops() -> f(), ok.\n"
                   "matches() -> 1 = f(), ok.\n"
                   "branches() -> case f() of 1 -> a; _ -> b end.\n"
                   "prints() -> io:format(\"~p\", [f()]), ok.\n"
                   "catches() -> try 1 div (f() - 1) of _ -> a catch _:_ -> b end.\n"
                   "filters() -> [a || f() =:= 1].") ==
          Names{"f", "matches", "branches", "prints", "catches", "filters"});
}

TEST_CASE("a change travels in a message to the receives that may match it") {
    CHECK(affected("tell(P) -> P ! {price, «1|2», eur}, ok.\n"
                   "price() -> receive {price, N, _} -> N end.\n"
                   "currency() -> receive {price, _, C} -> C end.\n"
                   "stock() -> receive {stock, N} -> N end.\n"
                   "anything() -> receive M -> M end.") == Names{"tell", "price", "anything"});
}

TEST_CASE("a message that is no longer sent reaches its receivers") {
    CHECK(affected("notify(P) -> P ! done.\n"
                   "work(P) -> «notify(P)|P».\n"
                   "wait() -> receive done -> ok after 0 -> late end.")
              .contains("wait"));
}

TEST_CASE("a change travels through tables") {
    CHECK(affected("store() -> ets:insert(t, {k, «1|2»}), ok.\n"
                   "fetch() -> ets:lookup(t, k).\n"
                   "pure(L) -> lists:reverse(L).") == Names{"store", "fetch"});
}

TEST_CASE("a function that only reads a table, or raises, changes nothing for the others") {
    CHECK(affected("peek() -> {ets:lookup(t, «j|k»), os:type(), erlang:error(a, [], [])}.\n"
                   "fetch() -> ets:lookup(t, k).") == Names{"peek"});
    CHECK(affected("copy() -> ets:foldl(fun(Row, _) -> ets:insert(u, Row) end, true, «s|t»).\n"
                   "fetch() -> ets:lookup(u, k).") == Names{"copy", "fetch"});
}

TEST_CASE("a dynamic call may reach each export that fits it") {
    CHECK(affected("f(X) -> X «+|-» 1.\n"
                   "any_name(F) -> m:F(1).\n"
                   "other_arity(F) -> m:F(1, 2).\n"
                   "applied(A) -> apply(m, f, A).") == Names{"f", "any_name", "applied"});
}

TEST_CASE("a macro and a record's default change their users") {
    CHECK(affected("-define(LIMIT, «1|2»).\n"
                   "-record(r, {a = «x|y»}).\n"
                   "limit() -> ?LIMIT.\n"
                   "fresh() -> #r{}.\n"
                   "given() -> #r{a = z}.") == Names{"limit", "fresh"});
}

TEST_CASE("code under either side of a condition on TEST counts") {
    CHECK(affected("-ifdef(TEST).\nf() -> «1|2».\ng() -> 1.\n-else.\nf() -> 1.\ng() -> «1|2».\n-endif.\nh() -> 1.") ==
          Names{"f", "g"});
}

TEST_CASE("a condition on TEST that is new hides no change") {
    CHECK(affected("«|-ifdef(TEST).\n»f() -> 1.\n«|-else.\nf() -> 2.\n-endif.\n»g() -> f().\nh() -> 1.") ==
          Names{"f", "g"});
}

TEST_CASE("calls and functions that exist only without TEST carry a change") {
    CHECK(affected("-ifdef(TEST).\nf() -> 1.\n-else.\nf() -> g().\n-endif.\ng() -> «1|2».\nh() -> 1.") ==
          Names{"f", "g"});
    CHECK(affected("-ifdef(TEST).\nf() -> 1.\n-else.\nf() -> g().\ng() -> «1|2».\n-endif.\nh() -> 1.") ==
          Names{"f", "g"});
}

TEST_CASE("a condition on TEST in a header counts") {
    const Workspace workspace;
    writeVersions(workspace, "m.hrl", "-ifdef(TEST).\n-define(N, 0).\n-else.\n-define(N, «1|2»).\n-endif.\n");
    writeVersions(workspace, "m.erl",
                  "-module(m).\n-export([f/0, g/0]).\n-include(\"m.hrl\").\nf() -> ?N.\ng() -> 3.\n");
    CHECK(affectedIn(reportOn(workspace)) == Names{"f"});
}

TEST_CASE("tests of each framework are listed with the chain that reaches them, across modules") {
    const Workspace workspace;
    writeVersions(workspace, "m.erl", "-module(m).\n-export([f/0, g/0]).\nf() -> «1|2».\ng() -> 3.\n");
    writeVersions(workspace, "test/m_tests.erl",
                  "-module(m_tests).\n"
                  "-include_lib(\"proper/include/proper.hrl\").\n"
                  "-include_lib(\"eunit/include/eunit.hrl\").\n"
                  "f_test() -> ?assertEqual(1, m:f()).\n"
                  "g_test() -> ?assertEqual(3, m:g()).\n"
                  "f_test_() -> [?_assert(m:f() > 0)].\n"
                  "prop_f() -> ?FORALL(N, integer(), N + m:f() > N).\n"
                  "prop_g() -> ?FORALL(N, integer(), N + m:g() > N).\n");
    const nlohmann::json report = reportOn(workspace);
    CHECK(affectedIn(report) == Names{"f", "m_tests:f_test", "m_tests:f_test_", "m_tests:prop_f"});
    std::map<std::string, nlohmann::json> tests;
    for (const auto& test : report.at("tests")) {
        tests[test.at("name")] = test;
    }
    CHECK(tests.size() == 5);
    CHECK(tests["m_tests:f_test/0"]["kind"] == "EUnit");
    const nlohmann::json& property = tests["m_tests:prop_f/0"];
    CHECK(property["kind"] == "PropEr");
    CHECK(property["chain"].front()["file"] == "new/m.erl");
    CHECK(property["chain"].front()["line"] == 3);
    CHECK(property["chain"].back()["subject"] == "m_tests:prop_f/0");
}

TEST_CASE("an export that is gone reaches its callers") {
    const Workspace workspace;
    writeVersions(workspace, "m.erl", "-module(m).\n-export([«f/0, |»g/0]).\nf() -> 1.\ng() -> f().\n");
    writeVersions(workspace, "n.erl", "-module(n).\n-export([f/0, g/0]).\nf() -> m:f().\ng() -> m:g().\n");
    CHECK(affectedIn(reportOn(workspace)) == Names{"n:f"});
}

TEST_CASE("each version reads its own headers") {
    const Workspace workspace;
    writeVersions(workspace, "headers/limits.hrl", "-define(LIMIT, «1|2»).\n");
    writeVersions(workspace, "m.erl",
                  "-module(m).\n-export([f/0, g/0]).\n-include(\"limits.hrl\").\nf() -> ?LIMIT.\ng() -> 1.\n");
    CHECK(affectedIn(reportOn(workspace, {"-I", "headers"})) == Names{"f"});
    CHECK(affectedIn(reportOn(workspace, {"-I", "new/headers"})) == Names{"f"});
}

TEST_CASE("the dependences are a snapshot on which slice.zr runs") {
    const Workspace workspace;
    writeVersions(workspace, "m.erl", "-module(m).\n-export([g/0]).\nf() -> «1|2».\ng() -> f().\n");
    reportOn(workspace, {"--out", "graph.json"});
    const Run run = workspace.zrule(
        {"run", projectFile("specs/slice.zr"), "--op", "Slice", "--state", "graph.json", "--format", "json"});
    REQUIRE(run.exitCode == 0);
    // The change, the result of `f`, the call, and the result of `g`.
    CHECK(run.json()["outcomes"][0]["outputs"]["slice"].size() == 4);
}

TEST_CASE("code that does not compile is named with its place") {
    const Workspace workspace;
    for (const std::string fault : {"f() -> «1|1 +».", "f() -> «1|Unbound».", "f() -> «1|missing()»."}) {
        writeVersions(workspace, "m.erl", "-module(m).\n-export([f/0]).\n" + fault + "\n");
        const Run run = workspace.zrule({"impact", "old", "new"});
        CHECK(run.exitCode == 1);
        CHECK_MESSAGE(contains(run.err, "new/m.erl:3:"), run.err);
        CHECK(run.out.empty());
    }
    CHECK(workspace.zrule({"impact", "old", "absent"}).exitCode == 2);
}
