#include "tests/release/replay.hpp"

#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>

#include <regex>
#include <sstream>

namespace zrule::tests {
namespace {

struct ShownCommand {
    std::string text;
    bool isTranscript = false;
    std::vector<std::string> output;
};

bool goesOn(const std::string& command) {
    return command.ends_with('\\') || (contains(command, "<<END") && !command.ends_with("\nEND"));
}

std::vector<ShownCommand> commandsIn(const std::string& page) {
    std::vector<ShownCommand> commands;
    std::string fence;
    std::istringstream lines(page);
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("```")) {
            fence = fence.empty() ? line : "";
        } else if (fence == "```sh" && !commands.empty() && goesOn(commands.back().text)) {
            commands.back().text += "\n" + line;
        } else if (fence == "```sh" && !line.empty()) {
            commands.push_back({line});
        } else if (fence == "```console" && line.starts_with("$ ")) {
            commands.push_back({line.substr(2), true});
        } else if (fence == "```console" && line != "...") {
            REQUIRE_MESSAGE(!commands.empty(), "output comes before any command: ", line);
            commands.back().output.push_back(line);
        } else if (fence == "```") {
            const bool isCommand = line.starts_with("$ ") || line.starts_with("zrule ");
            CHECK_MESSAGE(!isCommand, "a block of commands needs its kind: ", line);
        }
    }
    return commands;
}

int exitCodeOf(std::string_view command) {
    if (contains(command, "# fails")) {
        return 1;
    }
    return contains(command, "# undecided") ? 3 : 0;
}

// Dots at either end of a line stand for the rest of it.
std::string textShownBy(std::string line) {
    constexpr std::string_view dots = "...";
    if (line.starts_with(dots)) {
        line.erase(0, dots.size());
    }
    return line.ends_with(dots) ? line.substr(0, line.size() - dots.size()) : line + "\n";
}

void expectInOrder(const std::vector<std::string>& lines, std::string output) {
    for (const std::string& line : lines) {
        const std::string text = textShownBy(line);
        const std::size_t at = output.find(text);
        REQUIRE_MESSAGE(at != std::string::npos, line, " is not in\n", output);
        output.erase(0, at + text.size());
    }
}

} // namespace

int replayPage(const std::string& page) {
    const Workspace workspace;
    // A copy, since some commands edit these files.
    std::filesystem::copy(projectFile("specs"), workspace.path() / "specs", std::filesystem::copy_options::recursive);
    std::filesystem::create_directory(workspace.path() / "build");
    std::filesystem::create_symlink(zruleBinary(), workspace.path() / "build" / "zrule");
    const std::filesystem::path build = std::filesystem::path(zruleBinary()).parent_path();

    std::string preamble = "PATH=$0:$PATH; ";
    const std::vector<ShownCommand> commands = commandsIn(workspace.read(page));
    for (const ShownCommand& shown : commands) {
        INFO(shown.text);
        const std::string command =
            std::regex_replace(shown.text, std::regex("/usr/share/zrule"), "\"$$0\"/share/zrule");
        const Run run = workspace.execute({"bash", "-o", "pipefail", "-c", preamble + command, build.string()});
        preamble += command.starts_with("cd ") ? command + "; " : "";
        REQUIRE_MESSAGE(run.exitCode == exitCodeOf(shown.text), run.out, run.err);
        CHECK_MESSAGE((!shown.isTranscript || run.err.empty()), run.err);
        expectInOrder(shown.output, run.out);
    }
    return static_cast<int>(commands.size());
}

} // namespace zrule::tests
