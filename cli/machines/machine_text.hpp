#pragma once

#include "machines/model/mealy.hpp"

namespace zrule::cli {

class Session;

// Those that some transition gives, in the order of their numbers.
std::vector<std::string> outputsInUse(const machines::Mealy& machine);

// "8 states, 5 inputs and 2 outputs". It also sets the JSON fields "states", "input_symbols" and "output_symbols".
std::string describeSize(Session& session, const machines::Mealy& machine);

// With aligned columns, each line indented.
std::string table(const std::vector<std::vector<std::string>>& rows);

} // namespace zrule::cli
