#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace zrule::cli {

// One flag or positional argument, described without CLI11, whose header is slow to compile.
struct Option {
    // A bool is a switch, and a vector may be repeated. What the target holds beforehand is the default.
    // A number that is negative or not finite never reaches its target.
    using Target = std::variant<bool*, std::string*, std::vector<std::string>*, std::uint64_t*, double*>;

    std::string names; // "-e,--expression", or "FILE" for a positional argument
    Target target;
    std::string help;
    std::string valueName;            // "SECONDS"; with "PATH...", one flag takes several
    std::vector<std::string> choices; // the only values allowed, if not empty
    bool required = false;
};

using Options = std::vector<Option>;

void append(Options& options, Options more);

// Both throw lang::Failure, with the flag's name, if its value is out of range.
void requirePositive(std::string_view flag, std::uint64_t value);
void requireAtMost(std::string_view flag, std::uint64_t value, std::uint64_t most);

} // namespace zrule::cli
