#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>

#include <optional>
#include <sstream>

using namespace zrule::tests;

// In the page, a command starts with `$ `, and the lines after it must be in its output.
TEST_CASE("the worked example goes as the manual shows") {
    const Workspace workspace;
    std::filesystem::create_directory_symlink(projectFile("specs"), workspace.path() / "specs");
    std::filesystem::create_directory(workspace.path() / "build");
    std::filesystem::create_symlink(zruleBinary(), workspace.path() / "build" / "zrule");
    std::istringstream page(workspace.read(projectFile("docs/example.md")));
    std::optional<Run> last;
    int commands = 0;
    for (std::string line; std::getline(page, line);) {
        INFO(line);
        if (line.starts_with("$ ")) {
            last = workspace.execute({"sh", "-c", line.substr(2)});
            CHECK_MESSAGE(last->exitCode == (line.ends_with("# fails") ? 1 : 0), last->err);
            ++commands;
        } else if (line.starts_with("```")) {
            last.reset();
        } else if (last && line != "...") {
            CHECK_MESSAGE(contains(last->out, line), last->out);
        }
    }
    CHECK(commands > 5);
}
