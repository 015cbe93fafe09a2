#pragma once

#include "cli/command.hpp"

namespace zrule::cli {

// The targets of the options that commands share.
struct CommonArguments {
    std::string format = "text";
    std::string projectFile;
};

// The command's own, then --format, and --project if it takes FILE.
Options allOptionsOf(Command& command, CommonArguments& common);

// "-o" and "--out" of "-o,--out".
std::vector<std::string> namesOf(const Option& option);

} // namespace zrule::cli
