#include "tests/engines/fixture.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <map>

namespace zrule::tests {
namespace {

using Json = nlohmann::json;

constexpr const char* clangd = "clangd --background-index=false --enable-config=false";

Run conformOnWideText(const std::string& server) {
    const Workspace workspace;
    workspace.write("a b.c", "const char *s = \"é→😀😀\"; int a = 1; int main(void) { return a + s[0]; }\n");
    return conformRename(workspace, {"--lsp", server, "--sources", ".", "--cases", "8"});
}

TEST_CASE("positions are in UTF-16, and a server's own requests are answered") {
    for (const std::string& server : {engineWith("lsp", ""), std::string(clangd)}) {
        const Run run = conformOnWideText(server);
        INFO(run.out, run.err);
        CHECK(run.json()["rulings"]["accepted"] > 0);
        CHECK(run.json()["refused"] == 0);
        for (const Json& finding : run.json().value("findings", Json())) {
            CHECK(!finding["why"].empty());
        }
    }
    CHECK(conformOnWideText(engineWith("lsp", "")).exitCode == 0);
    CHECK(conformOnWideText(engineWith("lsp", "bytes")).json()["findings"][0]["kind"] == "broken");
}

TEST_CASE("a server that breaks the protocol is a finding") {
    CHECK(conformOnWideText(engineWith("lsp", "outside")).json()["findings"][0]["kind"] == "malformed");
    CHECK(conformOnWideText(engineWith("lsp", "crash")).json()["findings"][0]["kind"] == "crash");
    CHECK(conformOnWideText("yes").json()["findings"][0]["kind"] == "malformed");
}

TEST_CASE("only a rename goes to a language server") {
    const Run run = Workspace().zrule({"conform", projectFile("specs/c/reorder_arguments.zr"), "--op",
                                       "ReorderArguments", "--language", "c", "--lsp", clangd});
    CHECK(run.exitCode == 2);
    CHECK(contains(run.err, "[unfit-rule]"));
}

TEST_CASE("clangd's captures and missed occurrences are found, and gcc confirms each") {
    const Workspace workspace;
    const Run run = conformRename(workspace, {"--lsp", clangd});
    INFO(run.out, run.err);
    REQUIRE(run.exitCode == 1);
    CHECK(run.json()["stages"]["derived"] > 0);
    const auto outputOf = [&](const std::string& text) {
        workspace.write("finding.c", text);
        return workspace.execute({"gcc", "-w", "finding.c"}).exitCode == 0 ? workspace.execute({"./a.out"}).out
                                                                           : "rejected";
    };
    std::map<std::string, std::string> kinds;
    for (const Json& finding : run.json().value("findings", Json())) {
        kinds[finding["cause"]] = finding["kind"];
        if (finding["kind"] != "refused") {
            const std::string before = finding["before"];
            CHECK(outputOf(before) != "rejected");
            CHECK(outputOf(before) != outputOf(finding["after"]));
            CHECK(std::ranges::count(before, '\n') <= 20);
        }
    }
    CHECK(kinds["own use captured (variable)"] == "behaviour");
    CHECK(kinds["other use captured (variable)"] == "behaviour");
    CHECK(kinds["name clash (function)"] == "broken");
    CHECK(kinds["name clash (variable)"] == "broken");
    CHECK(kinds.contains("missed occurrence (in a macro)"));
    CHECK(kinds["missed occurrence (reference)"] == "broken");
}

} // namespace
} // namespace zrule::tests
