#include "machines/model/minimise.hpp"
#include "machines/suites/identifiers.hpp"
#include "machines/suites/suite.hpp"
#include "tests/machines/fixture.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

using namespace zrule::machines;
using namespace zrule::tests;
using zrule::languages::Random;

namespace {

constexpr std::array methods{SuiteMethod::Spy, SuiteMethod::HybridAds, SuiteMethod::W};

bool passes(const Mealy& implementation, const Mealy& machine, const Suite& suite) {
    for (std::size_t test = 0; test < suite.size(); ++test) {
        if (implementation.answer(implementation.initial, suite[test]) !=
            machine.answer(machine.initial, suite[test])) {
            return false;
        }
    }
    return true;
}

// Each extra state is a copy of another that is entered from the last, so a fault in it lies as deep as it can.
Mealy mutantOf(Mealy machine, std::size_t extraStates, Random& random) {
    auto state = static_cast<State>(random.below(machine.size()));
    const auto transitionOf = [&](State source) {
        return machine.transition(source, static_cast<Input>(random.below(machine.inputs.size())));
    };
    for (std::size_t extra = 0; extra < extraStates; ++extra) {
        const State original = std::exchange(machine.steps[transitionOf(state)].target, machine.size());
        for (Input input = 0; input < machine.inputs.size(); ++input) {
            machine.steps.push_back(machine.step(original, input));
        }
        state = machine.size();
        machine.stateNames.emplace_back("copy");
    }
    do {
        Step& step = machine.steps[transitionOf(state)];
        if (random.oneIn(4)) {
            step.output = static_cast<Output>(random.below(machine.outputs.size()));
        } else {
            step.target = static_cast<State>(random.below(machine.size()));
        }
        state = static_cast<State>(random.below(machine.size()));
    } while (random.oneIn(3));
    return machine;
}

// Counts through all machines of its size. False after the last.
bool becomeNext(Mealy& machine) {
    for (Step& step : machine.steps) {
        if (++step.output < machine.outputs.size()) {
            return true;
        }
        step.output = 0;
        if (++step.target < machine.size()) {
            return true;
        }
        step.target = 0;
    }
    return false;
}

} // namespace

