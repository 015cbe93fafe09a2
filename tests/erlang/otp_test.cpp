#include "languages/program/state_text.hpp"
#include "tests/erlang/fixture.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

using namespace zrule;
using tests::ErlangSources;
using tests::projectFile;

namespace {

// The pairs of the walker's answers are an input, so that the animator compares them with `Binds`.
constexpr std::string_view agreement = R"(section agreement parents erlang
schema Agrees
  Xi ErlangProgram
  answer? : NODE -+> NODE
where
  answer? = {u, d : dom kind | Binds}
end
)";

} // namespace

TEST_CASE("snapshots of stdlib agree with OTP's own analyses") {
    const tests::Workspace workspace;
    const tests::Run run =
        workspace.execute({"env", "PYTHONPATH=" + projectFile("."), "python3", "-B", "-m", "bench.erlang.crosscheck",
                           tests::zruleBinary(), "gen_server", "sets", "timer", "base64"});
    CAPTURE(run.out);
    CAPTURE(run.err);
    CHECK(run.exitCode == 0);
    CHECK(run.out.starts_with("4 modules: "));
}

TEST_CASE("a snapshot meets the invariant, and Binds gives the walker's answers") {
    const tests::Workspace workspace;
    languages::SourceFiles files = tests::erlang().generate({.size = 40, .rarePercent = 60});
    files.push_back({"pool.erl", workspace.read(tests::stdlibFile("pool.erl"))});
    const ErlangSources sources(files);
    REQUIRE(sources.diagnostics.empty());
    nlohmann::json snapshot{{"state", nlohmann::json::parse(stateText(sources.program))}};
    nlohmann::json& answer = snapshot["inputs"]["answer"];
    for (languages::NodeId id = 0; id < sources.program.nodes.size(); ++id) {
        if (const auto declaration = sources.program.nodes[id].declaration) {
            answer[languages::nameOfNode(id)] = languages::nameOfNode(*declaration);
        }
    }
    workspace.write("agreement.zr", agreement);
    const auto run = [&] {
        workspace.write("state.json", snapshot.dump());
        return workspace.zrule({"run", "agreement.zr", "-I", projectFile("specs/erlang"), "--op", "Agrees", "--state",
                                "state.json", "--timeout", "200"});
    };
    const tests::Run whole = run();
    CAPTURE(whole.err);
    CHECK(whole.exitCode == 0);
    answer.erase(answer.begin());
    CHECK(run().exitCode == 1);
}
