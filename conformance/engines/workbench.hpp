#pragma once

#include "conformance/engines/trial.hpp"
#include "languages/edit/folder.hpp"

namespace zrule::conformance::engines {

// Reads, compiles and runs projects in a folder that no engine sees.
class Workbench {
public:
    // A user's code is only compiled, unless `runsSources`.
    Workbench(languages::Language& language, process::Seconds runLimit, bool runsSources)
        : language_(language), runLimit_(runLimit), runsSources_(runsSources) {}

    [[nodiscard]] const languages::Language& language() const { return language_; }

    // Its files are those of the project. None if it does not parse.
    std::optional<Program> read(const Project& project);

    // With `mayRun` false, it is only compiled.
    languages::Behaviour observe(const Project& project, bool mayRun = true);

    // The same, but a user's program that does not do the same twice counts as one that was only compiled.
    languages::Behaviour observeSteadily(const Project& project);

private:
    std::vector<std::filesystem::path> place(const Project& project);

    languages::Language& language_;
    process::Seconds runLimit_;
    bool runsSources_;
    languages::ScratchFolder folder_;
};

} // namespace zrule::conformance::engines
