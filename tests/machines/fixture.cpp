#include "tests/machines/fixture.hpp"

#include <doctest/doctest.h>

#include <map>

namespace zrule::tests {

using namespace machines;

Mealy randomMachine(languages::Random& random, std::size_t states, std::size_t inputs, std::size_t outputs,
                    bool isSparse) {
    Alphabet inputNames;
    Alphabet outputNames;
    while (inputNames.size() < inputs) {
        inputNames.add("i" + std::to_string(inputNames.size()));
    }
    while (outputNames.size() < outputs) {
        outputNames.add("o" + std::to_string(outputNames.size()));
    }
    std::vector<Step> steps;
    for (State state = 0; state < states; ++state) {
        const std::size_t onwards = random.below(inputs);
        for (Input input = 0; input < inputs; ++input) {
            Step step{static_cast<State>(random.below(states)), static_cast<Output>(random.below(outputs))};
            if (isSparse && !random.oneIn(6)) {
                step = {random.oneIn(2) ? state : 0, 0};
            }
            if (isSparse && input == onwards) {
                step.target = static_cast<State>((state + 1) % states);
            }
            steps.push_back(step);
        }
    }
    return numberedMachine(inputNames, outputNames, steps);
}

std::optional<std::size_t> distanceBetween(const Mealy& one, const Mealy& other) {
    std::vector<std::pair<State, State>> pairs{{one.initial, other.initial}};
    std::map<std::pair<State, State>, std::size_t> depths{{pairs.front(), 0}};
    for (std::size_t next = 0; next < pairs.size(); ++next) {
        const std::pair<State, State> pair = pairs[next];
        for (Input input = 0; input < one.inputs.size(); ++input) {
            const Step& first = one.step(pair.first, input);
            const Step& second = other.step(pair.second, input);
            if (first.output != second.output) {
                return depths[pair] + 1;
            }
            if (depths.try_emplace({first.target, second.target}, depths[pair] + 1).second) {
                pairs.emplace_back(first.target, second.target);
            }
        }
    }
    return std::nullopt;
}

Mealy parsed(const std::string& text, const std::string& name) {
    lang::SourceSet sources;
    lang::Diagnostics warnings;
    Mealy machine = readMachine(sources.add(name, text), {}, warnings);
    CHECK(warnings.empty());
    return machine;
}

Mealy awkwardMachine() {
    const std::vector<std::string> names{"a / b",
                                         "\"quoted\"",
                                         "back\\slash\\n",
                                         "&amp; & &#47;",
                                         "é ∀ 😀",
                                         "[x] (y, z)",
                                         "Exit",
                                         "Enter",
                                         "__start0",
                                         "node",
                                         "head",
                                         "end",
                                         "x'",
                                         "ok?",
                                         "+",
                                         "trailing_",
                                         "INPUT",
                                         "`{}`",
                                         "*/ // # --",
                                         "${name} \\u000a ?\?/",
                                         "5ct",
                                         "a_1",
                                         "<b>|</b>",
                                         "state",
                                         "if",
                                         "Machine"};
    Mealy machine{.stateNames = names, .initial = 3};
    for (const std::string& name : names) {
        machine.inputs.add(name);
        machine.outputs.add(name);
    }
    machine.outputs.add("");
    for (State state = 0; state < names.size(); ++state) {
        for (Input input = 0; input < names.size(); ++input) {
            machine.steps.push_back({input, (state + input) % machine.outputs.size()});
        }
    }
    return machine;
}

VendingWorkspace::VendingWorkspace() {
    write("inputs.txt", read(projectFile("specs/vending/inputs.txt")));
    write("component.py", read(projectFile("tests/machines/component.py")));
    REQUIRE(machine({"unfold", projectFile("specs/vending/vending.zr"), "--out", "vending.dot"}).exitCode == 0);
}

Run VendingWorkspace::machine(std::vector<std::string> arguments, std::string_view input) const {
    arguments.insert(arguments.begin(), "machine");
    return zrule(arguments, input);
}

std::string VendingWorkspace::shell(const std::string& script) const {
    const Run run = execute({"env", "zrule=" + zruleBinary(), "bash", "-e", "-o", "pipefail", "-c", script});
    REQUIRE_MESSAGE(run.exitCode == 0, script, "\n", run.out, run.err);
    return run.out;
}

} // namespace zrule::tests