TEST_CASE("a suite kills each random mutant within its bound, and misses some beyond it") {
    Random random(1, "mutants");
    std::size_t killed = 0;
    std::size_t missedBeyond = 0;
    for (int round = 0; round < 240; ++round) {
        const Mealy machine = minimised(
            randomMachine(random, 1 + random.below(9), 1 + random.below(3), 2 + random.below(2), random.oneIn(2)));
        const std::size_t extraStates = round % 3;
        for (const SuiteMethod method : methods) {
            const Suite suite = completeSuite(machine, method, extraStates);
            for (int mutation = 0; mutation < 60; ++mutation) {
                const Mealy mutant = mutantOf(machine, random.below(extraStates + 1), random);
                const bool differs = distanceBetween(machine, mutant).has_value();
                REQUIRE_MESSAGE(passes(mutant, machine, suite) != differs, "round ", round, ", method ",
                                static_cast<int>(method));
                killed += differs ? 1 : 0;
            }
            const Mealy beyond = mutantOf(machine, extraStates + 1, random);
            missedBeyond += distanceBetween(machine, beyond) && passes(beyond, machine, suite) ? 1 : 0;
        }
    }
    CHECK(killed > 20'000);
    CHECK(missedBeyond > 20);
}

TEST_CASE("of all machines with three states, two inputs and two outputs, only the equivalent pass") {
    Random random(1, "all machines");
    for (int round = 0; round < 24; ++round) {
        const Mealy machine = minimised(randomMachine(random, 2 + round % 2, 2, 2));
        const Suite suite =
            completeSuite(machine, round < 18 ? SuiteMethod::Spy : SuiteMethod::HybridAds, 3 - machine.size());
        Mealy implementation = numberedMachine(machine.inputs, machine.outputs, std::vector<Step>(6, {0, 0}));
        std::size_t passed = 0;
        do {
            if (passes(implementation, machine, suite)) {
                REQUIRE_MESSAGE(!distanceBetween(machine, implementation), "round ", round);
                ++passed;
            }
        } while (becomeNext(implementation));
        CHECK(passed > 0);
    }
}

TEST_CASE("a machine whose inputs merge no states has an adaptive distinguishing sequence, and gets it") {
    Random random(1, "permutations");
    for (int round = 0; round < 50; ++round) {
        Mealy machine = randomMachine(random, 20, 2, 2, true);
        for (Input input = 0; input < 2; ++input) {
            for (State state = 0; state < machine.size(); ++state) {
                machine.steps[machine.transition(state, input)].target =
                    (state * (input == 0 ? 1 : 3) + 1) % machine.size();
            }
        }
        for (const std::vector<Word>& words : adaptiveIdentifiers(minimised(machine))) {
            REQUIRE(words.size() == 1);
        }
    }
}

TEST_CASE("the default suite is the smallest on larger machines") {
    Random random(1, "sizes");
    const Mealy machine = minimised(randomMachine(random, 40, 6, 4, true));
    CHECK(completeSuite(machine, SuiteMethod::Spy, 1).symbols() <
          completeSuite(machine, SuiteMethod::HybridAds, 1).symbols());
    CHECK(completeSuite(machine, SuiteMethod::HybridAds, 1).symbols() <
          completeSuite(machine, SuiteMethod::W, 1).symbols());
}

TEST_CASE("a suite past the limit is refused") {
    const VendingWorkspace workspace;
    const Run run = workspace.machine({"tests", "vending.dot", "--extra-states", "18446744073709551615"});
    CHECK(run.exitCode == 2);
    CHECK(contains(run.err, "100 million symbols"));
}

TEST_CASE("a run against a process shows the shortest wrong answers, and a hang") {
    const VendingWorkspace workspace;
    const Run right = workspace.machine({"tests", "vending.dot", "--impl", "python3 component.py", "--format", "json"});
    CHECK(right.exitCode == 0);
    CHECK(right.json()["ran"] <= 38);
    const Run wrong =
        workspace.machine({"tests", "vending.dot", "--impl", "python3 component.py other", "--format", "json"});
    CHECK(wrong.exitCode == 1);
    CHECK(wrong.json()["mismatches"][0]["actual"].dump() == R"(["NO"])");
    const Run hung =
        workspace.machine({"tests", "vending.dot", "--impl", "python3 component.py hangs", "--reply-timeout", "2"});
    CHECK(hung.exitCode == 1);
    CHECK(contains(hung.err, "no answer within 2 s"));
    CHECK(contains(hung.out, "The run stopped"));
}

TEST_CASE("an emitted suite passes the right component and fails a wrong one") {
    const VendingWorkspace workspace;
    workspace.write("zrule_adapter.erl", R"(-module(zrule_adapter).
-export([call/1]).
call(#{<<"inputs">> := Inputs}) -> #{<<"outputs">> => element(1, lists:mapfoldl(fun step/2, 0, Inputs))}.
step(Input, Credit) ->
    Change = map_get(Input, #{<<"5ct">> => 5, <<"10ct">> => 10, <<"mars">> => -10, <<"twix">> => -15, <<"snickers">> => -25}),
    case Credit + Change >= 0 andalso (Change < 0 orelse Credit =< list_to_integer(os:getenv("MOST"))) of
        true -> {<<"OK">>, Credit + Change};
        false -> {<<"NOK">>, Credit}
    end.
)");
    workspace.shell("$zrule machine tests vending.dot --emit eunit -o vending_tests.erl; erlc -Werror *.erl");
    for (const auto& [most, exitCode] : {std::pair{"MOST=25", 0}, std::pair{"MOST=30", 1}}) {
        const Run run = workspace.execute(
            {"env", most, "erl", "-noshell", "-eval", "halt(case eunit:test(vending_tests) of ok -> 0; _ -> 1 end)."});
        CHECK_MESSAGE(run.exitCode == exitCode, run.out);
    }
    for (const auto& [framework, sign] :
         {std::pair{"doctest", "TEST_CASE("}, std::pair{"gtest", "TEST("}, std::pair{"junit", "class VendingTest"}}) {
        CHECK(contains(workspace.machine({"tests", "vending.dot", "--emit", framework}).out, sign));
    }
}
