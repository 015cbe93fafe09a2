#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>

using namespace zrule::tests;

namespace {

void runCases(const std::string& file, const std::string& summary) {
    const Workspace workspace;
    const std::string folder = std::filesystem::path(zruleBinary()).parent_path().string();
    const Run run =
        workspace.execute({"env", "PATH=" + folder + ":" + std::getenv("PATH"), "HOME=" + workspace.path().string(),
                           "ZRULE_PROJECT=" + projectFile("."), "ZRULE_CASES=" + projectFile("tests/lsp/" + file),
                           "ZRULE_SESSION=" + projectFile("tests/lsp/session.lua"), "nvim", "--headless", "-u", "NONE",
                           "-c", "lua dofile(os.getenv('ZRULE_SESSION'))", "-c", "cquit"});
    CHECK_MESSAGE(run.out == summary, run.err);
    CHECK(run.exitCode == 0);
}

} // namespace

TEST_CASE("Neovim checks, explains and completes a specification") {
    runCases("reading.lua", "11 passed\n");
}

TEST_CASE("Neovim renames without capture") {
    runCases("renaming.lua", "10 passed\n");
}
