#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <fstream>

namespace zrule::tests {
namespace {

using Words = std::vector<std::string>;

Run runExample(const Workspace& workspace, const std::string& example, const Words& more) {
    Words words{"run", projectFile("specs/" + example + ".tex"), "--state",
                projectFile("specs/snapshots/" + example + ".json")};
    words.insert(words.end(), more.begin(), more.end());
    return workspace.zrule(words);
}

TEST_CASE("run shows what changed, and --out saves a snapshot that runs again") {
    const Workspace workspace;
    const Run there = runExample(workspace, "rename",
                                 {"--op", "RenameVar", "--in", "node=step_n", "--in", "new=K", "--out", "after.json"});
    CHECK(there.exitCode == 0);
    CHECK(contains(there.out, "name(step_n_arg): N -> K"));
    CHECK_FALSE(contains(there.out, "zero_n"));

    const Run back = workspace.zrule({"run", projectFile("specs/rename.tex"), "--op", "RenameVar", "--state",
                                      "after.json", "--in", "node?=step_n", "--in", R"(new="N")", "--format", "json"});
    std::ifstream original(projectFile("specs/snapshots/rename.json"));
    CHECK(back.json()["outcomes"][0]["state"] == nlohmann::json::parse(original)["state"]);
    CHECK(back.json()["more"] == false);
}

TEST_CASE("an input may be a term in Z") {
    const Run run = runExample(Workspace(), "rename",
                               {"--op", "ReorderArgs", "--in", "fun=power", "--in-term",
                                R"(order=rev~\langle 1, 2 \rangle)", "--format", "json"});
    CHECK(run.json()["outcomes"][0]["state"]["params"]["power_step"] == nlohmann::json({"step_n", "step_base"}));
}

TEST_CASE("the published rename is explained by the two conjuncts that conflict") {
    const Words call{"--op", "RenameVar", "--in", "var_node=w_use", "--in", "new_name=Width"};
    const Run text = runExample(Workspace(), "published", call);
    CHECK(text.exitCode == 1);
    CHECK(contains(text.out, R"(var\_name' = var\_name)"));
    CHECK(contains(text.out, "is false for x = w_param"));

    Words asJson = call;
    asJson.insert(asJson.end(), {"--format", "json"});
    const nlohmann::json json = runExample(Workspace(), "published", asJson).json();
    CHECK(json["outcomes"].empty());
    CHECK(json["status"] == "no-outcome");
    REQUIRE(json["why"].size() == 3);
    CHECK(json["why"][1]["line"] == json["why"][0]["line"].get<int>() + 1);
}

TEST_CASE("the published reorder leaves components free") {
    const Run run = runExample(Workspace(), "published",
                               {"--op", "ReorderFunPar", "--in", "what_fun=area", "--in", "apply_order=[2,1]",
                                "--limit", "2", "--format", "json"});
    const nlohmann::json json = run.json();
    REQUIRE(json["outcomes"].size() == 2);
    CHECK(json["outcomes"][1]["state"]["clause_patterns"]["area_clause"][0] == "h_pattern");
    CHECK(json["more"] == true);
}

TEST_CASE("a faulty call gets exit code 2 and names the fault") {
    const std::vector<std::pair<Words, std::string>> calls{
        {{"--op", "RenamVar"}, "RenameVar"},
        {{"--op", "RenameVar", "--in", "node=a"}, "--in new=VALUE"},
        {{"--op", "RenameVar", "--in", "nod=a"}, "did you mean `node`?"},
        {{"--op", "RenameVar", "--in", "node"}, "NAME=VALUE"},
        {{"--op", "RenameVar", "--in", "node=a", "--in", "node=b"}, "twice"},
        {{"--op", "ReorderArgs", "--in", "fun=f", "--in", "order=[1,"}, "not JSON"},
        {{"--op", "ReorderArgs", "--in", "fun=f", "--in", "order=3"}, "a sequence"},
        {{"--op", "ReorderArgs", "--in", "fun=f", "--in-term", "order=3"}, "--in-term order"},
    };
    for (const auto& [words, expected] : calls) {
        const Run run = runExample(Workspace(), "rename", words);
        INFO(run.err);
        CHECK(run.exitCode == 2);
        CHECK(contains(run.err, expected));
    }
}

TEST_CASE("a state that needs a finite given set asks for one") {
    const Workspace workspace;
    workspace.write("s.tex", R"(\begin{zed} [X] \end{zed} \begin{schema}{Op} f, f' : X \fun \nat \end{schema})");
    workspace.write("s.json", R"({"state": {"f": {"a": 1}}})");
    const Run run = workspace.zrule({"run", "s.tex", "--op", "Op", "--state", "s.json"});
    CHECK(run.exitCode == 1);
    CHECK(contains(run.err, R"("given": {"X": [...]})"));
}

TEST_CASE("eval prints one line, and its exit code says whether there is a value") {
    const Workspace workspace;
    CHECK(workspace.zrule({"eval", "-e", "1 = 2"}).out == "false\n");
    CHECK(workspace.zrule({"eval", "-e", "1 = 2"}).exitCode == 0);
    const Run undefined = workspace.zrule({"eval", "-e", "1 + 1 div 0"});
    CHECK(undefined.exitCode == 1);
    CHECK(contains(undefined.err, "1:5"));
    const Run state = workspace.zrule({"eval", projectFile("specs/rename.tex"), "--state",
                                       projectFile("specs/snapshots/rename.json"), "-e", R"(\ran name)"});
    CHECK(state.out == "\\{Base, N\\}\n");
    CHECK(workspace.zrule({"eval"}).exitCode == 2);
}

TEST_CASE("conjectures are judged in order, and unknown is no success") {
    const Workspace workspace;
    const std::string open =
        "\\begin{zed} \\vdash? 1 < 2 \\end{zed}\n"
        "\\begin{zed} \\vdash? \\forall a, b, c : \\num @ a * a * a + b * b * b + c * c * c \\neq 114 \\end{zed}\n";
    workspace.write("open.tex", open);
    CHECK(workspace.zrule({"eval", "open.tex", "--conjectures", "--timeout", "1"}).exitCode == 3);
    workspace.write("false.tex", open + "\\begin{zed} \\vdash? 2 < 1 \\end{zed}\n");
    const Run run = workspace.zrule({"eval", "false.tex", "--conjectures", "--timeout", "1", "--format", "json"});
    CHECK(run.exitCode == 1);
    Words results;
    const nlohmann::json json = run.json();
    for (const nlohmann::json& conjecture : json["conjectures"]) {
        results.push_back(conjecture["line"].dump() + " " + conjecture["result"].get<std::string>());
    }
    CHECK(results == Words{"1 true", "2 unknown", "3 false"});
}

} // namespace
} // namespace zrule::tests
