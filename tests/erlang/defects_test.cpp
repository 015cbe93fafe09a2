#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

using namespace zrule;
using tests::contains;
using tests::projectFile;

namespace {

// One of the defects that Deckers found in RefactorErl, with a module that shows it.
struct Defect {
    std::string fault;
    std::string rule;
    std::string operation;
    std::string module;
};

tests::Run conform(const tests::Workspace& workspace, const Defect& defect, const std::string& fault) {
    const std::string rule = projectFile("specs/erlang/" + defect.rule);
    const std::string engine = "python3 '" + projectFile("tests/erlang/faulty_engine.py") + "' '" +
                               tests::zruleBinary() + "' '" + rule + "' " + fault;
    return workspace.zrule({"conform", rule, "--op", defect.operation, "--language", "erlang", "--impl", engine,
                            "--sources", "src", "--run-sources", "--cases", "6", "--timeout", "120", "--format",
                            "json"});
}

// The only finding in the faulty engine, where the faultless one has none.
nlohmann::json findingOf(const Defect& defect) {
    const tests::Workspace workspace;
    workspace.write("src/m.erl", "-module(m).\n" + defect.module);

    const tests::Run faultless = conform(workspace, defect, "none");
    CAPTURE(faultless.out);
    CHECK(faultless.exitCode == 0);
    CHECK(faultless.json().at("findings").empty());
    CHECK(faultless.json().at("passed") > 0);

    const tests::Run faulty = conform(workspace, defect, defect.fault);
    CAPTURE(faulty.out);
    CHECK(faulty.exitCode == 1);
    REQUIRE(faulty.json().at("findings").size() == 1);
    return faulty.json().at("findings").front();
}

// As much of Wrangler as the adapter needs, with this for the body of its rename.
void installWrangler(const tests::Workspace& workspace, const std::string& body) {
    workspace.write("wrangler/wrangler.app", "{application, wrangler, [{modules, [wrangler_misc]}]}.\n");
    workspace.write("api_wrangler.erl", "-module(api_wrangler).\n");
    workspace.write("wrangler_refacs.erl",
                    "-module(wrangler_refacs).\n-export([rename_var/7]).\nrename_var(_, _, _, _, _, _, _) -> " + body +
                        ".\n");
    REQUIRE(workspace.execute({"erlc", "-o", "wrangler", "api_wrangler.erl", "wrangler_refacs.erl"}).exitCode == 0);
}

tests::Run conformWrangler(const tests::Workspace& workspace) {
    workspace.write("m.erl", "-module(m).\nf(A) -> A.\n");
    const std::string adapter =
        "env -u ERL_LIBS '" + projectFile("languages/erlang/scripts/zrule-erlang") + "' wrangler wrangler";
    return workspace.zrule({"conform", projectFile("specs/erlang/rename_variable.zr"), "--op", "RenameVariable",
                            "--language", "erlang", "--impl", adapter, "--sources", "m.erl", "--cases", "2", "--format",
                            "json"});
}

} // namespace

TEST_CASE("conform catches a rename that overlooks a record's default") {
    const nlohmann::json finding =
        findingOf({"record-default", "rename_function.zr", "RenameFunction", R"(-record(order, {size = usual()}).
usual() -> 12.
)"});
    CHECK(finding.at("kind") == "broken");
    CHECK(finding.at("cause") == "missed occurrence (call)");
    CHECK(contains(finding.at("after").dump(), "size = usual()"));
}

TEST_CASE("conform catches a rename that overlooks a call through a tuple") {
    const nlohmann::json finding =
        findingOf({"dynamic-call", "rename_function.zr", "RenameFunction", R"(-export([count/1]).
count(0) -> done;
count(N) ->
    {m, count}(N - 1).
)"});
    CHECK(finding.at("kind") == "rebinding");
    CHECK(finding.at("cause") == "missed occurrence (call)");
    CHECK(contains(finding.at("after").dump(), "{m, count}"));
}

TEST_CASE("conform catches a rename that the opposite rename does not undo") {
    const nlohmann::json finding =
        findingOf({"there-and-back", "rename_function.zr", "RenameFunction", R"(-export([first/0]).
first() -> second(3).
second(N) -> N + 1.
)"});
    CHECK(finding.at("kind") == "not-restored");
    CHECK(finding.at("cause") == "there and back");
}

TEST_CASE("conform catches an elimination that duplicates an effect") {
    const nlohmann::json finding =
        findingOf({"duplicated-effect", "eliminate_variable.zr", "EliminateVariable", R"(-export([main/0]).
main() ->
    Token = make_ref(),
    Sum = 1 + 2,
    {Token == Token, Sum * 3}.
)"});
    CHECK(finding.at("kind") == "behaviour");
    CHECK(contains(finding.at("cause").dump(), "effect"));
    CHECK(contains(finding.at("after").dump(), "(make_ref()) == (make_ref())"));
}

TEST_CASE("needless quotes around the new name are no defect") {
    const tests::Workspace workspace;
    workspace.write("src/m.erl", "-module(m).\n-export(['First'/0]).\n'First'() -> 1.\n");
    const tests::Run run =
        conform(workspace, {.rule = "rename_function.zr", .operation = "RenameFunction"}, "needless-quotes");
    CAPTURE(run.out);
    CHECK(run.exitCode == 0);
    CHECK(run.json().at("rulings").at("accepted") > 0);
}

TEST_CASE("an exception in Wrangler is a crash, and not a refusal") {
    const tests::Workspace workspace;
    installWrangler(workspace, "error(oops)");
    const tests::Run run = conformWrangler(workspace);
    CAPTURE(run.out);
    CHECK(run.json().at("passed") == 0);
    CHECK(run.json().at("findings").at(0).at("kind") == "crash");
}

TEST_CASE("a Wrangler that is missing or broken is the call's fault") {
    const tests::Workspace workspace;
    const auto checkNotInstalled = [&](std::string_view reason) {
        const tests::Run run = conformWrangler(workspace);
        CAPTURE(run.out);
        CHECK(run.exitCode == 2);
        CHECK(run.json().at("diagnostics").at(0).at("code") == "cannot-start");
        CHECK(contains(run.out, reason));
        CHECK(contains(run.out, "RefactoringTools/wrangler"));
    };
    checkNotInstalled("not found");
    installWrangler(workspace, "wrangler_misc:go()");
    checkNotInstalled("wrangler_misc does not load");
    installWrangler(workspace, R"({error, "failed\n{undef,[{wrangler_misc,go,[],[]}]}"})");
    checkNotInstalled("wrangler_misc does not load");
    workspace.write("wrangler/api_wrangler.beam", "truncated");
    checkNotInstalled("api_wrangler does not load");
}
