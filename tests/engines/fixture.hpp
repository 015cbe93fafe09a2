#pragma once

#include "tests/support/command_line.hpp"

namespace zrule::tests {

inline std::string renameRule() {
    return projectFile("specs/c/rename.zr");
}

// The command of engine.py, as an "adapter" or for "lsp".
inline std::string engineWith(const std::string& mode, const std::string& defect,
                              const std::string& rule = renameRule()) {
    return "python3 '" + projectFile("tests/engines/engine.py") + "' '" + zruleBinary() + "' '" + rule + "' " + mode +
           ' ' + defect;
}

inline Run conformRename(const Workspace& workspace, const std::vector<std::string>& options) {
    std::vector<std::string> arguments{"conform",    renameRule(), "--op",     "Rename",
                                       "--language", "c",          "--format", "json"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return workspace.zrule(arguments);
}

} // namespace zrule::tests
