#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>

#include <optional>
#include <sstream>

using namespace zrule::tests;

// In the page, a command starts with `$ `, and the lines after it must be in its output, in order.
TEST_CASE("the Employee example goes as the manual shows") {
    const Workspace workspace;
    std::filesystem::create_directory_symlink(projectFile("specs"), workspace.path() / "specs");
    std::filesystem::create_directory(workspace.path() / "build");
    std::filesystem::create_symlink(zruleBinary(), workspace.path() / "build" / "zrule");
    std::istringstream page(workspace.read(projectFile("docs/comparing-designs.md")));
    std::optional<std::string> unread;
    int commands = 0;
    for (std::string line; std::getline(page, line);) {
        INFO(line);
        if (line.starts_with("$ ")) {
            const Run run = workspace.execute({"bash", "-o", "pipefail", "-c", line.substr(2)});
            REQUIRE_MESSAGE(run.exitCode == 0, run.err);
            CHECK(run.err.empty());
            unread = run.out;
            ++commands;
        } else if (line.starts_with("```")) {
            unread.reset();
        } else if (unread && line != "...") {
            const std::size_t at = unread->find(line + "\n");
            REQUIRE_MESSAGE(at != std::string::npos, *unread);
            unread->erase(0, at + line.size() + 1);
        }
    }
    CHECK(commands == 7);
}
