#pragma once

#include "languages/language.hpp"
#include "tests/support/command_line.hpp"

namespace zrule::tests {

// C files in a workspace, and what the front end makes of them.
struct CProgram {
    // Those whose names end in .c are the units.
    explicit CProgram(const languages::SourceFiles& files);

    explicit CProgram(const std::string& text) : CProgram(languages::SourceFiles{{"main.c", text}}) {}

    // The nodes with that name, in the order of the walk.
    [[nodiscard]] std::vector<languages::Node> named(std::string_view name) const;

    // The first node with just that text.
    [[nodiscard]] languages::Node spanning(std::string_view text) const;

    // Runs a rule of the catalogue on all the files.
    [[nodiscard]] Run rename(const std::string& place, const std::string& name) const;
    [[nodiscard]] Run reorder(const std::string& place, const std::string& order) const;

    // The text of a file once `patch` has applied what the run printed.
    [[nodiscard]] std::string patched(const Run& run, const std::string& file = "main.c") const;

    Workspace workspace;
    lang::Diagnostics diagnostics;
    languages::Program program;
};

languages::SourceFiles sampleFiles();

// Checks that each name is spelt at its range, and that `Binds` agrees with libclang on each use.
void checkAgainstModel(const CProgram& read);

} // namespace zrule::tests
