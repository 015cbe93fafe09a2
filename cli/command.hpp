#pragma once

#include "cli/exit.hpp"
#include "cli/options.hpp"

#include <memory>
#include <string>
#include <vector>

namespace zrule::cli {

class Session;

struct CommandDescription {
    std::string name; // that of its group and a blank come first, if it is in one
    std::string summary;
    std::string example;
    std::vector<std::string> formats = {"text", "json"}; // the values of --format, which every command has
};

class Command {
public:
    virtual ~Command() = default;

    [[nodiscard]] virtual CommandDescription describe() const = 0;

    // The options point into the command, and are filled before `run`.
    virtual Options options() = 0;

    // May throw lang::Failure. An error reported to the session decides the exit code if this returns Holds.
    virtual Exit run(Session& session) = 0;
};

// Commands whose names start with the same word.
struct CommandGroup {
    std::string name;
    std::string summary;
};

std::vector<CommandGroup> allCommandGroups();

// In the order that the help lists them.
std::vector<std::unique_ptr<Command>> allCommands();

} // namespace zrule::cli
