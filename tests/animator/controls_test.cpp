#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace zrule::tests {
namespace {

// Sends SIGINT once zrule has worked for half a second. That is CPU time, so a busy machine changes nothing.
Run interrupt(const Workspace& workspace, std::vector<std::string> words) {
    const std::string script = R"(
        env --default-signal=INT "$@" &
        enough=$(($(getconf CLK_TCK) / 2))
        while read -ra status < /proc/$!/stat && [ "${status[13]}" -lt $enough ]; do sleep 0.02; done
        kill -INT $!
        wait $!)";
    words.insert(words.begin(), {"timeout", "-s", "KILL", "120", "bash", "-c", script, "bash", zruleBinary()});
    return workspace.execute(words);
}

TEST_CASE("Ctrl-C leaves a whole JSON document and no snapshot, even if there is an outcome") {
    const Workspace workspace;
    workspace.write("slow.tex", R"(
        \begin{zed} Slow \defs [n, n' : 1 \upto 1000000000000 | n' = 1 \lor n' * n' \mod 4 = 3] \end{zed}
        \begin{zed} \vdash? \exists n : 1 \upto 1000000000000 @ n * n \mod 4 = 3 \end{zed}
        \begin{zed} \vdash? 1 < 2 \end{zed})");
    workspace.write("one.json", R"({"state": {"n": 1}})");
    const Run run = interrupt(workspace, {"run", "slow.tex", "--op", "Slow", "--state", "one.json", "--out",
                                          "after.json", "--format", "json"});
    CHECK(run.exitCode == 3);
    CHECK(run.json()["more"].is_null());
    CHECK_FALSE(std::filesystem::exists(workspace.path() / "after.json"));

    const Run eval = interrupt(workspace, {"eval", "slow.tex", "--conjectures", "--format", "json"});
    CHECK(eval.exitCode == 3);
    CHECK(eval.json()["conjectures"][1]["cause"] == "the run was interrupted");
}

TEST_CASE("Ctrl-C ends an exploration, an unfolding and a scenario as undecided") {
    const Workspace workspace;
    workspace.write("count.tex", R"(
        \begin{zed} Count \defs [n : \nat] \also Init \defs [Count' | n' = 0] \end{zed}
        \begin{zed} Up \defs [\Delta Count | n' = n + 1] \end{zed})");
    workspace.write("states.dot", "an earlier graph");
    const Run explore = interrupt(
        workspace, {"explore", "count.tex", "--max-states", "100000000", "--dot", "states.dot", "--format", "json"});
    CHECK(explore.exitCode == 3);
    CHECK(explore.json()["status"] == "unknown");
    CHECK(explore.json()["states"] > 1);
    CHECK(explore.json()["diagnostics"][0]["message"] == "undecided: the run was interrupted");
    CHECK(workspace.read("states.dot") == "an earlier graph");

    const Run unfold =
        interrupt(workspace, {"machine", "unfold", "count.tex", "--max-states", "10000000", "--out", "count.dot"});
    CHECK(unfold.exitCode == 3);
    CHECK_MESSAGE(contains(unfold.err, "not unfolded: the run was interrupted"), unfold.err);
    CHECK_FALSE(std::filesystem::exists(workspace.path() / "count.dot"));

    workspace.write("slow.scenario", "\\exists k : 1 \\upto 1000000000000 @ k * k \\mod 4 = 3\n40 + 2\n");
    const Run script = interrupt(workspace, {"repl", "count.tex", "--script", "slow.scenario"});
    CHECK(script.exitCode == 3);
    CHECK_FALSE(contains(script.out, "42"));
}

TEST_CASE("a misspelt component gets a suggestion even where it is the only one") {
    const Workspace workspace;
    workspace.write("count.tex", R"(\begin{zed} Count \defs [total : \nat] \end{zed})");
    workspace.write("slip.json", R"({"state": {"totl": 1}})");
    const Run run = workspace.zrule({"eval", "count.tex", "--state", "slip.json", "-e", "1"});
    CHECK(run.exitCode == 1);
    CHECK(contains(run.out + run.err, R"(did you mean "total"?)"));
}

// The address sanitizer ends the process where an allocation fails.
#ifndef ZRULE_SANITIZE
TEST_CASE("the memory limit makes a result unknown, and later conjectures are still judged") {
    const Workspace workspace;
    workspace.write("large.tex", R"(
        \begin{zed} \vdash? \# \{ n : 1 \upto 3000000 @ n + n \} = 3000000 \end{zed}
        \begin{zed} \vdash? 1 < 2 \end{zed})");
    CHECK(workspace.zrule({"eval", "large.tex", "--conjectures"}).exitCode == 0);
    const Run run = workspace.zrule({"eval", "large.tex", "--conjectures", "--memory", "16", "--format", "json"});
    CHECK(run.exitCode == 3);
    CHECK(run.json()["conjectures"][0]["cause"] == "memory ran out");
    CHECK(run.json()["conjectures"][1]["result"] == "true");
}
#endif

TEST_CASE("--plan shows a join, with the search that a step needs under it") {
    const Run run = Workspace().zrule(
        {"eval", "--plan", "-e", "# { a, b : 1 .. 9 | a div 2 = b div 2 and (exists c : 1 .. 3 @ c * c > b) }"});
    CHECK(run.out.starts_with("15\nplan:\n  search for a, b (<term>:1)\n    enumerate a"));
    CHECK(contains(run.out, "\n    look up b in an index"));
    CHECK(contains(run.out, "\n      search for c"));
}

TEST_CASE("--profile counts the evaluations of each line") {
    const Workspace workspace;
    workspace.write("count.tex", "\\begin{zed} Some == \\{ n : 1 \\upto 500 |\n n * n \\mod 7 = 2 \\} \\end{zed}");
    const nlohmann::json json =
        workspace.zrule({"eval", "count.tex", "-e", "\\# Some", "--profile", "--format", "json"}).json();
    CHECK(json["value"] == "143");
    const auto line =
        std::ranges::find_if(json["profile"], [](const nlohmann::json& each) { return each["line"] == 2; });
    REQUIRE(line != json["profile"].end());
    CHECK((*line)["file"] == "count.tex");
    CHECK((*line)["evaluations"] == 500);
    CHECK((*line)["seconds"] > 0);
}

TEST_CASE("a schema's declarations are not checked again each time a quantifier uses it") {
    const Workspace workspace;
    workspace.write("table.zr", R"(Table == [f : nat -+> nat]
squares == {n : 1 .. 100000 @ n |-> n * n}
)");
    // That would visit the table 40,000 times.
    const Run run = workspace.zrule({"eval", "table.zr", "--timeout", "10", "-e",
                                     "forall f : {squares}; a : 1 .. 40000 @ exists b : {a} @ f(b) > 0 and Table"});
    CHECK(run.out == "true\n");
}

} // namespace
} // namespace zrule::tests
