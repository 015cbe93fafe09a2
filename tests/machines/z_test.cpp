#include "machines/model/difference.hpp"
#include "tests/machines/fixture.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

using namespace zrule::machines;
using namespace zrule::tests;

namespace {

const std::string counter = R"(
schema Counter
  count : 0..2
end
InitCounter == [Counter' | count' = 0]
Add == [Delta Counter; by? : 1..2 | count' = count + by?]
Read == [Xi Counter; value! : nat | value! = count]
)";

Run unfold(const std::string& text, const std::vector<std::string>& more = {}) {
    const Workspace workspace;
    workspace.write("spec.zr", text);
    std::vector<std::string> words{"machine", "unfold", "spec.zr"};
    words.insert(words.end(), more.begin(), more.end());
    return workspace.zrule(words);
}

} // namespace

TEST_CASE("calls are the inputs, and one that has no outcome is refused") {
    const Mealy machine = parsed(unfold(counter).out);
    REQUIRE(machine.inputs.names() == std::vector<std::string>{"Add(1)", "Add(2)", "Read"});
    CHECK(machine.size() == 3);
    CHECK(machine.outputs.namesOf(machine.answer(machine.initial, Word{0, 1, 2, 0, 2})) ==
          std::vector<std::string>{"ok", "refused", "1", "ok", "2"});
}

TEST_CASE("a specification that is no machine gets its state and input named") {
    const Run choice = unfold(counter + "Drop == [Delta Counter | count' < count]\n");
    CHECK(choice.exitCode == 1);
    CHECK(contains(choice.err, "the state `2` has two outcomes for the input `Drop`"));
    CHECK(contains(unfold(counter + "Any == [Counter' | count' < 2]\n", {"--init", "Any"}).err, "one initial state"));
    CHECK(contains(unfold(counter + "Halve == [Delta Counter | count' = 2 div count]\n").err,
                   "in the state `0`, `Halve` hangs on an undefined term"));
    CHECK(unfold(counter, {"--max-states", "2"}).exitCode == 3);
    CHECK(contains(unfold(counter + "Set == [Delta Counter; to? : nat | count' = to?]\n").err, "narrowed-input"));
}

TEST_CASE("a printed machine is proved, explored, and unfolds into itself") {
    zrule::languages::Random random(1, "printed");
    for (const Mealy& machine :
         {awkwardMachine(), randomMachine(random, 450, 3, 3, true), randomMachine(random, 1, 1, 1)}) {
        const VendingWorkspace workspace;
        workspace.write("machine.dot", writeMachine(machine, Format::Dot, "machine"));
        workspace.shell("$zrule machine convert machine.dot -o machine.zr; $zrule prove machine.zr --timeout 120; "
                        "$zrule explore machine.zr");
        const Mealy unfolded = parsed(workspace.shell("$zrule machine unfold machine.zr"));
        CHECK(lacking(machine.inputs, unfolded.inputs).empty());
        CHECK_FALSE(shortestDifference(machine, unfolded));
    }
}

TEST_CASE("equiv refutes a printed machine that differs from the specification") {
    const VendingWorkspace workspace;
    workspace.write("vending.zr", workspace.read(projectFile("specs/vending/vending.zr")));
    workspace.write(
        "same.zr",
        "Same == [Vending; Learnt | learnt_state |-> credit in {learnt_0 |-> 0, learnt_5 |-> 5, learnt_10 |-> 10, "
        "learnt_15 |-> 15, learnt_20 |-> 20, learnt_25 |-> 25, learnt_30 |-> 30, learnt_35 |-> 35}]\n");
    for (const auto& [edit, verdict] : {std::pair{"", "proved"}, std::pair{"s/35 -> 10/35 -> 5/", "refuted"}}) {
        workspace.shell(std::string("sed '") + edit +
                        "' vending.dot | $zrule machine convert - --name Learnt --shared-types -o learnt.zr");
        const Run run = workspace.zrule({"equiv", "vending.zr", "learnt.zr", "same.zr", "Step", "LearntStep",
                                         "--retrieve", "Same", "--timeout", "120", "--format", "json"});
        CHECK_MESSAGE(run.json()["verdict"] == verdict, run.out);
    }
}
