#include "machines/z/print.hpp"

#include "conformance/emit/source_text.hpp"
#include "machines/z/names.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace zrule::machines {
namespace {

constexpr std::string_view pattern = R"(-- A Mealy machine, written by zrule.

${symbolTypes}${stateType}

-- A state and an input, with the next state and the output.
${table} == {
  ${rows}
}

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
  (${state}, input?) |-> (${state}', output!) in ${table}
end

require ${name}Step total, deterministic
)";

std::string freeType(const std::string& name, const std::vector<std::string>& constants) {
    constexpr std::size_t width = 120;
    const std::string line = fmt::format("{} ::= {}", name, fmt::join(constants, " | "));
    return line.size() <= width ? line : fmt::format("{} ::=\n    {}", name, fmt::join(constants, "\n  | "));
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
    const std::string table = prefix + "transitions";
    std::string stateType = state;
    std::ranges::transform(stateType, stateType.begin(), [](unsigned char letter) { return std::toupper(letter); });

    ZNames names;
    for (const char* own : {"INPUT", "OUTPUT", "STATE", "state", "transitions"}) {
        names.take(own);
    }
    for (const std::string& own :
         {options.name, "Init" + options.name, options.name + "Step", state, table, stateType}) {
        names.take(own);
    }
    const std::vector<std::string> inputs = namesFor(machine.inputs, names);
    const std::vector<std::string> outputs = namesFor(machine.outputs, names);
    std::vector<std::string> states;
    states.reserve(machine.size());
    for (const std::string& name : machine.stateNames) {
        states.push_back(names.take(prefix + name));
    }

    std::vector<std::string> rows;
    for (State source = 0; source < machine.size(); ++source) {
        for (Input input = 0; input < machine.inputs.size(); ++input) {
            const Step& step = machine.step(source, input);
            rows.push_back(fmt::format("({}, {}) |-> ({}, {})", states[source], inputs[input], states[step.target],
                                       outputs[step.output]));
        }
    }
    return conformance::filled(
        pattern, {{"symbolTypes",
                   options.sharesTypes ? "" : freeType("INPUT", inputs) + "\n" + freeType("OUTPUT", outputs) + "\n"},
                  {"stateType", freeType(stateType, states)},
                  {"STATE", stateType},
                  {"state", state},
                  {"table", table},
                  {"rows", fmt::format("{}", fmt::join(rows, ",\n  "))},
                  {"name", options.name},
                  {"initial", states[machine.initial]}});
}

} // namespace zrule::machines
