#include "cli/machines/machine_text.hpp"

#include "cli/report/counted.hpp"
#include "cli/report/json_text.hpp"
#include "cli/session.hpp"
#include "spec-lang/source/encoding.hpp"

#include <fmt/core.h>

namespace zrule::cli {

std::vector<std::string> outputsInUse(const machines::Mealy& machine) {
    std::vector<bool> isUsed(machine.outputs.size());
    for (const machines::Step& step : machine.steps) {
        isUsed[step.output] = true;
    }
    std::vector<std::string> names;
    for (machines::Output output = 0; output < isUsed.size(); ++output) {
        if (isUsed[output]) {
            names.push_back(machine.outputs[output]);
        }
    }
    return names;
}

std::string describeSize(Session& session, const machines::Mealy& machine) {
    const std::vector<std::string> outputs = outputsInUse(machine);
    session.setField("states", std::to_string(machine.size()));
    session.setField("input_symbols", jsonStrings(machine.inputs.names()));
    session.setField("output_symbols", jsonStrings(outputs));
    return fmt::format("{}, {} and {}", counted(machine.size(), "state"), counted(machine.inputs.size(), "input"),
                       counted(outputs.size(), "output"));
}

std::string table(const std::vector<std::vector<std::string>>& rows) {
    std::vector<std::size_t> widths;
    for (const std::vector<std::string>& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], lang::countCharacters(row[column]));
        }
    }
    std::string text;
    for (const std::vector<std::string>& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            line.append("  ").append(row[column]).append(widths[column] - lang::countCharacters(row[column]), ' ');
        }
        text.append(line, 0, line.find_last_not_of(' ') + 1).push_back('\n');
    }
    return text;
}

} // namespace zrule::cli
