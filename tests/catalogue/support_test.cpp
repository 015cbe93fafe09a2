// What the catalogue needs of the prover and the animator, each on a small specification.

#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace zrule::tests {
namespace {

constexpr std::string_view tree = R"([NODE]

schema Tree
  depth : NODE -> nat
  parent : NODE -+> NODE
where
  forall n : dom parent @ depth(parent(n)) < depth(n)
end

theorem above: forall Tree; a, b : NODE | a |-> b in parent^* @ a = b or depth(b) < depth(a)

theorem unrelated: forall Tree @ dom parent subseteq dom depth

theorem one_a_depth: forall Tree; a, b, c : NODE | a |-> b in parent^* and a |-> c in parent^* @
  b = c or depth(b) /= depth(c)
)";

} // namespace

TEST_CASE("a proof uses just the theorems that are named for it, in either notation") {
    const Workspace workspace;
    workspace.write("tree.zr", std::string(tree) + "pragma prove one_a_depth/theorem by above\n");
    workspace.write("tree.tex", workspace.zrule({"fmt", "tree.zr", "--to", "latex"}).out);
    for (const char* file : {"tree.zr", "tree.tex"}) {
        const Run run =
            workspace.zrule({"prove", file, "--only", "one_a_depth/theorem", "--no-cache", "--format", "json"});
        INFO(file, run.out);
        CHECK(run.exitCode == 0);
        CHECK(run.json().at("obligations").at(0).at("uses") == nlohmann::json::array({"above/theorem"}));
    }
}

TEST_CASE("a theorem cannot be proved by itself, by a later one or by one that is not there") {
    const Workspace workspace;
    for (const char* hint : {"above/theorem by above", "above/theorem by one_a_depth", "above/theorem by nothing",
                             "nothing/theorem by above"}) {
        workspace.write("tree.zr", std::string(tree) + "pragma prove " + hint + "\n");
        const Run run = workspace.zrule({"prove", "tree.zr", "--no-cache"});
        INFO(hint);
        CHECK(run.exitCode == 1);
        CHECK(contains(run.err, "[bad-hint]"));
    }
}

TEST_CASE("the animator finds a fresh element for each of many things") {
    const Workspace workspace;
    workspace.write("nodes.zr", "[NODE]\n");
    const Run run = workspace.zrule(
        {"eval", "nodes.zr", "--no-solver", "-e", "exists f : int >+> NODE @ f in (1 .. 200) >-> NODE"});
    CHECK(run.out == "true\n");
}

} // namespace zrule::tests
