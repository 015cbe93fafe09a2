#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace zrule::cli {

// What a project file sets for one command.
struct ProjectSettings {
    struct Setting {
        std::vector<std::string> values; // as they would be typed; "true" or "false" for a switch
        bool isForAllCommands = false;   // so a command that lacks the option passes over it
    };

    std::string path;
    std::vector<std::string> sources;
    std::map<std::string, Setting> options; // by the long name, without its dashes
};

// The nearest zrule.json, in the folder or one above it. By default that is the current one, and the path is relative.
std::optional<std::string> findProjectFile(const std::string& start = {});

// Paths come out relative to the current folder. Throws lang::Failure if the file is malformed.
ProjectSettings readProjectFile(const std::string& path, const std::string& command,
                                const std::vector<std::string>& allCommands);

} // namespace zrule::cli
