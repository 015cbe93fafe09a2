#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <random>
#include <set>

using namespace zrule::tests;
using nlohmann::json;

namespace {

using Facts = std::set<std::string>;

class Dice {
public:
    int below(int limit) { return static_cast<int>(engine_() % static_cast<unsigned>(limit)); }

private:
    std::mt19937 engine_{1};
};

// The lines name no operation, so that the inferred schema can judge them too.
std::string logOf(int count, const std::function<json(Dice&)>& call) {
    Dice dice;
    std::string log;
    for (int i = 0; i < count; ++i) {
        log += call(dice).dump() + "\n";
    }
    return log;
}

json callOf(const json& before, const json& inputs, const json& after, const json& outputs) {
    return {{"state", before}, {"inputs", inputs}, {"actual", {{"state", after}, {"outputs", outputs}}}};
}

Facts factsOf(const json& schema) {
    Facts facts;
    for (const json& fact : schema["facts"]) {
        facts.insert(fact["predicate"].get<std::string>());
        CHECK(fact["status"] == "observed");
    }
    return facts;
}

// Infers the facts of `Op`, and has `conform` type-check them and judge the log by them.
json inferred(const std::string& file, std::string_view specification, const std::string& log) {
    const Workspace workspace;
    workspace.write(file, specification);
    workspace.write("calls.jsonl", log);
    const Run run = workspace.zrule({"infer", file, "--op", "Op", "--trace", "calls.jsonl", "--format", "json"});
    REQUIRE_MESSAGE(run.exitCode == 0, run.out);
    workspace.write("facts-" + file, run.json()["text"].get<std::string>());
    const Run judged =
        workspace.zrule({"conform", file, "facts-" + file, "--op", "ObservedOp", "--trace", "calls.jsonl"});
    CHECK_MESSAGE(judged.exitCode == 0, judged.out, judged.err);
    CHECK(contains(workspace.read("facts-" + file), "Observed only"));
    return run.json()["schemas"];
}

constexpr std::string_view counter = "S == [n : nat]\nOp == [Delta S | n' = n + 1]\n";

} // namespace

TEST_CASE("sums, orders and ranges are found, and nothing that follows from them") {
    const json schemas = inferred(
        "a.zr", "S == [low, high, level : int]\nOp == [Delta S; step? : int; sum! : int]\n", logOf(200, [](Dice& dice) {
            const int low = dice.below(2000) - 1500;
            const json state{{"low", low}, {"high", low + dice.below(20)}, {"level", 2 + dice.below(4)}};
            const int step = dice.below(2000) - 1000;
            return callOf(state, {{"step", step}}, state, {{"sum", 3 * low - 2 * step + 7}});
        }));
    CHECK(factsOf(schemas[0]) == Facts{"low <= high", "level >= 2", "level <= 5"});
    CHECK(factsOf(schemas[1]) ==
          Facts{"low' = low", "high' = high", "level' = level", "sum! = 3 * low + 7 - 2 * step?"});
}

TEST_CASE("subsets and the shapes of relations are found in snapshots") {
    const Workspace workspace;
    workspace.write("a.zr", "[A, B]\nS == [all, some : power A; one, many : A <-> B]\n");
    std::filesystem::create_directory(workspace.path() / "states");
    Dice dice;
    for (int i = 0; i < 60; ++i) {
        json state{{"all", json::array()}, {"some", json::array()}, {"one", json::array()}, {"many", json::array()}};
        for (int k = 0; k < 30; ++k) {
            const std::string name = std::to_string(k);
            const int place = dice.below(4);
            for (const char* set : {"all", "some"}) {
                if (place == 0 || (place == 1 && set[0] == 'a')) {
                    state[set].push_back(name);
                }
            }
            if (dice.below(4) == 0) {
                state["one"].push_back(json::array({name, name}));
            }
            if (dice.below(4) == 0) {
                state["many"].push_back(json::array({name, std::to_string(dice.below(12))}));
            }
        }
        workspace.write("states/" + std::to_string(i) + ".json", json{{"state", state}}.dump());
    }
    const Run run = workspace.zrule({"infer", "a.zr", "--snapshots", "states", "--format", "json"});
    CHECK(factsOf(run.json()["schemas"][0]) == Facts{"some subseteq all", "one in A >+> B", "many in A -+> B"});
}

TEST_CASE("facts hold under a constant or a constructor, in LaTeX too") {
    const json schemas = inferred("a.tex", R"(\begin{zed} R ::= none | some \ldata \nat \rdata \end{zed}
\begin{schema}{S} the\_total : \num \end{schema}
\begin{schema}{Op} \Delta S \\ r? : R \end{schema})",
                                  logOf(80, [](Dice& dice) {
                                      const int total = dice.below(2000) - 1000;
                                      const bool isSome = dice.below(2) == 0;
                                      return callOf({{"the_total", total}},
                                                    {{"r", isSome ? json{{"some", dice.below(9)}} : json("none")}},
                                                    {{"the_total", isSome ? total + 1 : total}}, json::object());
                                  }));
    CHECK(factsOf(schemas[1]) == Facts{R"(r? = none \implies the\_total' = the\_total)",
                                       R"((\exists x : \nat @ r? = some(x)) \implies the\_total' = the\_total + 1)"});
}

