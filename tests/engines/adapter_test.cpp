#include "tests/engines/fixture.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace zrule::tests {
namespace {

using Json = nlohmann::json;

constexpr std::string_view twoNames = R"(int printf(const char *, ...);
int main(void) {
    int first = 1;
    printf("%d\n", 5);
    {
        int second = 2;
        printf("%d\n", first);
        printf("%d\n", second);
    }
}
)";

Run conformWith(const Workspace& workspace, const std::string& defect, std::vector<std::string> options) {
    options.insert(options.end(), {"--no-derived", "--impl", engineWith("adapter", defect)});
    return conformRename(workspace, options);
}

Json findingOf(const Run& run, std::string_view cause) {
    INFO(run.out, run.err);
    const Json findings = run.json()["findings"];
    const auto found = std::ranges::find_if(
        findings, [&](const Json& each) { return contains(each["cause"].get<std::string>(), cause); });
    REQUIRE(found != findings.end());
    return *found;
}

TEST_CASE("zrule's own renames and reorders have no finding") {
    const Workspace workspace;
    const Run renames = conformWith(workspace, "", {"--cases", "40", "--rare", "50"});
    INFO(renames.out, renames.err);
    CHECK(renames.exitCode == 0);
    CHECK(renames.json()["passed"] == 40);
    CHECK(renames.json()["rulings"]["accepted"] >= 10);
    CHECK(renames.json()["rulings"].size() >= 4);

    const std::string rule = projectFile("specs/c/reorder_arguments.zr");
    const Run reorders =
        workspace.zrule({"conform", rule, "--op", "ReorderArguments", "--language", "c", "--no-derived", "--cases",
                         "15", "--format", "json", "--impl", engineWith("adapter", "", rule)});
    INFO(reorders.out, reorders.err);
    CHECK(reorders.exitCode == 0);
    CHECK(reorders.json()["passed"] == 15);
    CHECK(reorders.json()["rulings"]["accepted"] >= 3);
}

TEST_CASE("a capture is named by the rule, shrunk, saved and replayed") {
    const Workspace workspace;
    workspace.write("main.c", twoNames);
    const Run run = conformWith(workspace, "textual",
                                {"--sources", "main.c", "--run-sources", "--cases", "20", "--findings", "found"});
    CHECK(run.exitCode == 1);
    const Json finding = findingOf(run, "own use captured");
    CHECK(finding["kind"] == "behaviour");
    CHECK(finding["actual"]["output_before"] == "1\n");
    CHECK(finding["actual"]["output_after"] == "2\n");
    CHECK(finding["why"][0]["file"] == renameRule());
    CHECK(contains(finding["why"][0]["text"].get<std::string>(), "CapturesOwnUse"));
    CHECK(finding["before"] == workspace.read(finding["file"].get<std::string>() + "/before/main.c"));
    CHECK(finding["after"] == workspace.read(finding["file"].get<std::string>() + "/after/main.c"));
    CHECK(workspace.read("main.c") == twoNames);

    const std::vector<std::string> replay{"--run-sources", "--cases", "0", "--findings", "found"};
    const Json again = findingOf(conformWith(workspace, "textual", replay), "own use captured");
    CHECK(again["stage"] == "saved");
    CHECK(again["file"] == finding["file"]);
    const Run mended = conformWith(workspace, "", {"--run-sources", "--cases", "4", "--findings", "found"});
    CHECK(mended.exitCode == 0);
    CHECK(mended.json()["stages"]["saved"] > 0);
}

TEST_CASE("a user's code runs only on request, and a capture shows without it") {
    const Workspace workspace;
    const std::string mark = workspace.path() / "ran";
    workspace.write("main.c", "int creat(const char *, int);\nint main(void) {\n    int a = creat(\"" + mark +
                                  "\", 0600);\n    { int b = 2; return a + b; }\n}\n");
    const Run run = conformWith(workspace, "textual", {"--sources", ".", "--cases", "20"});
    CHECK(findingOf(run, "own use captured")["kind"] == "rebinding");
    CHECK(!std::filesystem::exists(mark));
}

TEST_CASE("sources keep their folders and include paths in the copy") {
    const Workspace workspace;
    for (const char* folder : {"src", "include"}) {
        std::filesystem::create_directory(workspace.path() / folder);
    }
    workspace.write("include/shared.h", "extern int total;\n");
    workspace.write("src/a.c", "#include <shared.h>\nint total = 1;\n");
    workspace.write("src/b.c", "#include <shared.h>\nint main(void) { return total; }\n");
    const std::vector<std::string> options{"--sources", "src/a.c", "src/b.c", "-I", "include", "--cases", "6"};
    CHECK(conformWith(workspace, "", options).exitCode == 0);
    const Json finding = findingOf(conformWith(workspace, "textual", options), "missed occurrence");
    CHECK(finding["kind"] == "broken");
    CHECK(finding["files_before"].contains("include/shared.h"));
}

TEST_CASE("edits that change no behaviour are still held to the rule's text") {
    const Workspace workspace;
    workspace.write("main.c", "int f(int);\nint f(int a) { return a; }\nint main(void) { return f(0); }\n");
    const std::vector<std::string> options{"--sources", "main.c", "--cases", "20"};
    CHECK(findingOf(conformWith(workspace, "prototypes", options), "missed occurrence (function)")["kind"] ==
          "rebinding");
    CHECK(findingOf(conformWith(workspace, "comment", options), "other text changed")["kind"] == "wrong-edit");
    CHECK(findingOf(conformWith(workspace, "way-back", options), "there and back")["kind"] == "not-restored");
}

TEST_CASE("refusing a safe request is reported, and does not fail the run") {
    const Run run = conformWith(Workspace(), "wary", {"--cases", "20", "--size", "4"});
    CHECK(run.exitCode == 0);
    CHECK(findingOf(run, "too risky")["kind"] == "refused");
    CHECK(run.json()["refused"] > 0);
    CHECK(run.json()["carried_out"] > 0);
}

TEST_CASE("an engine that refuses everything has shown nothing") {
    const Run run = conformWith(Workspace(), "timid", {"--cases", "10", "--size", "4"});
    CHECK(run.exitCode == 3);
    CHECK(findingOf(run, "too risky")["kind"] == "refused");
    CHECK(run.json()["diagnostics"][0]["code"] == "no-edits");
}

TEST_CASE("an engine that breaks down is a finding, and one that cannot start is the call's fault") {
    const Workspace workspace;
    workspace.write("main.c", "int a;\n");
    const std::vector<std::string> options{"--sources", "main.c", "--cases", "3"};
    CHECK(
        contains(findingOf(conformWith(workspace, "crash", options), "status 1")["actual"]["stderr"].get<std::string>(),
                 "gives up"));
    CHECK(findingOf(conformWith(workspace, "garbage", options), "neither")["kind"] == "malformed");
    const Run hang = conformWith(workspace, "hang", {"--cases", "50", "--reply-timeout", "0.2"});
    CHECK(hang.exitCode == 1);
    CHECK(findingOf(hang, "no reply")["count"] == 2);
    CHECK(conformRename(workspace, {"--impl", "./absent"}).exitCode == 2);
    CHECK(conformRename(workspace, {}).exitCode == 2);
    const Run unfit = workspace.zrule(
        {"conform", projectFile("specs/rename.tex"), "--op", "RenameVar", "--language", "c", "--impl", "cat"});
    CHECK(unfit.exitCode == 2);
    CHECK(contains(unfit.err, "[unfit-rule]"));
}

} // namespace
} // namespace zrule::tests
