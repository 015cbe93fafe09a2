#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace zrule::cli {

// One flag or positional argument, described without CLI11, whose header is slow to compile.
struct Option {
    // A bool is a switch, and a vector may be repeated. What the target holds beforehand is the default.
    using Target = std::variant<bool*, std::string*, std::vector<std::string>*, std::uint64_t*, double*>;

    std::string names; // "-e,--expression", or "FILE" for a positional argument
    Target target;
    std::string help;
    std::string valueName;            // "SECONDS"; with "PATH...", one flag takes several
    std::vector<std::string> choices; // the only values allowed, if not empty
    bool required = false;
};

using Options = std::vector<Option>;

} // namespace zrule::cli
