#include "machines/z/print.hpp"

#include "conformance/emit/source_text.hpp"
#include "machines/formats/references.hpp"
#include "machines/z/names.hpp"
#include "spec-lang/source/text.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace zrule::machines {
namespace {

constexpr std::string_view pattern = R"(-- A Mealy machine, written by zrule.

${symbolTypes}${stateType}

schema ${name}
  ${state} : ${STATE}
end

schema Init${name}
  ${name}'
where
  ${state}' = ${initial}
end

schema ${name}Step
  Delta ${name}
  input? : INPUT
  output! : OUTPUT
where
  (${state}', output!) = ${cases}
end

require ${name}Step total, deterministic
)";

std::string freeType(const std::string& name, const std::vector<std::string>& constants) {
    constexpr std::size_t width = 120;
    const std::string line = fmt::format("{} ::= {}", name, fmt::join(constants, " | "));
    return line.size() <= width ? line : fmt::format("{} ::=\n    {}", name, fmt::join(constants, "\n  | "));
}

struct Case {
    std::string constant;
    std::string result; // its further lines are indented as if it began in the margin
};

std::string indented(std::string_view text) {
    return fmt::format("{}", fmt::join(lang::splitAt(text, "\n"), "\n  "));
}

// A chain of conditionals, whose last case needs no test. The prover takes far longer over a table of maplets.
std::string choice(const std::string& variable, std::span<const Case> cases) {
    // The parser limits nesting.
    constexpr std::size_t longestChain = 200;
    if (cases.size() == 1) {
        return cases.front().result;
    }
    std::string text;
    if (cases.size() > longestChain) {
        const std::span front = cases.first(cases.size() / 2);
        std::vector<std::string> constants;
        std::ranges::transform(front, std::back_inserter(constants), &Case::constant);
        text = fmt::format("if {} in {{{}}} then {}\nelse {}", variable, fmt::join(constants, ", "),
                           choice(variable, front), choice(variable, cases.subspan(front.size())));
    } else {
        for (const Case& each : cases.first(cases.size() - 1)) {
            text += fmt::format("if {} = {} then {}\nelse ", variable, each.constant, each.result);
        }
        text += cases.back().result;
    }
    return "(" + indented("\n" + text) + ")";
}

// The commonest result is left to the last case.
std::vector<Case> withoutRepeats(std::vector<Case> cases) {
    std::map<std::string, std::size_t> counts;
    for (const Case& each : cases) {
        ++counts[each.result];
    }
    const Case commonest = std::ranges::max(cases, {}, [&](const Case& each) { return counts[each.result]; });
    std::erase_if(cases, [&](const Case& each) { return each.result == commonest.result; });
    cases.push_back(commonest);
    return cases;
}

// In the order of the symbols' text, so that two machines with the same symbols give them the same names.
std::vector<std::string> namesFor(const Alphabet& symbols, ZNames& names) {
    std::vector<std::string> sorted = symbols.names();
    std::ranges::sort(sorted);
    std::vector<std::string> result(sorted.size());
    for (const std::string& symbol : sorted) {
        result[*symbols.find(symbol)] = names.take(symbol);
    }
    return result;
}

} // namespace

std::string specificationOf(const Mealy& machine, const ZOptions& options) {
    const std::string prefix = options.sharesTypes ? conformance::snakeCase(options.name) + "_" : "";
    const std::string state = prefix + "state";
    std::string stateType = state;
    boost::to_upper(stateType);

    ZNames names;
    for (const char* own : {"INPUT", "OUTPUT", "STATE", "state"}) {
        names.take(own);
    }
    for (const std::string& own : {options.name, "Init" + options.name, options.name + "Step", state, stateType}) {
        names.take(own);
    }
    const std::vector<std::string> inputs = namesFor(machine.inputs, names);
    const std::vector<std::string> outputs = namesFor(machine.outputs, names);
    std::vector<std::string> states;
    states.reserve(machine.size());
    for (const std::string& name : machine.stateNames) {
        states.push_back(names.take(prefix + name));
    }

    std::vector<Case> byState;
    for (State source = 0; source < machine.size(); ++source) {
        std::vector<Case> byInput;
        for (Input input = 0; input < machine.inputs.size(); ++input) {
            const Step& step = machine.step(source, input);
            byInput.push_back({inputs[input], fmt::format("({}, {})", states[step.target], outputs[step.output])});
        }
        byState.push_back({states[source], choice("input?", withoutRepeats(std::move(byInput)))});
    }
    return conformance::filled(
        pattern, {{"symbolTypes",
                   options.sharesTypes ? "" : freeType("INPUT", inputs) + "\n" + freeType("OUTPUT", outputs) + "\n"},
                  {"stateType", freeType(stateType, states)},
                  {"STATE", stateType},
                  {"state", state},
                  {"cases", indented(choice(state, byState))},
                  {"name", options.name},
                  {"initial", states[machine.initial]}});
}

} // namespace zrule::machines
