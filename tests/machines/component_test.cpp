#include "tests/machines/fixture.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

using namespace zrule::tests;

namespace {

Run learn(const VendingWorkspace& workspace, const std::string& fault, const std::vector<std::string>& more = {}) {
    std::vector<std::string> words{"learn", "--impl",    "python3 component.py " + fault, "--inputs", "inputs.txt",
                                   "--out", "learnt.dot"};
    words.insert(words.end(), more.begin(), more.end());
    return workspace.machine(words);
}

void checkLearnt(const VendingWorkspace& workspace) {
    CHECK(workspace.machine({"diff", "learnt.dot", "vending.dot"}).exitCode == 0);
}

// The component sends zrule this signal in the middle of a query.
Run learnUntil(const VendingWorkspace& workspace, const std::string& signal, const std::string& options) {
    return workspace.execute({"env", "--default-signal=INT", "bash", "-c",
                              "echo $$ > zrule.pid; exec \"$0\" machine learn --impl 'python3 component.py " + signal +
                                  "' --inputs inputs.txt --out learnt.dot " + options,
                              zruleBinary()});
}

} // namespace

TEST_CASE("each algorithm learns the same file from a process") {
    const VendingWorkspace workspace;
    REQUIRE(learn(workspace, "").exitCode == 0);
    checkLearnt(workspace);
    const std::string first = workspace.read("learnt.dot");
    for (const char* algorithm : {"ttt", "lstar"}) {
        REQUIRE(learn(workspace, "clear", {"--algorithm", algorithm, "--reset", "clear", "--seed", "2"}).exitCode == 0);
        CHECK(workspace.read("learnt.dot") == first);
    }
}

TEST_CASE("a server is learnt over TCP, with a reset line or with a connection for each query") {
    for (const auto& [fault, option] : {std::pair{"none", ""}, std::pair{"no-reset", "--restart"}}) {
        const VendingWorkspace workspace;
        workspace.shell(std::string("coproc python3 component.py ") + fault +
                        " tcp; trap 'kill $COPROC_PID' EXIT; read port <&$COPROC\n" +
                        "$zrule machine learn --tcp 127.0.0.1:$port --inputs inputs.txt --out learnt.dot " + option);
        checkLearnt(workspace);
    }
}

TEST_CASE("a server that dies, is gone, or has no port is reported") {
    const VendingWorkspace workspace;
    const std::string said =
        workspace.shell("coproc python3 component.py dies tcp 2>/dev/null; server=$COPROC_PID; read port <&$COPROC\n"
                        "for address in 127.0.0.1:$port 127.0.0.1:$port 127.0.0.1; do\n"
                        "  $zrule machine learn --tcp $address --inputs inputs.txt 2>&1 || echo exit $?\n"
                        "  wait $server || true\ndone");
    INFO(said);
    CHECK(contains(said, "the component closed the connection on this word"));
    CHECK(contains(said, "Connection refused [cannot-start]\nexit 2"));
    CHECK(contains(said, "is not HOST:PORT"));
}

TEST_CASE("a component that hangs or dies is reported with the word") {
    const VendingWorkspace workspace;
    for (const auto& [fault, sign] :
         {std::pair{"hangs", "gave no answer within 2 s"}, std::pair{"dies", "the spiral is stuck"}}) {
        const Run run = learn(workspace, fault, {"--reply-timeout", "2"});
        INFO(run.err);
        CHECK(run.exitCode == 1);
        CHECK(contains(run.err, sign));
        CHECK(contains(run.err, "twix\n"));
        CHECK_FALSE(std::filesystem::exists(workspace.path() / "learnt.dot"));
    }
    CHECK(std::filesystem::exists(workspace.path() / "learnt.dot.2.queries"));
}

