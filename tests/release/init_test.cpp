#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>

#include <sstream>

using namespace zrule::tests;

namespace {

// What follows the prefix on each line that starts with it.
std::vector<std::string> linesAfter(const std::string& prefix, const std::string& text) {
    std::vector<std::string> found;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with(prefix)) {
            found.push_back(line.substr(prefix.size()));
        }
    }
    return found;
}

Run zruleIn(const Workspace& workspace, const std::string& arguments) {
    return workspace.execute({"bash", "-c", "cd 'my rules' && \"$0\" " + arguments, zruleBinary()});
}

} // namespace

TEST_CASE("a new project passes the steps that init suggests, those of its workflow, and the hooks") {
    const Workspace workspace;
    const Run started = workspace.zrule({"init", "my rules"});
    REQUIRE(started.exitCode == 0);
    for (const std::vector<std::string>& commands :
         {linesAfter("  zrule ", started.out),
          linesAfter("      - run: zrule ", workspace.read("my rules/.github/workflows/zrule.yml")),
          linesAfter("  entry: zrule ", workspace.read(projectFile(".pre-commit-hooks.yaml")))}) {
        CHECK(commands.size() >= 2);
        for (const std::string& command : commands) {
            const Run run = zruleIn(workspace, command);
            INFO(command, "\n", run.out, run.err);
            CHECK(run.exitCode == 0);
            CHECK(run.err.empty());
        }
    }
}

TEST_CASE("the rule fails as its comment says, and a second init leaves that work alone") {
    const Workspace workspace;
    REQUIRE(workspace.zrule({"init", "my rules"}).exitCode == 0);
    REQUIRE(workspace.execute({"sed", "-i", "/forall v : dom name | v/d", "my rules/rename.zr"}).exitCode == 0);
    const std::string edited = workspace.read("my rules/rename.zr");
    const Run proof = zruleIn(workspace, "prove");
    CHECK(proof.exitCode == 1);
    CHECK(contains(proof.out, "Renamed/guard"));
    CHECK(zruleIn(workspace, "init").exitCode == 2);
    CHECK(workspace.read("my rules/rename.zr") == edited);
}

TEST_CASE("a file in the place of a folder leaves no part of a project") {
    const Workspace workspace;
    workspace.write(".github", "");
    CHECK(workspace.zrule({"init"}).exitCode == 2);
    CHECK(!std::filesystem::exists(workspace.path() / "zrule.json"));
}
