#include "tests/proofs/proving_run.hpp"

#include <doctest/doctest.h>

using namespace zrule::tests;

namespace {

using Words = std::vector<std::string>;

Run prove(const std::string& text, Words options = {}) {
    const Workspace workspace;
    workspace.write("spec.zr", text);
    options.insert(options.begin(), {"prove", "spec.zr", "--format", "json"});
    return workspace.zrule(options);
}

// Lines 1 to 4.
const std::string looseCounter = R"(Counter == [n : nat | n = 0 or n > 0]
Low == [Xi Counter | n <= 5]
High == [Xi Counter | n >= 5]
Top == [Xi Counter | n > 9]
)";

} // namespace

TEST_CASE("an overlap is shown by a state and input, and a dead branch by its place") {
    const Run run = prove(shop, {"--op", "Buy"});
    CHECK(diagnosticsIn(run) == Words{"dead-branch:30", "overlapping-branches:29"});
    const nlohmann::json overlap = run.json()["diagnostics"][1];
    CHECK(overlap["details"]["state"] == "stock = {ITEM1 |-> 1}");
    CHECK(overlap["details"]["inputs"] == "i? = ITEM1");
    CHECK(overlap["notes"][0]["line"] == 28);
    CHECK(diagnosticsIn(prove(replaced(shop, "<= 1", "= 0"))) == Words{"dead-branch:30"});
}

TEST_CASE("one pair of branches gets one warning, through however many operations") {
    const std::string text = looseCounter + "Any == Low or High\nAgain == High or Low\nOuter == Any and [x? : nat]\n";
    CHECK(diagnosticsIn(prove(text)) == Words{"overlapping-branches:5"});
    CHECK(diagnosticsIn(prove(text, {"--op", "Outer"})) == Words{"overlapping-branches:5"});
}

TEST_CASE("branches are judged where they stand") {
    CHECK(diagnosticsIn(prove(looseCounter + "Op == (Low or High) and [n : nat | n /= 5]\n")).empty());
    CHECK(diagnosticsIn(prove(looseCounter + "Op == (Low or Top) and [n : nat | n < 9]\n")) == Words{"dead-branch:5"});
    // Two of the four ways through it are dead, but no disjunct is.
    CHECK(diagnosticsIn(prove(looseCounter + "Op == (Low or Top) and (Top or Low)\n")).empty());
    CHECK(diagnosticsIn(prove(looseCounter + "Op == [Xi Counter | n < 5 or n < 6 or n < 0]\n")).empty());
    CHECK(diagnosticsIn(prove(looseCounter + "Op == [Delta Counter | n' = n or n' = n + 1]\n")) ==
          Words{"overlapping-branches:5"});
    CHECK(diagnosticsIn(prove(looseCounter + "Op == (Low or Top) and [n : nat | n = 7]\n")).empty());
}

TEST_CASE("warnings can be suppressed, and change the exit code only as errors") {
    const std::string text = looseCounter + "Any == Low or High\n";
    CHECK(prove(text).exitCode == 0);
    CHECK(prove(text, {"--werror"}).exitCode == 1);
    CHECK(prove(text, {"--werror", "--suppress", "overlapping-branches"}).exitCode == 0);
    CHECK(prove(text, {"--werror", "--no-warnings"}).exitCode == 0);
    CHECK(prove(looseCounter + "Any == Low or High -- zrule: ignore overlapping-branches\n", {"--werror"}).exitCode ==
          0);
}

TEST_CASE("a proof from hypotheses that cannot hold is vacuous") {
    const Run run = prove(looseCounter + R"(theorem constraint: forall Counter | n < 0 @ n = 7
theorem antecedent: forall Counter @ n > 3 => (n < 2 => n = 7)
theorem meant: forall Counter @ n < 0 => false
theorem sound: forall Counter | n > 1000 @ n > 7
theorem wrong: (forall Counter | n < 0 @ n = 7) and 1 = 2
)");
    CHECK(diagnosticsIn(run) == Words{"vacuous-proof:5", "vacuous-proof:6"});
    const Run goal = prove(looseCounter, {"--goal", "forall Low; Top @ n = 7"});
    CHECK(goal.exitCode == 0);
    CHECK(diagnosticsIn(goal) == Words{"vacuous-proof:1"});
}

TEST_CASE("hypotheses that only a large or infinite set meets are not called impossible") {
    CHECK(diagnosticsIn(prove("[X]\ntheorem t: forall s : finset X | #s > 50 @ s /= {}\n")).empty());
}

TEST_CASE("an invariant or input that nothing meets is blamed once") {
    const Run state = prove("S == [n : nat | n < 0]\nA == [Xi S]\nB == [Delta S]\n");
    CHECK(diagnosticsIn(state) == Words{"vacuous-proof:1"});
    CHECK(contains(state.out, "no state meets the invariant of S"));
    const Run input = prove("S == [n : nat]\nA == [Xi S; x? : 1 .. 0]\n");
    CHECK(diagnosticsIn(input) == Words{"vacuous-proof:2"});
    CHECK(contains(input.out, "no input meets the declarations of A"));
}

TEST_CASE("axioms with no model are blamed, and nothing else is") {
    const std::string text = looseCounter + R"(axdef
  limit : nat
where
  limit < 0
end
Op == [Low | n < limit] or Top
theorem t: forall k : nat | k < limit @ k = 3
)";
    CHECK(diagnosticsIn(prove(text)) == Words{"inconsistent-axioms:5"});
    CHECK(diagnosticsIn(prove(text, {"--goal", "limit = 4"})) == Words{"inconsistent-axioms:5"});
}

TEST_CASE("a search for warnings that is cut short says so") {
    CHECK(diagnosticsIn(prove(looseCounter + "Any == Low or High\n", {"--timeout", "0.000001"})) ==
          Words{"unfinished-review:5"});
}
