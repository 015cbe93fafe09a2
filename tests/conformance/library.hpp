#pragma once

#include "tests/support/command_line.hpp"

namespace zrule::tests {

inline std::string librarySpecification() {
    return projectFile("tests/conformance/library.zr");
}

// The command of its implementation, with one defect or none.
inline std::string libraryWith(const std::string& defect) {
    return "python3 '" + projectFile("tests/conformance/library.py") + "' " + defect;
}

// Few classes are derived, which saves time and leaves the finding of defects to the random calls.
inline Run conform(const Workspace& workspace, const std::string& defect, const std::vector<std::string>& options) {
    std::vector<std::string> arguments{"conform", librarySpecification(), "--impl", libraryWith(defect), "--tactic",
                                       "branches"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return workspace.zrule(arguments);
}

} // namespace zrule::tests
