#pragma once

#include "tests/support/command_line.hpp"

#include <nlohmann/json.hpp>

namespace zrule::tests {

struct Screen {
    int width = 1400;
    bool isDark = false;
};

// Has headless Chromium load the workspace's page.html, and gives what the body of a JavaScript function returns. That
// sees the page as `page` and its window as `view`, and may use `all(selector, root)` and `texts(selector, root)`.
// Also checks what must hold of every report: see `soundness` in browser.cpp.
nlohmann::json inspect(const Workspace& workspace, const std::string& script, Screen screen = {});

// Runs `zrule report` for page.html, and requires the exit code.
Run report(const Workspace& workspace, std::vector<std::string> arguments, int exitCode);

} // namespace zrule::tests
