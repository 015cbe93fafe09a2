#include "tests/proofs/proving_run.hpp"

#include <doctest/doctest.h>

using namespace zrule::tests;

namespace {

// Induction proves the first theorem, and the second has no proof without it.
const std::string trees = R"(
TREE ::= leaf | node <<TREE cross TREE>>
axdef
  size, leaves : TREE -> int
where
  size(leaf) = 0
  forall l, r : TREE @ size(node(l, r)) = size(l) + size(r) + 1
  leaves(leaf) = 1
  forall l, r : TREE @ leaves(node(l, r)) = leaves(l) + leaves(r)
end
theorem counted: forall t : TREE @ leaves(t) = size(t) + 1
)";

} // namespace

TEST_CASE("a goal rests on a theorem that is decided for it and not reported, also from the cache") {
    const Workspace workspace;
    workspace.write("trees.zr", trees);
    for (const std::string tally : {"0 from the cache, 2 worked out", "2 from the cache, 0 worked out"}) {
        const Run run =
            workspace.zrule({"prove", "trees.zr", "--format", "json", "--stats", "--no-warnings", "--timeout", "120",
                             "--goal", "forall t, u : TREE | size(t) = size(u) @ leaves(t) = leaves(u)"});
        CHECK(run.exitCode == 0);
        CHECK(run.json()["obligations"].size() == 1);
        CHECK(obligationIn(run, "goal")["uses"] == nlohmann::json{"counted/theorem"});
        CHECK(contains(run.err, "verdicts: " + tally));
    }
}

TEST_CASE("a false theorem proves nothing, even if its verdict is allowed") {
    const Workspace workspace;
    workspace.write("sets.zr", R"(
[X]
theorem few: forall s : finset X @ #s < 20
theorem fewer: forall s : finset X @ #s < 30
allow few/theorem bounded
)");
    const std::vector<std::string> prove{"prove", "sets.zr", "--scope", "2", "--format", "json", "--stats"};
    const Run run = workspace.zrule(prove);
    CHECK(run.exitCode == 3);
    CHECK(obligationIn(run, "fewer/theorem")["verdict"] == "bounded");
    CHECK(obligationIn(run, "fewer/theorem")["uses"].empty());
    // Three obligations, of which one was first proved from the false theorem.
    CHECK(contains(run.err, "verdicts: 0 from the cache, 4 worked out"));
    CHECK(workspace.zrule(prove).out == run.out);
}
