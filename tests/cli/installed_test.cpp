#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>

namespace zrule::tests {
namespace {

namespace fs = std::filesystem;

TEST_CASE("an installed copy finds its catalogue and its Erlang, also through a link") {
    const Workspace workspace;
    const fs::path prefix = workspace.path() / "the prefix";
    REQUIRE(
        workspace.execute({"cmake", "--install", fs::path(zruleBinary()).parent_path(), "--prefix", prefix}).exitCode ==
        0);
    const std::string zrule = workspace.path() / "zrule";
    const std::string adapter = workspace.path() / "adapter";
    fs::create_symlink(prefix / "bin/zrule", zrule);
    fs::create_symlink("the prefix/share/zrule/erlang/zrule-erlang", adapter);

    workspace.write("mine.zr", "section mine parents rename_variable\n");
    workspace.write("m.erl", "-module(m).\nf(A) -> A.\n");
    const Run renamed = workspace.execute({zrule, "run", "mine.zr", "--op", "RenameVariable", "--language", "erlang",
                                           "--sources", "m.erl", "--in", "node=m.erl:2:3", "--in", "new=B"});
    INFO(renamed.err);
    CHECK(contains(renamed.out, "+f(B) -> B."));

    const Run missed = workspace.execute({zrule, "prove", "specs/c/rename.zr"});
    CHECK(missed.exitCode == 2);
    CHECK(contains(missed.err, "the prefix/share/zrule/specs/c/rename.zr"));

    CHECK(contains(workspace.execute({"env", "-u", "ERL_LIBS", adapter, "wrangler"}).err, "cannot start Wrangler"));
}

} // namespace
} // namespace zrule::tests
