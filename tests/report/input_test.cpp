#include "tests/report/browser.hpp"

#include <doctest/doctest.h>

namespace zrule::tests {
namespace {

using Json = nlohmann::json;

// It would leave an attribute, a title, a comment, preformatted text or a picture, if it could.
std::string markupFor(const std::string& place) {
    return "\"'--></title></pre></svg><script>document.title=1</script><img src=x onerror=f()>&amp;" + place;
}

// `inspect` has then found no element or attribute that is not zrule's own.
void checkStaysText(const Workspace& workspace, const std::vector<std::string>& parts) {
    const std::string text = inspect(workspace, "return page.body.textContent;", {.width = 400});
    for (const std::string& part : parts) {
        CHECK_MESSAGE(contains(text, part), part);
    }
}

TEST_CASE("markup in prose, comments, names and file names stays text") {
    const Workspace workspace;
    const std::string file = "<img src=x onerror=f()>\"&lt;.zr";
    workspace.write(file, "-- " + markupFor("prose") + "\n[X]\nschema `<i>S`\n  `<u>f`, `<u>f`' : X -+> X -- " +
                              markupFor("comment") +
                              "\n  `<s>x`? : X\nwhere\n  `<u>f`' = `<u>f` union {`<s>x`? |-> `<s>x`?}\nend\n");
    workspace.write("notes.md", "# " + markupFor("heading") + "\n\n[a](javascript:f()) " + markupFor("markdown") +
                                    "\n\n```z\n[Y]\n```\n");
    workspace.write("more.tex", markupFor("latex") + "\n\\begin{zed} [Z] % " + markupFor("percent") + "\n\\end{zed}\n");
    report(workspace, {file, "notes.md", "more.tex"}, 1);
    checkStaysText(workspace, {file + ":7: ", "`<i>S`", "<i>S/guard", markupFor("prose"), markupFor("comment"),
                               markupFor("heading"), markupFor("markdown"), "[a](javascript:f())", markupFor("latex"),
                               markupFor("percent")});
    const Json seen = inspect(workspace, R"(return {title: page.title, drawn: texts("svg text")};)");
    CHECK(seen["title"].get<std::string>().starts_with(file));
    CHECK(std::ranges::count(seen["drawn"], "`<u>f`") > 0);
}

TEST_CASE("markup in findings stays text, and unseen characters are shown") {
    const Workspace workspace;
    workspace.write("set.zr", "[X]\nschema Keep\n  s, s' : power X\nwhere\n  s' = s\nend\n");
    const Json state{{"s", {"<img src=x>", "</svg>" + std::string(60, 'w')}}};
    const Json reason{
        {"file", markupFor("file")}, {"line", 1}, {"text", markupFor("why")}, {"notes", {markupFor("note")}}};
    const Json call{{"kind", markupFor("kind")},
                    {"op", "Keep"},
                    {"message", markupFor("message")},
                    {"case", {{"state", state}, {"expected", {{"state", state}, {"outputs", Json::object()}}}}},
                    {"actual", {{"state", {{"s", {"<b>"}}}}, {"outputs", Json::object()}}},
                    {"why", {reason}},
                    {"from", markupFor("from")},
                    {"stderr", std::string("\x1b[31m\0 \u202Eup", 12)}};
    const Json edit{{"kind", "broken"},
                    {"op", markupFor("op")},
                    {"cause", markupFor("cause")},
                    {"case", {{"files", {markupFor("path")}}, {"inputs", {{"new", markupFor("input")}}}}},
                    {"actual", {{markupFor("label"), markupFor("fact")}}},
                    {"before", markupFor("before")},
                    {"after", markupFor("after")}};
    workspace.write("<b>\xff.json", Json{{"passed", 0}, {"failed", 2}, {"findings", {call, edit}}}.dump());
    report(workspace, {"set.zr", "--conformance", "<b>\xff.json"}, 1);
    std::vector<std::string> parts{"<b>ÿ.json", "\"<img src=x>\"", "+s ∋ \"<b>\"", "␛[31m␀ [U+202E]up"};
    for (const char* place : {"file", "why", "note", "kind", "message", "from", "op", "cause", "path", "input", "label",
                              "fact", "before", "after"}) {
        parts.push_back(markupFor(place));
    }
    checkStaysText(workspace, parts);
}

TEST_CASE("a tangled state is laid out without overlaps, and a large one is left to the table") {
    const Workspace workspace;
    workspace.write("net.zr", "[X]\nschema Keep\n  r, r' : X <-> X\nwhere\n  r' = r\nend\n");
    Json findings;
    for (const int size : {3, 7, 12, 40}) {
        Json pairs;
        for (int i = 0; i < size; ++i) {
            for (const int other : {(i + 1) % size, i * i % size, (5 * i + 3) % size}) {
                pairs.push_back(Json::array({"n" + std::to_string(i), "n" + std::to_string(other)}));
            }
        }
        findings.push_back({{"kind", "hang"}, {"op", "Keep"}, {"case", {{"state", {{"r", pairs}}}}}});
    }
    workspace.write("run.json", Json{{"passed", 0}, {"failed", 4}, {"findings", findings}}.dump());
    report(workspace, {"net.zr", "--no-prove", "--tests", "none", "--conformance", "run.json"}, 1);
    const Json seen = inspect(workspace, R"(return {nodes: all("svg").map(each => all(".node", each).length),
                                                    notes: texts("figure .note")};)");
    CHECK(seen["nodes"] == Json{3, 7, 12});
    CHECK(seen["notes"] == Json{"Too large to draw: 40 nodes. The table has the values."});
}

TEST_CASE("a run of conform that tested nothing or broke off is no pass") {
    const Workspace workspace;
    workspace.write("a.zr", "[X]\n");
    const auto summaryOf = [&](const std::string& run, int exitCode) {
        workspace.write("run.json", run);
        return report(workspace, {"a.zr", "--conformance", "run.json", "--format", "json"}, exitCode)
            .json()["summary"]["conformance"];
    };
    CHECK(summaryOf(R"({"passed": 9, "failed": 0, "findings": []})", 0) == "9 calls passed, 0 failed");
    CHECK(summaryOf(R"({"passed": 0, "failed": 0, "findings": []})", 3) ==
          "0 calls passed, 0 failed, 1 run incomplete");
    CHECK(summaryOf(
              R"({"passed": 9, "failed": 0, "findings": [], "diagnostics": [{"severity": "error", "message": "m"}]})",
              3) == "9 calls passed, 0 failed, 1 run incomplete");
    CHECK(summaryOf(R"({"passed": 9, "failed": 0, "findings": [], "operations": [{"op": "A", "stopped": "Ctrl-C"}]})",
                    3) == "9 calls passed, 0 failed, 1 run incomplete");
}

TEST_CASE("bad input writes no page") {
    const Workspace workspace;
    workspace.write("a.zr", "[X]\n");
    workspace.write("ill.zr", "n == 1 + {}\n");
    workspace.write("text.json", "passed");
    workspace.write("other.json", R"({"state": {}})");
    workspace.write("odd.json", R"({"passed": 1, "failed": 1, "findings": [7]})");
    CHECK(contains(report(workspace, {"ill.zr"}, 1).err, "[type-mismatch]"));
    workspace.write("twice.zr", "[A]\nA ::= a\n");
    CHECK(contains(report(workspace, {"twice.zr", "--werror"}, 1).err, "[given-then-free]"));
    CHECK(contains(report(workspace, {"a.zr", "--op", "Nope"}, 2).err, "[unknown-operation]"));
    CHECK(contains(report(workspace, {"a.zr", "--conformance", "none.json"}, 2).err, "[unreadable-file]"));
    CHECK(contains(report(workspace, {"a.zr", "--conformance", "."}, 2).err, "replay it with"));
    CHECK(contains(report(workspace, {"a.zr", "--conformance", "text.json"}, 2).err, "[not-json]"));
    CHECK(contains(report(workspace, {"a.zr", "--conformance", "other.json"}, 2).err, "[bad-findings]"));
    CHECK(contains(report(workspace, {"a.zr", "--conformance", "odd.json"}, 2).err, "[bad-findings]"));
    CHECK(!std::filesystem::exists(workspace.path() / "page.html"));
    CHECK(workspace.zrule({"report", "a.zr"}).exitCode == 2);
    CHECK(workspace.zrule({"report", "a.zr", "-o", "no/page.html"}).exitCode == 2);
    CHECK(workspace.zrule({"report", "a.zr", "-o", "./a.zr"}).exitCode == 2);
    CHECK(workspace.read("a.zr") == "[X]\n");
}

} // namespace
} // namespace zrule::tests
