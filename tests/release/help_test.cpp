#include "cli/arguments.hpp"
#include "process/command_words.hpp"
#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>

using namespace zrule::tests;

TEST_CASE("each command has an example that it accepts, in its help and in the man page") {
    const Workspace workspace;
    workspace.write("zrule.1", workspace.zrule({"manual"}).out);
    const Run page = workspace.execute({"groff", "-man", "-ww", "-Tascii", "-rLL=400n", "-P-cbou", "zrule.1"});
    CHECK_MESSAGE(page.err.empty(), page.err);
    for (const auto& command : zrule::cli::allCommands()) {
        const zrule::cli::CommandDescription description = command->describe();
        INFO(description.example);
        CHECK(contains(workspace.zrule(zrule::process::splitCommand("help " + description.name)).out,
                       description.example));
        CHECK(contains(page.out, description.example));

        std::string call = description.example.substr(description.example.find("zrule " + description.name));
        call = description.example.starts_with("source") ? call.substr(0, call.find(')'))
                                                         : call.substr(0, call.find(" | "));
        const std::vector<std::string> words = zrule::process::splitCommand(call);
        const auto commands = zrule::cli::allCommands();
        CHECK_FALSE(zrule::cli::parseArguments({words.begin() + 1, words.end()}, commands).fault);
    }
}

TEST_CASE("bash completes commands, options and values, and leaves files to the shell") {
    const Workspace workspace;
    const auto offers = [&](const std::string& line) {
        return workspace
            .execute(
                {"bash", "-c",
                 R"(source <("$0" completion bash); COMP_LINE=$1 COMP_POINT=${#1}; _zrule "$0"; echo "${COMPREPLY[*]}")",
                 zruleBinary(), line})
            .out;
    };
    CHECK(offers("zrule pr") == "pre prove\n");
    CHECK(offers("zrule mach") == "machine\n");
    CHECK(offers("zrule machine m") == "minimise mark\n");
    CHECK(offers("zrule machine learn --alg") == "--algorithm\n");
    CHECK(offers("zrule fmt a.zr --to ") == "text unicode latex\n");
    CHECK(offers("zrule snapshot e") == "erlang\n");
    CHECK(offers("zrule check --lint ") == "\n");
    CHECK(offers("zrule run --state ") == "\n");
}
