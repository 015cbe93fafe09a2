#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace zrule::tests {

TEST_CASE("each rule of the catalogue has a scenario, and meets its expectations") {
    const Workspace workspace;
    std::size_t rules = 0;
    for (const char* language : {"specs/c", "specs/erlang"}) {
        for (const auto& entry : std::filesystem::directory_iterator(projectFile(language))) {
            if (entry.path().extension() != ".scenario") {
                continue;
            }
            const std::string rule = std::filesystem::path(entry.path()).replace_extension(".zr");
            const Run run =
                workspace.zrule({"repl", rule, "--script", entry.path(), "--limit", "1", "--format", "json"});
            INFO(rule, "\n", run.out);
            CHECK(run.exitCode == 0);
            CHECK(run.json().at("met") >= 3);
            ++rules;
        }
    }
    CHECK(rules == 10);
}

TEST_CASE("a rule of the user's own finds the catalogue's sections from any folder") {
    const Workspace workspace;
    workspace.write("mine.zr", "section mine parents renaming\n\nShadows == Clashes or CapturesOwnUse\n");
    const Run run = workspace.zrule({"check", "mine.zr"});
    CHECK(run.exitCode == 0);
    CHECK(run.err.empty());
}

} // namespace zrule::tests
