#pragma once

#include "cli/command.hpp"
#include "spec-lang/diagnostics/diagnostic.hpp"

#include <optional>
#include <span>

namespace zrule::cli {

// What a command line asks for. With neither a command nor a fault, it asks for `helpText`.
struct Invocation {
    Command* command = nullptr;
    std::string format = "text";
    std::string helpText;
    std::optional<lang::Diagnostic> fault;
};

// Fills the options of the command that the words name. The program's own name is not among them.
Invocation parseArguments(std::vector<std::string> words, std::span<const std::unique_ptr<Command>> commands);

// Fills some of a command's options, FILE among them, as that command would from a project file. The file's other
// settings are passed over. Throws lang::Failure if it is malformed.
void fillFromProject(const Options& options, const std::string& path, const std::string& command);

} // namespace zrule::cli
