#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace zrule::tests {
namespace {

constexpr std::string_view replCounter = R"(Counter == [n : nat]
Init == [Counter | n = 0]
Add == [Delta Counter; by? : nat; old! : nat | n' = n + by? and old! = n]
Down == [Delta Counter | n > 0 and n' = n - 1]
Roll == [Delta Counter | n' in 1 .. 3]
)";

Run runScript(const Workspace& workspace, std::string_view script) {
    workspace.write("spec.zr", replCounter);
    workspace.write("script", script);
    return workspace.zrule({"repl", "spec.zr", "--script", "script"});
}

TEST_CASE("the scenario for rename.tex meets its expectations") {
    const Workspace workspace;
    const Run run = workspace.zrule({"repl", projectFile("specs/rename.tex"), "--script",
                                     projectFile("specs/rename.scenario"), "--format", "json"});
    CHECK(run.exitCode == 0);
    CHECK(run.json()["met"] == 7);
    CHECK(contains(run.json()["transcript"].get<std::string>(), "name(step_base): Base -> X"));
}

TEST_CASE("the REPL takes steps, shows them and takes them back") {
    const Workspace workspace;
    const Run run = runScript(workspace, ":init\n:enabled\n:why Down\n:apply Add by=4\n:apply Add by?:=(n + 1)\n"
                                         ":expect n = 9 and old! = 4 and by? = 5\n:undo\n:expect n = 4\n:type {n}\n"
                                         "n * n\n:apply Roll\n:next\n:next\n:previous\n:expect n = 2\n:trace\n");
    CHECK(run.exitCode == 0);
    CHECK(contains(run.out, "Add: enabled, for example with by? = 0\nDown: not enabled\nRoll: enabled\n"));
    CHECK(contains(run.out, "spec.zr:4: n > 0"));
    CHECK(contains(run.out, "> :type {n}\npower int\n> n * n\n16\n"));
    CHECK(contains(run.out, "3. Roll: outcome 2 of 3\n  n: 4 -> 2\n"));
}

TEST_CASE("a state outlasts :save, :restore and :reload, but not :load") {
    const Workspace workspace;
    const Run run = runScript(workspace, ":init\n:apply Add by=7\n:save my state.json\n:init\n:restore my state.json\n"
                                         ":reload\n:apply Down\n:expect n = 6\n:load spec.zr\n:state\n");
    CHECK(nlohmann::json::parse(workspace.read("my state.json"))["state"]["n"] == 7);
    CHECK(contains(run.out, "1 of 1 expectations met"));
    CHECK(contains(run.err, "there is no state yet"));
}

TEST_CASE("a failed expectation is told with its line, and the script goes on") {
    const Workspace workspace;
    const Run run = runScript(workspace, "-- a comment\r\n:init\r\n:expect n = 1\r\n:expect-refused Roll\r\n"
                                         ":expect-refused Down\r\n");
    CHECK(run.exitCode == 1);
    CHECK(contains(run.out, "script:3: the expectation fails"));
    CHECK(contains(run.out, "n is 0"));
    CHECK(contains(run.out, "1 of 3 expectations met"));
}

TEST_CASE("a script's exit code says what is at fault") {
    const Workspace workspace;
    const auto exitOf = [&](const std::string& line) { return runScript(workspace, ":init\n" + line).exitCode; };
    CHECK(exitOf(":apply Down") == 1);
    CHECK(exitOf(":expect 1 div n = 0") == 1);
    CHECK(exitOf(":next") == 1);
    CHECK(exitOf(":apply Add") == 2);
    CHECK(exitOf(":apply Add bye=1") == 2);
    CHECK(exitOf(":expect-refused Dawn") == 2);
    CHECK(exitOf(":restore missing.json") == 2);
    CHECK(exitOf(":expect") == 2);
    CHECK(exitOf(":expect forall k : nat @ (k * k) mod 4 /= 2") == 3);
    CHECK(exitOf(":quit\n:apply Down") == 0);
    CHECK(contains(runScript(workspace, ":aply Down").err, "did you mean `:apply`?"));
    CHECK(contains(runScript(workspace, ":init\n\n:expect n = m").err, "script:3:13: error"));
}

TEST_CASE("standard input is a script when it is not a terminal") {
    const Workspace workspace;
    const Run run = workspace.zrule({"repl"}, "2 + 3\n:expect 1 = 2\n");
    CHECK(run.exitCode == 1);
    CHECK(contains(run.out, "> 2 + 3\n5\n"));
}

} // namespace
} // namespace zrule::tests