TEST_CASE("facts about bindings are in Spivey's Z") {
    const Workspace workspace;
    workspace.write("a.tex", R"(\begin{schema}{P} x, y : \nat \end{schema}
\begin{schema}{S} p : P \end{schema}
\begin{schema}{Op} \Delta S \end{schema})");
    workspace.write("log", logOf(30, [](Dice& dice) {
                        const json point{{"x", dice.below(100) - 50}, {"y", dice.below(100) - 50}};
                        return callOf({{"p", point}}, json::object(), {{"p", {{"x", point["y"]}, {"y", point["x"]}}}},
                                      json::object());
                    }));
    const Run run = workspace.zrule({"infer", "a.tex", "--op", "Op", "--trace", "log"});
    CHECK_MESSAGE(contains(run.out, "p'.x = p.y"), run.out);
    workspace.write("facts.tex", run.out);
    CHECK(workspace.zrule({"check", "--dialect", "spivey", "a.tex", "facts.tex"}).exitCode == 0);
}

TEST_CASE("a fact stays where another needs it to be defined") {
    const json schemas =
        inferred("a.zr", "[K, V]\nS == [f : K -+> V]\nOp == [Delta S; k? : K; v! : V]\n", logOf(60, [](Dice& dice) {
                     json state;
                     std::string key;
                     for (int count = dice.below(40); count >= 0; --count) {
                         key = std::to_string(dice.below(100));
                         state["f"][key] = std::to_string(dice.below(100));
                     }
                     return callOf(state, {{"k", key}}, state, {{"v", state["f"][key]}});
                 }));
    CHECK(factsOf(schemas[1]) == Facts{"f' = f", "k? in dom f", "v! = f(k?)"});
}

TEST_CASE("a recorded program that breaks its specification is described as it is") {
    const Workspace workspace;
    workspace.write("a.zr", counter);
    workspace.write("down.py", R"(import json, sys
for line in sys.stdin:
    print(json.dumps({"state": {"n": json.loads(line)["state"]["n"] - 1}, "outputs": {}}), flush=True)
)");
    CHECK(workspace.zrule({"conform", "a.zr", "--impl", "python3 down.py", "--cases", "40", "--record", "log"})
              .exitCode == 1);
    const Run run = workspace.zrule({"infer", "a.zr", "--trace", "log"});
    CHECK_MESSAGE(contains(run.out, "n : int\n"), run.out);
    CHECK_MESSAGE(contains(run.out, "n' = n - 1\n"), run.out);
}

TEST_CASE("repeating one call is no evidence") {
    const Workspace workspace;
    workspace.write("a.zr", counter);
    const std::string log =
        logOf(50, [](Dice& /*dice*/) { return callOf({{"n", 1}}, json::object(), {{"n", 2}}, json::object()); });
    const Run run = workspace.zrule({"infer", "a.zr", "--op", "Op", "--trace", "-"}, log);
    CHECK(!contains(run.out, "where"));
    CHECK(contains(run.err, "`Op` has 1 distinct observation, and a fact needs 7"));
}

TEST_CASE("a fault in a trace is named with its place") {
    const Workspace workspace;
    workspace.write("a.zr", std::string(counter) + "axdef\n  limit : nat\nend\n");
    const std::string good = R"({"op": "Op", "state": {"n": 1}, "actual": {"state": {"n": 2}, "outputs": {}}})";
    for (const auto& [log, message, exitCode] :
         {std::tuple<std::string, std::string, int>{"\n", "log: error: the log holds no call", 2},
          {good + "\n{\"op\": ", "log:2:", 2},
          {good + "\n" + R"({"op": "Op", "state": {"n": 1}})", "log:2:1: error: the field \"actual\"", 2},
          {R"({"op": "Op", "state": {"n": 1}, "actual": {"state": {"n": []}}})", "log:1:1: error: the reply", 1},
          {R"({"constants": {"limit": -1}, )" + good.substr(1), "log:1:1: error: the given sets and constants", 1}}) {
        workspace.write("log", log);
        const Run run = workspace.zrule({"infer", "a.zr", "--trace", "log"});
        CHECK_MESSAGE(contains(run.err, message), run.err);
        CHECK(run.exitCode == exitCode);
        CHECK(run.out.empty());
    }
    workspace.write("log", good);
    CHECK(workspace.zrule({"infer", "a.zr", "--trace", "log", "--prefix", "A\nend"}).exitCode == 2);
    CHECK(workspace.zrule({"infer", "a.zr"}).exitCode == 2);
    CHECK(workspace.zrule({"conform", "a.zr", "--trace", "log", "--record", "other"}).exitCode == 2);
}
