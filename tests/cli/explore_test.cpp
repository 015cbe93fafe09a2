#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace zrule::tests {
namespace {

using nlohmann::json;
using Words = std::vector<std::string>;

constexpr std::string_view jugs = R"(
Jugs == [small : 0 .. 3; big : 0 .. 5]
InitJugs == [Jugs' | small' = 0 and big' = 0]
FillSmall == [Delta Jugs | small' = 3 and big' = big]
FillBig == [Delta Jugs | big' = 5 and small' = small]
EmptySmall == [Delta Jugs | small' = 0 and big' = big]
EmptyBig == [Delta Jugs | big' = 0 and small' = small]
ToBig == [Delta Jugs | big' = min {5, big + small} and small' + big' = small + big]
ToSmall == [Delta Jugs | small' = min {3, big + small} and small' + big' = small + big]
)";

constexpr std::string_view counter = R"(
Counter == [n : nat]
Init == [Counter | n = 0]
Up == [Delta Counter | n' = n + 1]
UpToThree == [Delta Counter | n < 3 and n' = n + 1]
Leap == [Delta Counter; by? : nat | by? > 100 and n' = n + by?]
Pick == [Delta Counter; to? : 0 .. 40 | n' = to?]
Share == [Xi Counter; part! : nat | part! = 6 div (2 - n)]
Never == [Xi Counter | n > 50]
)";

constexpr std::string_view shelf = R"(
[ITEM]
MARK ::= none | tagged << ITEM cross nat >>
Shelf == [held : power ITEM; order : seq ITEM; place : ITEM -+> nat; mark : MARK]
Init == [Shelf | held = {} and order = {} and place = {} and mark = none]
schema Put
  Delta Shelf
  item? : ITEM
where
  item? notin held and held' = held union {item?} and order' = order ^ << item? >>
  place' = place (+) {item? |-> # held} and mark' = tagged(item?, 7)
end
)";

Run explore(const Workspace& workspace, std::string_view specification, const Words& more) {
    workspace.write("spec.zr", specification);
    Words words{"explore", "spec.zr", "--format", "json"};
    words.insert(words.end(), more.begin(), more.end());
    return workspace.zrule(words);
}

TEST_CASE("explore visits every reachable state, and gives the shortest trace to a broken invariant") {
    const Workspace workspace;
    const Run whole = explore(workspace, jugs, {"--invariant", "small + big <= 8"});
    CHECK(whole.exitCode == 0);
    CHECK(whole.json()["states"] == 16);
    CHECK(whole.json()["transitions"] == 96);

    const Run broken = explore(workspace, jugs, {"--invariant", "big /= 4"});
    CHECK(broken.exitCode == 1);
    CHECK(broken.json()["status"] == "invariant");
    CHECK(broken.json()["trace"].size() == 7);
    CHECK(broken.json()["trace"].back()["state"] == json({{"small", 3}, {"big", 4}}));

    const Run text = workspace.zrule({"explore", "spec.zr", "--invariant", "big /= 4"});
    CHECK(contains(text.out, "breadth first\n  FillSmall"));
    CHECK(contains(text.out, "6. ToSmall\n    small: 2 -> 3\n    big: 5 -> 4"));
}

TEST_CASE("explore finds deadlock, undefined terms and operations that are never enabled") {
    const Workspace workspace;
    const Run stuck = explore(workspace, counter, {"--op", "UpToThree"});
    CHECK(stuck.exitCode == 1);
    CHECK(stuck.json()["status"] == "deadlock");
    CHECK(stuck.json()["trace"].size() == 4);
    CHECK(stuck.json()["why"][0]["text"] == "n < 3");
    CHECK(explore(workspace, counter, {"--op", "UpToThree", "--allow", "deadlock"}).exitCode == 0);

    const Run undefined = explore(workspace, counter, {"--op", "Up", "--op", "Share"});
    CHECK(undefined.exitCode == 1);
    CHECK(undefined.json()["status"] == "undefined");
    CHECK(undefined.json()["op"] == "Share");
    CHECK(undefined.json()["trace"].back()["state"]["n"] == 2);

    const Run idle = explore(workspace, counter, {"--op", "Pick", "--op", "Never"});
    CHECK(idle.exitCode == 1);
    CHECK(idle.json()["status"] == "never-enabled");
    CHECK(idle.json()["states"] == 41);
    CHECK(explore(workspace, counter, {"--op", "Pick", "--op", "Never", "--allow", "never-enabled"}).exitCode == 0);
}

TEST_CASE("a search that a limit cuts short is undecided") {
    const Workspace workspace;
    for (const Words& words : {Words{"--op", "Up", "--max-states", "10"}, Words{"--op", "Up", "--depth", "5"},
                               Words{"--op", "Pick", "--random", "3"}, Words{"--op", "Leap"}}) {
        CAPTURE(words.back());
        const Run run = explore(workspace, counter, words);
        CHECK(run.exitCode == 3);
        CHECK(run.json()["status"] == "unknown");
    }
    CHECK(explore(workspace, counter, {"--op", "UpToThree", "--allow", "deadlock", "--depth", "3"}).exitCode == 0);
}

TEST_CASE("a seed repeats a random search") {
    const Workspace workspace;
    const auto search = [&](const std::string& seed) {
        return explore(workspace, jugs, {"--invariant", "big /= 4", "--random", "200", "--seed", seed});
    };
    CHECK(search("1").exitCode == 1);
    CHECK(search("1").out == search("1").out);
    CHECK(search("1").out != search("2").out);
}

TEST_CASE("the scope closes the given sets") {
    const Workspace workspace;
    CHECK(explore(workspace, shelf, {"--allow", "deadlock"}).json()["states"] == 5);
    CHECK(explore(workspace, shelf, {"--allow", "deadlock", "--size", "ITEM=3"}).json()["states"] == 16);
    CHECK(explore(workspace, shelf, {"--size", "THING=3"}).exitCode == 2);
    CHECK(explore(workspace, shelf, {"--size", "ITEM"}).exitCode == 2);
    CHECK(explore(workspace, shelf, {"--init", "Missing"}).exitCode == 2);
}

TEST_CASE("a snapshot that breaks the invariant is a finding") {
    const Workspace workspace;
    workspace.write("start.json", R"({"state": {"n": -1}})");
    const Run run = explore(workspace, counter, {"--state", "start.json"});
    CHECK(run.exitCode == 1);
    CHECK(run.json()["status"] == "invalid-state");
}

TEST_CASE("ITF and DOT hold each kind of value, and a user's text stays text") {
    const Workspace workspace;
    workspace.write("start.json", R"({"given": {"ITEM": ["a\"\\N&"]},
                                      "state": {"held": [], "order": [], "place": {}, "mark": "none"}})");
    CHECK(explore(workspace, shelf, {"--state", "start.json", "--itf", "t.json", "--dot", "g.dot"}).exitCode == 1);
    const json trace = json::parse(workspace.read("t.json"));
    CHECK(trace["vars"] == json({"held", "order", "place", "mark"}));
    CHECK(trace["states"][0]["mark"] == json::parse(R"({"tag": "none", "value": {"#tup": []}})"));
    CHECK(trace["states"][1] == json::parse(R"({
        "#meta": {"index": 1, "action": "Put", "inputs": {"item": "a\"\\N&"}, "outputs": {}},
        "held": {"#set": ["a\"\\N&"]}, "order": ["a\"\\N&"], "place": {"#map": [["a\"\\N&", {"#bigint": "0"}]]},
        "mark": {"tag": "tagged", "value": {"#tup": ["a\"\\N&", {"#bigint": "7"}]}}})"));
    CHECK(contains(workspace.read("g.dot"), R"(s0 -> s1 [label="Put\litem? = \"a\\\"\\\\N&amp;\"\l", color=red];)"));
}

} // namespace
} // namespace zrule::tests
