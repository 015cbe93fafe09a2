// A generic definition whose parameter is less than a whole type.

#include "tests/proofs/proving_run.hpp"
#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace zrule::tests {
namespace {

constexpr std::string_view definitions = R"(
Star[X] == (mu r : X <-> X | r = {})^*
Top[X] == biginter (mu s : power (power X) | s = {})
Zero[X] == iter 0 (mu r : X <-> X | r = {})
Pairs[X] == (mu r : (X cross X) <-> (X cross X) | r = {})^*
All[X] == X
Implicit[X] == {x : X | x in All @ All setminus {x}} union {All}
schema Empty[X]
  x : X
where
  false
end
Others[X] == not Empty[X]
)";

} // namespace

TEST_CASE("a generic definition stays within its actual parameter, for both engines") {
    const Workspace workspace;
    workspace.write("generic.zr", definitions);
    for (const std::string claim : {
             "Star[{1}] = {1 |-> 1}",
             "2 |-> 2 in Star[int]",
             "Top[{1}] = {1}",
             "2 notin Top[{1}]",
             "Zero[{1}] = {1 |-> 1}",
             "(1, 2) |-> (1, 2) notin Pairs[{1}]",
             "Implicit[{1}] = {{}, {1}}",
             "{Others[{1}] @ x} = {1}",
             "biginter[{1}] {} = {1}",
             "iter[{1}] 0 {} = {1 |-> 1}",
         }) {
        CAPTURE(claim);
        CHECK(workspace.zrule({"eval", "generic.zr", "-e", claim}).out == "true\n");
        CHECK(workspace.zrule({"prove", "generic.zr", "--goal", claim}).exitCode == 0);
    }
}

TEST_CASE("a generic lemma says nothing of what lies outside its parameter") {
    const Workspace workspace;
    workspace.write("lemma.zr", R"(
[NODE]
theorem whole[X]: forall r : X <-> X @ dom (r^*) = X
theorem false_part: forall s : power NODE; r : NODE <-> NODE | r in s <-> s @ dom (r^*) = s
pragma prove false_part/theorem by whole
)");
    auto verdicts = verdictsOf(workspace.zrule({"prove", "lemma.zr", "--format", "json"}));
    CHECK(verdicts["whole/theorem"] == "proved");
    CHECK(verdicts["false_part/theorem"] == "refuted");
}

} // namespace zrule::tests
