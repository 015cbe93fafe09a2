#include "changes/compare/conclusion.hpp"
#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <set>

using namespace zrule::tests;
using namespace zrule::changes::compare;
using zrule::proofs::Verdict;

namespace {

constexpr std::string_view designs = R"([KEY]
Loose == [x, y : int]
Positive == [x, y : int | x > 0]
Ordered == [x, y : int | x < y]
Absurd == [x, y : int | x < y and y < x]
Cubes == [x, y : int | x > 0 and y > 0]
Counter == [n, n' : nat | n' >= n]
Keys == [keys, keys' : finset KEY; new? : KEY | new? notin keys and keys' = keys union {new?}]
Table == [table : KEY -+> int; key : KEY | ran table subseteq nat]
schema Wanted
  Positive
where
  x > 0
  x < y
end
)";

Run compare(std::vector<std::string> arguments, std::string_view mapping = {}) {
    const Workspace workspace;
    workspace.write("designs.zr", designs);
    workspace.write("names.map", mapping);
    arguments.insert(arguments.begin(), {"compare", "designs.zr"});
    return workspace.zrule(arguments);
}

// The conclusions for all ways in which the open verdicts could come out.
std::set<Conclusion> possibleConclusions(std::array<Verdict, 4> verdicts) {
    for (Verdict& verdict : verdicts) {
        if (verdict == Verdict::Unknown || verdict == Verdict::Bounded) {
            verdict = Verdict::Proved;
            std::set<Conclusion> possible = possibleConclusions(verdicts);
            verdict = Verdict::Refuted;
            possible.merge(possibleConclusions(verdicts));
            return possible;
        }
    }
    const bool gains = verdicts[0] < verdicts[1] || verdicts[2] < verdicts[3];
    const bool loses = verdicts[0] > verdicts[1] || verdicts[2] > verdicts[3];
    return {gains ? (loses ? Conclusion::Incomparable : Conclusion::Better)
                  : (loses ? Conclusion::Worse : Conclusion::Equal)};
}

} // namespace

TEST_CASE("the conclusion is undecided exactly where an open verdict could change it") {
    for (unsigned code = 0; code < 256; ++code) {
        const auto at = [&](unsigned position) { return static_cast<Verdict>((code >> (2 * position)) % 4); };
        const std::set<Conclusion> possible = possibleConclusions({at(0), at(1), at(2), at(3)});
        const std::array<Verdicts, 2> assertions{{{at(0), at(1)}, {at(2), at(3)}}};
        CHECK(conclude({Verdict::Proved, Verdict::Proved}, assertions) ==
              (possible.size() == 1 ? *possible.begin() : Conclusion::Undecided));
        CHECK(conclude({Verdict::Proved, Verdict::Unknown}, assertions) == Conclusion::Undecided);
    }
}

TEST_CASE("each conclusion has its exit code") {
    for (const auto& [first, second, conclusion, exitCode] : {std::tuple{"Loose", "Positive", "better", 0},
                                                              {"Ordered", "Ordered", "equal", 0},
                                                              {"Positive", "Loose", "worse", 1},
                                                              {"Positive", "Ordered", "incomparable", 1}}) {
        const Run run = compare({first, second, "--assertions", "Wanted", "--format", "json"});
        CHECK(run.json()["conclusion"] == conclusion);
        CHECK(run.json()["assertions"].size() == 2);
        CHECK(run.exitCode == exitCode);
    }
}

TEST_CASE("a counterexample meets the facts and breaks the assertion") {
    const nlohmann::json first =
        compare({"Positive", "Ordered", "--assert", "x < y", "--format", "json"}).json()["assertions"][0]["a"];
    CHECK(first["verdict"] == "refuted");
    CHECK(first["counterexample"]["values"]["x"] > 0);
    CHECK(first["counterexample"]["values"]["x"] >= first["counterexample"]["values"]["y"]);
}

TEST_CASE("an inconsistent design is not better") {
    const Run run = compare({"Loose", "Absurd", "--assertions", "Wanted", "--format", "json"});
    CHECK(run.exitCode == 1);
    CHECK(run.json()["conclusion"] == "undecided");
    CHECK(run.json()["diagnostics"][0]["code"] == "inconsistent-design");
    CHECK(run.json()["diagnostics"][0]["line"] == 5);
}

TEST_CASE("an implication that the prover cannot settle leaves the comparison undecided") {
    const Run run =
        compare({"Loose", "Cubes", "--assert", "forall z : int @ x*x*x + y*y*y /= z*z*z", "--timeout", "1"});
    CHECK(run.exitCode == 3);
    CHECK(contains(run.out, "It is undecided whether Cubes implies 1"));
}

TEST_CASE("an assertion that holds vacuously gets a warning, and no other does") {
    CHECK(contains(compare({"Loose", "Positive", "--assert", "x < 0 => y = 1"}).err, "vacuous-assertion"));
    CHECK(compare({"Loose", "Positive", "--assert", "y = x => y > 0"}).err.empty());
}

TEST_CASE("a mapping carries over to the after-state") {
    const Run run = compare({"Counter", "Keys", "--map", "n == #keys", "--assert", "n' = n + 1", "--format", "json"});
    CHECK(run.json()["assertions"][0]["mapped"] == "#keys' = #keys + 1");
    CHECK(run.json()["conclusion"] == "better");
}

TEST_CASE("an assertion that the mapping leaves undefined is not implied") {
    const Run run = compare({"Positive", "Table", "--map", "x == table(key)", "--assert", "x = x"});
    CHECK(run.exitCode == 1);
    CHECK(contains(run.out, "`table(key)` is undefined"));
}

TEST_CASE("each fault of a mapping is named with its place") {
    const Run run = compare({"Loose", "Keys", "--mapping", "names.map", "--assert", "x < y"},
                            "-- a comment\n\n  x == keys\nz == 1\ny\ny == 1\ny == 2\n");
    CHECK(run.exitCode == 1);
    CHECK(run.out.empty());
    for (const char* part : {"names.map:3:8: error: this value has the wrong type", "names.map:4:1: error: the first",
                             "names.map:5:1: error: expected", "names.map:7:1: error: `y` is mapped twice"}) {
        CHECK_MESSAGE(contains(run.err, part), run.err);
    }
}

TEST_CASE("an assertion must have a meaning in both designs") {
    CHECK(contains(compare({"Loose", "Keys", "--assertions", "Wanted"}).err,
                   "designs.zr:13:3: error: `x` is not mapped"));
    CHECK(contains(compare({"Keys", "Loose", "--assertions", "Wanted"}).err, "designs.zr:13:3: error: this assertion"));
    CHECK(contains(compare({"Loose", "Loose", "--assertions", "Loose"}).err, "`Loose` has no assertion"));
    CHECK(compare({"Loose", "Loose"}).exitCode == 2);
    CHECK(compare({"Loose", "Lose", "--assert", "true"}).exitCode == 2);
}
