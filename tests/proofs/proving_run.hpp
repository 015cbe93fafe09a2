#pragma once

#include "tests/support/command_line.hpp"

#include <nlohmann/json.hpp>

namespace zrule::tests {

// A shop whose operations have proofs, counterexamples that cite lines, an overlap and a dead branch.
extern const std::string shop;

// The text with its first `old` replaced. Throws if there is none.
std::string replaced(std::string text, const std::string& old, const std::string& replacement);

// The entry of an obligation in the JSON that a run of `prove` has printed. Throws if there is none.
nlohmann::json obligationIn(const Run& run, const std::string& id);

// "CODE:LINE" for each diagnostic in that JSON.
std::vector<std::string> diagnosticsIn(const Run& run);

} // namespace zrule::tests
