#include "tests/proofs/proving_run.hpp"
#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <map>

using namespace zrule::tests;

namespace {

using Verdicts = std::map<std::string, std::string>;

const char* const counters = R"(
schema Counter
  n : 0 .. 10
end
InitCounter == [Counter' | n' = 0]
Inc == [Delta Counter | n' = n + 1]
Grow == [Delta Counter | n' > n]
Timid == [Inc | n < 5]
Leap == [Delta Counter | n' - 2 = n]
IncTwice == Inc semi Inc
Add == [Delta Counter; by? : nat | n' = n + by?]
AddAll == [Delta Counter; by? : power nat | n' in by?]
Read == [Xi Counter; value! : nat | value! = n]

schema Fuel
  left : 0 .. 10
end
InitFuel == [Fuel | left = 10]
Empty == [Fuel' | left' = 0]
Burn == [Delta Fuel | left' = left - 1]
Spill == [Delta Fuel | left' < left]
Gauge == [Xi Fuel; value! : nat | value! = left]
Used == [Counter; Fuel | n + left = 10]
Leaky == [Used; extra : nat]
Never == [Counter; Fuel | false]

Tick == [clock, clock' : nat | clock' = clock + 1]
Timed == [Counter; clock : nat | clock = n]
)";

class Counters : public Workspace {
public:
    Counters() { write("counters.zr", counters); }

    [[nodiscard]] Run equiv(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"equiv", "counters.zr"});
        return zrule(arguments);
    }
};

Verdicts simulation(const char* initialisation, const char* applicability, const char* correctness) {
    return {{"initialisation", initialisation}, {"applicability", applicability}, {"correctness", correctness}};
}

} // namespace

TEST_CASE("equivalent operations, named or written out") {
    const Counters workspace;
    for (const char* other : {"IncTwice", "Inc semi Inc", "[Delta Counter | n' = 2 + n]", "Leap"}) {
        const Run run = workspace.equiv({"Leap", other});
        CHECK_MESSAGE(run.exitCode == 0, run.err);
        CHECK(contains(run.out, "are equivalent."));
    }
}

TEST_CASE("a project supplies the files") {
    const Counters workspace;
    workspace.write("zrule.json", R"({"sources": ["counters.zr"]})");
    CHECK(workspace.zrule({"equiv", "Leap", "IncTwice"}).exitCode == 0);
    CHECK(workspace.zrule({"equiv", "Grow", "--refines", "Inc"}).exitCode == 0);
    CHECK(workspace.zrule({"equiv", "Leap"}).exitCode == 2);
}

TEST_CASE("where equivalence fails, the report says which refines which") {
    const Counters workspace;
    const Run text = workspace.equiv({"Grow", "Inc"});
    CHECK(text.exitCode == 1);
    CHECK(contains(text.out, "Grow and Inc are not equivalent.\nInc refines Grow.\nGrow does not refine Inc.\n"));
    CHECK(contains(text.out, "and Inc does not, because\n    counters.zr:6: n' = n + 1"));

    const nlohmann::json document = workspace.equiv({"Grow", "Inc", "--format", "json"}).json();
    CHECK(document["verdict"] == "refuted");
    CHECK(document["b_refines_a"] == "proved");
    CHECK(document["a_refines_b"] == "refuted");
    const nlohmann::json& refuted = document["obligations"][1];
    CHECK(refuted["allowed_by"] == "Grow");
    CHECK(refuted["outcome"]["state"]["n"].get<int>() > refuted["witness"]["state"]["n"].get<int>() + 1);
}

TEST_CASE("a refinement may widen the precondition, and not narrow it") {
    const Counters workspace;
    CHECK(workspace.equiv({"Timid", "Inc", "--refines"}).exitCode == 0);
    const Run run = workspace.equiv({"Inc", "Timid", "--refines", "--format", "json"});
    CHECK(run.exitCode == 1);
    CHECK(verdictsOf(run) == Verdicts{{"applicability", "refuted"}, {"correctness", "proved"}});

    workspace.write("witness.json", run.json()["obligations"][0]["witness"].dump());
    CHECK(workspace.zrule({"run", "counters.zr", "--op", "Inc", "--state", "witness.json"}).exitCode == 0);
    CHECK(workspace.zrule({"run", "counters.zr", "--op", "Timid", "--state", "witness.json"}).exitCode == 1);
}

TEST_CASE("each obligation of a forward simulation can fail on its own") {
    const Counters workspace;
    const auto verdicts = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.end(), {"--refines", "--format", "json"});
        return verdictsOf(workspace.equiv(arguments));
    };
    CHECK(verdicts({"Inc", "Burn", "--retrieve", "Used"}) == simulation("proved", "proved", "proved"));
    CHECK(verdicts({"Inc", "Burn", "--retrieve", "Used", "--init", "InitCounter", "--init", "Empty"}) ==
          simulation("refuted", "proved", "proved"));
    CHECK(verdicts({"Burn", "Timid", "--retrieve", "Used"}) == simulation("proved", "refuted", "proved"));
    CHECK(verdicts({"Inc", "Spill", "--retrieve", "Used"}) == simulation("proved", "proved", "refuted"));
    CHECK(verdicts({"Read", "Gauge", "--retrieve", "Used"}) == simulation("proved", "proved", "refuted"));
    // A retrieve schema that relates nothing cannot pass.
    CHECK(verdicts({"Inc", "Burn", "--retrieve", "Never"}) == simulation("refuted", "proved", "proved"));
}

TEST_CASE("on different states, equivalence is simulation both ways") {
    const Counters workspace;
    const Run same = workspace.equiv({"Inc", "Burn", "--retrieve", "Used", "--format", "json"});
    CHECK(same.exitCode == 0);
    CHECK(verdictsOf(same).size() == 6);
    CHECK(contains(workspace.equiv({"Grow", "Burn", "--retrieve", "Used"}).out,
                   "Burn refines Grow under Used.\nGrow does not refine Burn under Used.\n"));
}

TEST_CASE("the arrays refine the birthday book, unless a date goes to the wrong end") {
    const Workspace workspace;
    const std::string book = projectFile("specs/birthday.zr");
    workspace.write("wrong.zr", "Misfile == [Delta Arrays; name? : NAME; date? : DATE | name? notin ran names and\n"
                                "  names' = names ^ <<name?>> and dates' = <<date?>> ^ dates]\n");
    const auto refines = [&](const char* abstract, const char* concrete) {
        return workspace.zrule(
            {"equiv", book, "wrong.zr", abstract, concrete, "--refines", "--retrieve", "Contents", "--format", "json"});
    };
    CHECK(verdictsOf(refines("Remember", "RememberArrays")) == simulation("proved", "proved", "proved"));
    CHECK(verdictsOf(refines("LookUp", "LookUpArrays")) == simulation("proved", "proved", "proved"));

    const Run wrong = refines("Remember", "Misfile");
    REQUIRE(verdictsOf(wrong) == simulation("proved", "proved", "refuted"));
    const nlohmann::json correctness = wrong.json()["obligations"][2];
    CHECK(correctness["outcome"]["state"]["names"].size() == 2);
    CHECK(correctness["other_witness"]["state"]["birthday"].size() == 1);
}

TEST_CASE("a limit makes the comparison undecided") {
    const Run run = Workspace().zrule({"equiv", projectFile("specs/birthday.zr"), "Remember", "RememberArrays",
                                       "--refines", "--retrieve", "Contents", "--timeout", "0.000001"});
    CHECK(run.exitCode == 3);
    CHECK(contains(run.out, "It is undecided whether RememberArrays refines Remember"));
}

TEST_CASE("operations that cannot be compared are refused, with the cause") {
    const Counters workspace;
    const std::vector<std::pair<std::vector<std::string>, std::string>> faults{
        {{"Inc", "Add"}, "`Add` has the input `by?`, and `Inc` does not"},
        {{"Read", "Inc"}, "`Read` has the output `value!`, and `Inc` does not"},
        {{"Add", "AddAll"}, "`by?` has different types in `Add` and `AddAll`"},
        {{"Inc", "Burn"}, "need a retrieve schema"},
        {{"Inc", "Burn", "--retrieve", "Leaky"}, "`extra`, which is in neither state"},
        {{"Inc", "Burn", "--retrieve", "Counter"}, "says nothing of the state of `Burn`"},
        {{"Inc", "Burn", "--retrieve", "Usd"}, "did you mean `Used`?"},
        {{"Inc", "Burn", "--retrieve", "Used", "--init", "Empty"}, "--init is needed twice"},
        {{"Inc", "Tick", "--retrieve", "Timed"}, "no schema gives the initial state of `Tick`"},
        {{"Inc", "Counter"}, "`Counter` is not an operation"},
        {{"Inc", "1 + 1"}, "not a schema expression"},
        {{"Inc"}, "`counters.zr` is a file"},
    };
    for (const auto& [arguments, message] : faults) {
        const Run run = workspace.equiv(arguments);
        CHECK(run.exitCode == 2);
        CHECK_MESSAGE(contains(run.err, message), run.err);
    }
    CHECK(workspace.equiv({"Inc", "Tick", "--retrieve", "Timed", "--refines", "--no-init"}).exitCode == 0);
}
