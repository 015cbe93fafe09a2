#include "tests/conformance/library.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace zrule::tests {
namespace {

using Json = nlohmann::json;

Json onlyFinding(const std::string& defect, std::vector<std::string> options) {
    options.insert(options.end(), {"--format", "json"});
    const Run run = conform(Workspace(), defect, options);
    INFO(run.out, run.err);
    REQUIRE(run.exitCode == 1);
    REQUIRE(run.json()["findings"].size() == 1);
    return run.json()["findings"][0];
}

TEST_CASE("a right implementation passes with choices of its own, on calls that grow and reach every branch") {
    const Run run = conform(Workspace(), "", {"--format", "json"});
    INFO(run.out, run.err);
    REQUIRE(run.exitCode == 0);
    const Json operations = run.json()["operations"];
    REQUIRE(operations.size() == 2);
    for (const Json& operation : operations) {
        CHECK(operation["stages"]["random"] == 500);
        CHECK(operation["largest"] > 200);
        CHECK(operation["there_and_back"] > 0);
        CHECK(operation["classes"][0]["covered"] == true);
        for (const Json& branch : operation["branches"]) {
            CHECK(branch["calls"] > 20);
        }
    }
}

TEST_CASE("a defect is reported once, shrunk, with the conjunct that it breaks") {
    const Json finding = onlyFinding("one-byte", {"--op", "Lend"});
    CHECK(finding["kind"] == "mismatch");
    CHECK(finding["count"] > 1);
    CHECK(finding["case"]["inputs"]["period"] == 256);
    CHECK(finding["case"]["state"]["loans"] == 0);
    CHECK(finding["why"][0]["text"] == "days' = days (+) {ticket! |-> period?}");
}

TEST_CASE("a defect that needs a large state is found, and shrunk to its threshold") {
    CHECK(onlyFinding("small-table", {"--op", "Return"})["case"]["state"]["loans"] == 21);
}

TEST_CASE("a defect that needs an earlier request comes with that request") {
    CHECK(onlyFinding("remembers", {"--op", "Return"})["case"]["earlier"].size() == 1);
}

TEST_CASE("the text shows expected against actual, and the seed decides it") {
    const Workspace workspace;
    const Run run = conform(workspace, "reuses-a-ticket", {"--op", "Lend", "--seed", "7", "--cases", "60"});
    for (const char* part : {"expected, for example:", "actual:", "ticket! notin dom holder", "seed 7"}) {
        CHECK_MESSAGE(contains(run.out, part), run.out);
    }
    CHECK(conform(workspace, "reuses-a-ticket", {"--op", "Lend", "--seed", "7", "--cases", "60", "-j", "1"}).out ==
          run.out);
}

TEST_CASE("a process that breaks down is a finding, which is shrunk on a restarted one") {
    for (const std::string defect : {"crash", "hang", "malformed", "flood", "stderr-flood"}) {
        CAPTURE(defect);
        const Json finding = onlyFinding(defect, {"--op", "Return", "--cases", "12", "--max-size", "30", "--sequences",
                                                  "0", "--reply-timeout", defect == "hang" ? "2" : "60"});
        CHECK(finding["kind"] == (defect == "stderr-flood" ? "flood" : defect));
        CHECK(finding["case"]["state"]["loans"] == 3);
        CHECK(contains(finding.value("stderr", ""), "out of shelves") == (defect == "crash"));
    }
}

TEST_CASE("no process is left behind when zrule is interrupted or killed") {
    for (const std::string signal : {"SIGINT", "SIGKILL"}) {
        const Workspace workspace;
        const Run run = workspace.execute({"env", "--default-signal=INT", "sh", "-c", R"(ZRULE_PID=$$ exec "$@")", "sh",
                                           zruleBinary(), "conform", librarySpecification(), "--op", "Return",
                                           "--tactic", "branches", "--impl", libraryWith(signal)});
        CHECK((signal == "SIGINT" ? run.exitCode == 3 : run.exitCode < 0));
        REQUIRE_FALSE(workspace.read("pids").empty());
        const std::string awaitEnds = "for p in $(cat pids); do while kill -0 $p; do sleep 0.05; done; done";
        CHECK(workspace.execute({"timeout", "60", "sh", "-c", awaitEnds}).exitCode == 0);
    }
}

TEST_CASE("a call that is at fault gives exit 2") {
    const Workspace workspace;
    const Run missing = workspace.zrule({"conform", librarySpecification(), "--impl", "./absent --flag"});
    CHECK(missing.exitCode == 2);
    CHECK(contains(missing.err, "cannot start `./absent`"));
    CHECK(workspace.zrule({"conform", librarySpecification(), "--impl", "cat 'open"}).exitCode == 2);
    CHECK(workspace.zrule({"conform", librarySpecification()}).exitCode == 2);
}

TEST_CASE("an operation without any call is no pass") {
    const Workspace workspace;
    workspace.write("never.zr", "schema Never\n  x, x' : nat\nwhere\n  x < 0\nend\n");
    const Run run = workspace.zrule({"conform", "never.zr", "--impl", "cat"});
    CHECK(run.exitCode == 3);
    CHECK(contains(run.err, "no-calls"));
}

} // namespace
} // namespace zrule::tests
