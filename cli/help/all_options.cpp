#include "cli/help/all_options.hpp"

#include <algorithm>

namespace zrule::cli {

Options allOptionsOf(Command& command, CommonArguments& common) {
    Options options = command.options();
    options.push_back({"--format", &common.format, "The form of the output", "FORMAT", command.describe().formats});
    if (std::ranges::count(options, "FILE", &Option::names) > 0) {
        options.push_back({"--project", &common.projectFile,
                           "With no FILE, take the sources and options from here, and not from the nearest zrule.json",
                           "FILE"});
    }
    return options;
}

std::vector<std::string> namesOf(const Option& option) {
    std::vector<std::string> names(1);
    for (const char letter : option.names) {
        if (letter == ',') {
            names.emplace_back();
        } else {
            names.back() += letter;
        }
    }
    return names;
}

} // namespace zrule::cli
