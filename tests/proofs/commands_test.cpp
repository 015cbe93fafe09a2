#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

using namespace zrule::tests;

namespace {

const std::string published = projectFile("specs/published.tex");
const std::string repaired = projectFile("specs/rename.tex");

const char* const counter = R"(
schema Counter
  n : 0 .. 3
end
schema Inc
  Delta Counter
where
  n < 3
  n' = n + 1
end
schema Never
  Xi Counter
where
  n > 3
end
schema Jump
  Delta Counter
where
  n = 3
end
Step == Inc or Never or Jump
)";

} // namespace

TEST_CASE("the witnesses against the published rename replay to no outcome") {
    const Workspace workspace;
    const Run proof = workspace.zrule({"prove", published, "--op", "RenameVar", "--format", "json"});
    CHECK(proof.exitCode == 1);
    for (const std::string id : {"RenameVar/guard", "RenameVar/total"}) {
        const nlohmann::json obligation = withId(proof.json()["obligations"], id);
        REQUIRE(obligation["verdict"] == "refuted");
        CHECK(obligation["witness"]["given"]["VARSYNNODE"].size() == 1);
        workspace.write("witness.json", obligation["witness"].dump());
        const Run replay =
            workspace.zrule({"run", published, "--op", "RenameVar", "--state", "witness.json", "--format", "json"});
        CHECK(replay.exitCode == 1);
        CHECK(replay.json()["outcomes"].empty());
    }
    CHECK(withId(proof.json()["obligations"], "RenameVar/deterministic")["free"] ==
          nlohmann::json{"scope_variables'", "fun_clauses'", "clause_patterns'", "fun_arg_count'", "new_nodes"});
}

TEST_CASE("the report says why the published rename cannot rename") {
    const Run proof = Workspace().zrule({"prove", published, "--op", "OkRenameVar"});
    CHECK(contains(proof.out, "OkRenameVar can never change var_name"));
    CHECK(contains(proof.out, R"(var\_name' = var\_name)"));
    CHECK(contains(proof.out, "outside the domain"));
}

TEST_CASE("a schema that only sets the report is not blamed for its branch") {
    const Run proof = Workspace().zrule({"prove", published, "--op", "RenameVar"});
    CHECK(contains(proof.out, "  OkRenameVar can never change var_name"));
}

TEST_CASE("an empty given set is blamed for a missing output only if nothing else can be") {
    const Workspace workspace;
    workspace.write("pick.zr", R"(
[NAME]
schema Book
  known : power NAME
end
schema PickKnown
  Xi Book
  who! : NAME
where
  who! in known
end
schema PickAny
  Xi Book
  who! : NAME
end
)");
    const nlohmann::json obligations = workspace.zrule({"prove", "pick.zr", "--format", "json"}).json()["obligations"];
    CHECK(withId(obligations, "PickKnown/guard")["witness"]["given"]["NAME"].size() == 1);
    CHECK(withId(obligations, "PickKnown/total")["witness"]["given"]["NAME"].size() == 1);
    CHECK(withId(obligations, "PickAny/guard")["witness"]["given"]["NAME"] == nlohmann::json::array());
}

TEST_CASE("the repaired rename is proved, with the same output for any number of jobs") {
    const Workspace workspace;
    const auto prove = [&](const std::string& jobs) {
        return workspace.zrule(
            {"prove", repaired, "--op", "RenameVar", "--require", "total,deterministic", "--jobs", jobs});
    };
    const Run proof = prove("1");
    CHECK(proof.exitCode == 0);
    CHECK(proof.out == prove("3").out);
}

TEST_CASE("requirements and allowances decide the exit code") {
    const Workspace workspace;
    workspace.write("counter.zr", counter);
    workspace.write("require.zr", "require Inc total\n");
    workspace.write("allow.zr", "allow Inc/total refuted\n");
    CHECK(workspace.zrule({"prove", "counter.zr", "--op", "Inc"}).exitCode == 0);
    CHECK(workspace.zrule({"prove", "counter.zr", "--op", "Inc", "--require", "total"}).exitCode == 1);
    CHECK(workspace.zrule({"prove", "counter.zr", "require.zr", "--op", "Inc"}).exitCode == 1);
    CHECK(workspace.zrule({"prove", "counter.zr", "require.zr", "--op", "Inc", "--allow", "Inc/total=bounded"})
              .exitCode == 1);
    const Run allowed = workspace.zrule({"prove", "counter.zr", "require.zr", "allow.zr", "--op", "Inc"});
    CHECK(allowed.exitCode == 0);
    CHECK(contains(allowed.out, "(refuted)"));
}

TEST_CASE("an undecided goal gives exit 3 unless its verdict is allowed") {
    const Workspace workspace;
    const std::string goal = R"(\forall s : \finset NODE @ \# s < 2000)";
    const Run bounded = workspace.zrule({"prove", repaired, "--goal", goal});
    CHECK(bounded.exitCode == 3);
    CHECK(contains(bounded.out, "no counterexample within scope"));
    CHECK(workspace.zrule({"prove", repaired, "--goal", goal, "--allow", "goal=bounded"}).exitCode == 0);

    const Run hurried = workspace.zrule({"prove", repaired, "--op", "ReorderOk", "--timeout", "0.000001"});
    CHECK(hurried.exitCode == 3);
    CHECK(contains(hurried.out, "time ran out"));
}

TEST_CASE("a wrong call of prove is told apart from a wrong specification") {
    const Workspace workspace;
    const Run misspelt = workspace.zrule({"prove", repaired, "--allow", "RenameVar/totl=unknown"});
    CHECK(misspelt.exitCode == 2);
    CHECK(contains(misspelt.err, "RenameVar/total"));
    CHECK(workspace.zrule({"prove", repaired, "--allow", "RenameVar/total"}).exitCode == 2);
    CHECK(workspace.zrule({"prove", repaired, "--require", "speed"}).exitCode == 2);
    CHECK(workspace.zrule({"prove", repaired, "--op", "Graph"}).exitCode == 2);
    CHECK(workspace.zrule({"prove", repaired, "--init", "Nothing"}).exitCode == 2);
    CHECK(workspace.zrule({"prove", repaired, "--goal", "missing = 1"}).exitCode == 1);
}
