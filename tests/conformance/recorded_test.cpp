#include "tests/conformance/library.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace zrule::tests {
namespace {

using Json = nlohmann::json;

// A loan from the empty library, in which the implementation has noted this many days for a period of 3.
Json loan(int days) {
    Json call = Json::parse(R"({"op": "Lend", "date": "today", "constants": {"limit": 2},
        "state": {"holder": {}, "days": {}, "members": [], "loans": 0}, "inputs": {"member": "ann", "period": 3},
        "actual": {"state": {"holder": {"t": "ann"}, "days": {}, "members": ["ann"], "loans": 1},
                   "outputs": {"ticket": "t", "result": "ok"}}})");
    call["actual"]["state"]["days"]["t"] = days;
    return call;
}

Run judge(const std::string& log) {
    return Workspace().zrule({"conform", librarySpecification(), "--trace", "-"}, log);
}

TEST_CASE("a log passes if every outcome is allowed, however it was saved") {
    const Run run = judge("\xEF\xBB\xBF" + loan(3).dump() + "\r\n\r\n" + loan(3).dump());
    CHECK(run.exitCode == 0);
    CHECK(run.out == "Lend: 2 calls passed\n");
}

TEST_CASE("a wrong outcome in a log is explained with its line") {
    const Run run = judge(loan(3).dump() + "\n" + loan(4).dump() + "\n" + loan(5).dump() + "\n");
    CHECK(run.exitCode == 1);
    CHECK(contains(run.out, "from <stdin>:2; 1 more call like it"));
    CHECK(contains(run.out, "days' = days (+)"));
}

TEST_CASE("a call in a log that is not valid is no pass") {
    Json call = loan(3);
    call["state"]["loans"] = 1;
    const Run run = judge(call.dump());
    CHECK(run.exitCode == 1);
    CHECK(contains(run.out, "the state breaks the invariant"));
}

TEST_CASE("a log that is at fault is told with its place") {
    Json call = loan(3);
    call.erase("actual");
    for (const std::string& line : {std::string("{oops"), std::string("[]"), call.dump()}) {
        const Run run = judge(loan(3).dump() + "\n" + line);
        CHECK(run.exitCode == 2);
        CHECK_MESSAGE(contains(run.err, "<stdin>:2"), run.err);
    }
    CHECK(judge("\n").exitCode == 2);
}

TEST_CASE("an outcome that cannot be judged is undecided") {
    const Workspace workspace;
    workspace.write("cubes.zr", "schema Cubes\n  x, x' : nat\nwhere\n"
                                "  exists a, b, c : nat @ x' = x + a * a * a - b * b * b - c * c * c\nend\n");
    const Run run = workspace.zrule({"conform", "cubes.zr", "--op", "Cubes", "--trace", "-", "--timeout", "0.3"},
                                    R"({"state": {"x": 0}, "actual": {"state": {"x": 4}}})");
    CHECK_MESSAGE(run.exitCode == 3, run.out, run.err);
}

TEST_CASE("a finding is saved, can be run, and is replayed first") {
    const Workspace workspace;
    const Run found = conform(workspace, "one-byte", {"--op", "Lend", "--findings", "found", "--format", "json"});
    const std::string file = found.json()["findings"][0]["file"];
    const std::string saved = workspace.read(file);
    CHECK(workspace.zrule({"run", librarySpecification(), "--op", "Lend", "--state", file}).exitCode == 0);

    const std::vector<std::string> replay{"--findings",  "found", "--cases",  "0",
                                          "--sequences", "0",     "--format", "json"};
    CHECK(conform(workspace, "one-byte", replay).json()["findings"][0]["from"] == file);
    const Run mended = conform(workspace, "", replay);
    CHECK(mended.exitCode == 0);
    CHECK(mended.json()["operations"][0]["stages"]["saved"] == 1);
    CHECK(workspace.read(file) == saved);
}

TEST_CASE("a regression run goes on past a specification that does not check, and writes JUnit XML") {
    const Workspace workspace;
    Json failing = loan(3);
    failing["inputs"]["period"] = 300;
    workspace.write("cases/small.json", loan(3).dump());
    workspace.write("cases/<long>&.json", failing.dump());
    workspace.write("draft.zr", "schema S\n  x : NOWHERE\nend\n");
    const Run run = workspace.zrule({"regress", "draft.zr", librarySpecification(), "--cases", "cases", "--impl",
                                     libraryWith("one-byte"), "--format", "junit"});
    CHECK(run.exitCode == 1);
    CHECK_MESSAGE(contains(run.out, R"(tests="3" failures="2")"), run.out);
    CHECK(contains(run.out, "cases/&lt;long&gt;&amp;.json"));
    CHECK(workspace.read("cases/<long>&.json") == failing.dump());

    const std::vector<std::string> mended{"regress", librarySpecification(), "--cases", "cases",
                                          "--impl",  libraryWith("")};
    CHECK(workspace.zrule(mended).exitCode == 0);
    failing["op"] = "Renew";
    workspace.write("cases/stale.json", failing.dump());
    const Run stale = workspace.zrule(mended);
    CHECK(stale.exitCode == 1);
    CHECK(contains(stale.err, "stale-case"));
}

} // namespace
} // namespace zrule::tests
