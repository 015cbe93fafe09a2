#include "machines/learn/learning.hpp"
#include "machines/model/minimise.hpp"
#include "tests/machines/fixture.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

using namespace zrule::machines;
using namespace zrule::tests;
using zrule::languages::Random;

namespace {

constexpr std::array algorithms{Algorithm::LSharp, Algorithm::Ttt, Algorithm::LStar};

// Keeps each word that it is given.
class Witness final : public Component {
public:
    explicit Witness(const Mealy& machine) : Component(machine.inputs), machine_(machine) {
        outputs() = machine.outputs;
    }

    void reset() override {
        words.emplace_back();
        state_ = machine_.initial;
    }

    Output step(Input input) override {
        words.back().push_back(input);
        return machine_.step(std::exchange(state_, machine_.step(state_, input).target), input).output;
    }

    std::vector<Word> words;

private:
    const Mealy& machine_;
    State state_ = none;
};

Mealy learnt(const Mealy& machine, Algorithm algorithm, std::vector<Oracle> oracles) {
    Witness component(machine);
    Teacher teacher(component);
    LearningPlan plan{.algorithm = algorithm, .oracles = std::move(oracles)};
    Learning learning;
    learn(teacher, plan, learning);

    WordTree asked(machine.inputs.size());
    std::size_t symbols = 0;
    bool isEachNew = true;
    for (const Word& word : component.words) {
        const std::size_t before = asked.size();
        asked.extend(WordTree::root, word);
        isEachNew = isEachNew && asked.size() > before;
        symbols += word.size();
    }
    REQUIRE(isEachNew);
    REQUIRE(teacher.effort().queries == component.words.size());
    REQUIRE(teacher.effort().symbols == symbols);
    return *learning.hypothesis;
}

// It gives o1 only after so many times i0 in a row.
Mealy lock(State length) {
    Random random(1, "symbols");
    Mealy machine = randomMachine(random, length, 2, 2);
    for (State state = 0; state < length; ++state) {
        machine.steps[machine.transition(state, 0)] = {(state + 1) % length, state + 1 == length ? 1U : 0U};
        machine.steps[machine.transition(state, 1)] = {0, 0};
    }
    return machine;
}

} // namespace

TEST_CASE("each algorithm learns random machines, from short counterexamples and from long ones") {
    Random random(1, "learning");
    for (int round = 0; round < 300; ++round) {
        const Mealy machine =
            randomMachine(random, 1 + random.below(25), 1 + random.below(4), 2 + random.below(2), random.oneIn(2));
        for (const Algorithm algorithm : algorithms) {
            INFO("round ", round, ", algorithm ", static_cast<int>(algorithm));
            const Mealy result =
                learnt(machine, algorithm, {randomOracle(round % 2 == 0 ? 0 : 30, round), perfectOracle(machine)});
            REQUIRE_FALSE(distanceBetween(machine, result));
            REQUIRE(result.size() == minimised(machine).size());
        }
    }
}

TEST_CASE("a suite finds the states within its bound, and no others") {
    for (const SuiteMethod method : {SuiteMethod::Spy, SuiteMethod::HybridAds, SuiteMethod::W}) {
        CHECK(learnt(lock(6), Algorithm::LSharp, {suiteOracle(method, 5, 1)}).size() == 6);
        CHECK(learnt(lock(6), Algorithm::LSharp, {suiteOracle(method, 4, 1)}).size() == 1);
    }
}

TEST_CASE("random words open a lock that a small suite does not") {
    for (const Algorithm algorithm : algorithms) {
        CHECK(learnt(lock(12), algorithm, {randomOracle(1'000, 1), suiteOracle(SuiteMethod::Spy, 1, 1)}).size() == 12);
    }
}

TEST_CASE("a trace is a counterexample that no oracle would find") {
    const VendingWorkspace workspace;
    workspace.write("lock.dot", writeMachine(lock(30), Format::Dot, "lock"));
    std::string trace;
    for (int step = 0; step < 30; ++step) {
        trace += "i0\r\n";
    }
    workspace.write("trace.log", "i1 / o0\nreset\n" + trace);
    for (const char* algorithm : {"lsharp", "ttt", "lstar"}) {
        std::vector<std::string> words{"learn",       "--model", "lock.dot", "--oracle", "w",
                                       "--algorithm", algorithm, "--format", "json"};
        CHECK(workspace.machine(words).json()["states"] == 1);
        words.insert(words.end(), {"--traces", "trace.log"});
        CHECK(workspace.machine(words).json()["states"] == 30);
    }
}

TEST_CASE("a trace that disagrees, or has an unknown input, is shown at its line") {
    const VendingWorkspace workspace;
    workspace.write("wrong.log", "10ct / OK\nmars / OK\n\n5ct / OK\nmars / OK\n5ct / OK\n");
    const Run learning = workspace.machine({"learn", "--model", "vending.dot", "--traces", "wrong.log"});
    CHECK(learning.exitCode == 1);
    CHECK(contains(learning.err, "wrong.log:5:1: error: the trace has `OK`, but the component answers `NOK`"));

    workspace.write("more.jsonl", R"({"inputs": ["10ct", "10ct"]})");
    const Run marked =
        workspace.machine({"mark", "vending.dot", "wrong.log", "more.jsonl", "-o", "marked.dot", "--format", "json"});
    CHECK(marked.exitCode == 1);
    CHECK(marked.json()["used"] == 4);
    CHECK(marked.json()["disagreements"].dump() ==
          R"([{"expected":"NOK","file":"wrong.log","inputs":["5ct","mars"],"line":5,"recorded":"OK","state":"5"}])");
    CHECK(contains(workspace.read("marked.dot"), R"(5 -> 5 [label="mars / NOK" color="#c01c28")"));

    CHECK(contains(workspace.machine({"mark", "vending.dot", "-"}, "\n").err, "holds no trace"));
    const Run unknown = workspace.machine({"mark", "vending.dot", "-"}, "5ct\ntwiks / OK\n");
    CHECK(unknown.exitCode == 2);
    CHECK(contains(unknown.err, ":2:1: error: `twiks` is not among the inputs"));
}
