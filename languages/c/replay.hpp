#pragma once

#include "languages/versions.hpp"

namespace zrule::languages::c {

// A call of a function whose parameters and result are integers.
struct Call {
    std::filesystem::path unit; // that defines the function
    std::vector<std::filesystem::path> otherUnits;
    std::string function;
    std::vector<std::string> arguments; // in decimal
    IntegerType result;
};

// Compiles each version so that undefined behaviour stops it, and runs the calls.
Trial replay(const OldAndNew<Call>& calls, const ReadOptions& options, process::Seconds limit);

} // namespace zrule::languages::c
