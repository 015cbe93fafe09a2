#include "tests/support/manual.hpp"

#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>

#include <optional>
#include <regex>
#include <sstream>

namespace zrule::tests {
namespace {

int exitCodeOf(std::string_view command) {
    if (command.ends_with("# fails")) {
        return 1;
    }
    return command.ends_with("# undecided") ? 3 : 0;
}

} // namespace

int replayPage(const std::string& page) {
    const Workspace workspace;
    std::filesystem::create_directory_symlink(projectFile("specs"), workspace.path() / "specs");
    std::filesystem::create_directory(workspace.path() / "build");
    std::filesystem::create_symlink(zruleBinary(), workspace.path() / "build" / "zrule");
    std::istringstream lines(workspace.read(projectFile(page)));
    std::optional<std::string> unread;
    const std::filesystem::path build = std::filesystem::path(zruleBinary()).parent_path();
    std::string preamble = "PATH=$0:$PATH; ";
    int commands = 0;
    for (std::string line; std::getline(lines, line);) {
        INFO(line);
        if (line.starts_with("$ ")) {
            const std::string command =
                std::regex_replace(line.substr(2), std::regex("/usr/share/zrule"), "\"$$0\"/share/zrule");
            const Run run = workspace.execute({"bash", "-o", "pipefail", "-c", preamble + command, build.string()});
            preamble += command.starts_with("cd ") ? command + "; " : "";
            REQUIRE_MESSAGE(run.exitCode == exitCodeOf(line), run.out, run.err);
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
    return commands;
}

} // namespace zrule::tests