TEST_CASE("a leaky reset, an answer to the reset, and endless states are told apart") {
    const VendingWorkspace workspace;
    const Run leaky = learn(workspace, "leaky");
    CHECK(leaky.exitCode == 1);
    CHECK(contains(leaky.err, "answered one word in two ways"));
    const Run chatty = learn(workspace, "chatty");
    CHECK(chatty.exitCode == 1);
    CHECK_MESSAGE(contains(chatty.err, "a line too many"), chatty.err);
    const Run endless = learn(workspace, "counts", {"--max-states", "20"});
    CHECK(endless.exitCode == 3);
    CHECK(contains(endless.err, "more than 20 states"));
}

TEST_CASE("an interrupted run saves its queries, and the next one goes on from them") {
    const VendingWorkspace workspace;
    const Run stopped = learnUntil(workspace, "SIGINT", "");
    CHECK(stopped.exitCode == 3);
    REQUIRE_MESSAGE(contains(stopped.err, "--queries learnt.dot.queries"), stopped.err);
    const Run resumed = learn(workspace, "", {"--queries", "learnt.dot.queries", "--format", "json"});
    CHECK(resumed.json()["recalled_queries"] > 10);
    checkLearnt(workspace);
}

TEST_CASE("a run that is killed loses no query, and saved queries of another component are not believed") {
    const VendingWorkspace workspace;
    CHECK(learnUntil(workspace, "SIGKILL", "--queries saved").exitCode < 0);
    workspace.write("saved", workspace.read("saved") + R"({"inputs":["5ct","10)");
    CHECK(learn(workspace, "", {"--queries", "saved", "--format", "json"}).json()["recalled_queries"] > 10);
    checkLearnt(workspace);

    const std::string saved = workspace.read("saved");
    const Run changed = learn(workspace, "other", {"--queries", "saved"});
    CHECK(changed.exitCode == 1);
    CHECK(contains(changed.err, "saved queries no longer hold"));
    CHECK(workspace.read("saved") == saved);

    CHECK(learn(workspace, "", {"--queries", "inputs.txt"}).exitCode == 2);
    CHECK(workspace.read("inputs.txt") == workspace.read(projectFile("specs/vending/inputs.txt")));
}

TEST_CASE("progress shows on a terminal, and is wiped") {
    const VendingWorkspace workspace;
    const Run run = workspace.execute({"env", "TERM=xterm", "python3", "-c", "import pty, sys; pty.spawn(sys.argv[1:])",
                                       zruleBinary(), "machine", "learn", "--impl", "python3 component.py slow",
                                       "--inputs", "inputs.txt", "--out", "learnt.dot"});
    CHECK(contains(run.out, "\rlearning: round "));
    CHECK(contains(run.out, "\r\033[KLearnt a machine of 8 states"));
}

TEST_CASE("symbols that are syntax go through the protocol and come back") {
    const VendingWorkspace workspace;
    const zrule::machines::Mealy machine = awkwardMachine();
    workspace.write("awkward.gml", writeMachine(machine, zrule::machines::Format::Gml, "awkward"));
    std::string inputs;
    for (const std::string& input : machine.inputs.names()) {
        inputs += input + "\r\n";
    }
    workspace.write("inputs.txt", inputs);
    workspace.shell(
        R"($zrule machine learn --impl "$zrule machine serve awkward.gml" --inputs inputs.txt --extra-states 0 --queries saved > learnt.dot
                       $zrule machine mark awkward.gml saved)");
    CHECK(workspace.machine({"diff", "learnt.dot", "awkward.gml"}).exitCode == 0);
}

TEST_CASE("a call that cannot end well is refused before any query") {
    const VendingWorkspace workspace;
    CHECK(learn(workspace, "", {"--reset", "mars"}).exitCode == 2);
    CHECK(workspace.machine({"learn", "--model", "vending.dot", "--out", "nowhere/learnt.dot"}).exitCode == 2);
    CHECK(workspace.machine({"learn", "--model", "vending.dot", "--out", "learnt.txt"}).exitCode == 2);
    CHECK(workspace.machine({"learn", "--impl", "python3 component.py"}).exitCode == 2);
    CHECK(
        contains(workspace.machine({"learn", "--model", "vending.dot", "--inputs", "-"}, "mars\nmars\n").err, ":2:1"));
}
