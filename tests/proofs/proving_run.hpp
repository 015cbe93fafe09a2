#pragma once

#include "tests/support/command_line.hpp"

#include <nlohmann/json.hpp>

#include <map>

namespace zrule::tests {

// A shop whose operations have proofs, counterexamples that cite lines, an overlap and a dead branch.
extern const std::string shop;

// The entry of an obligation in the JSON that a run of `prove` has printed. Throws if there is none.
nlohmann::json obligationIn(const Run& run, const std::string& id);

// The verdict of each obligation in that JSON, by its id.
std::map<std::string, std::string> verdictsOf(const Run& run);

// "CODE:LINE" for each diagnostic in that JSON.
std::vector<std::string> diagnosticsIn(const Run& run);

} // namespace zrule::tests
