#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>

#include <regex>

using namespace zrule::tests;

TEST_CASE("the manual lists every code of every library") {
    const Workspace workspace;
    const std::string page = workspace.read(projectFile("docs/diagnostics.md"));
    const std::regex definition(R"re(constexpr (?:lang::)?Code \w+\{\s*"([^"]+)")re");
    int headers = 0;
    for (std::filesystem::recursive_directory_iterator entry(projectFile("")), end; entry != end; ++entry) {
        if (entry->path().filename() == "build" || entry->path().filename() == ".git") {
            entry.disable_recursion_pending();
        }
        if (entry->path().filename() != "codes.hpp") {
            continue;
        }
        ++headers;
        const std::string text = workspace.read(entry->path());
        std::sregex_iterator found(text.begin(), text.end(), definition);
        CHECK_MESSAGE(found != std::sregex_iterator(), entry->path());
        for (; found != std::sregex_iterator(); ++found) {
            CHECK_MESSAGE(contains(page, "\n| `" + found->str(1) + "` |"), found->str(1));
        }
    }
    CHECK(headers > 0);
}
