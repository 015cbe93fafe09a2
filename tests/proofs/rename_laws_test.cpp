#include "tests/proofs/proving_run.hpp"
#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <map>

using namespace zrule::tests;

namespace {

Run withLaws(const std::string& command, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(),
                     {command, projectFile("specs/rename.tex"), projectFile("specs/rename_laws.tex")});
    return Workspace().zrule(arguments);
}

} // namespace

TEST_CASE("the round trips of rename.tex are proved to change nothing") {
    const Run run = withLaws("prove", {"--format", "json"});
    CHECK(run.exitCode == 0);
    auto verdicts = verdictsOf(run);
    for (const char* id :
         {"rename_and_back_changes_nothing/theorem", "rename_can_be_undone/theorem", "RenameAndBack/feasible",
          "reversing_twice_changes_nothing/theorem", "reversal_is_its_own_inverse/theorem", "ReverseTwice/feasible"}) {
        CHECK_MESSAGE(verdicts[id] == "proved", id);
    }
}

TEST_CASE("the round trips pass through other states, and no other way back will do") {
    for (const char* goal :
         {R"(\forall RenameTwice @ \theta Graph' = \theta Graph)", R"(\forall Reverse @ \theta Graph' = \theta Graph)",
          R"(\forall ReverseTwice @ \# order? < 2)"}) {
        CHECK_MESSAGE(withLaws("prove", {"--goal", goal}).exitCode == 1, goal);
    }
}
