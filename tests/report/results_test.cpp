#include "tests/conformance/library.hpp"
#include "tests/engines/fixture.hpp"
#include "tests/report/browser.hpp"

#include <doctest/doctest.h>

namespace zrule::tests {
namespace {

using Json = nlohmann::json;

constexpr std::string_view ring = R"([NODE]
schema Ring
  next : NODE -+> NODE
end
schema Link
  Delta Ring
  from?, to? : NODE
where
  next' = next (+) {from? |-> to?}
end
schema Shrink
  Delta Ring
where
  next' subseteq next
end
schema Stuck
  Delta Ring
  from?, to? : NODE
where
  next' = next union {from? |-> to?}
end
theorem only_grows: forall Link @ next subseteq next'
)";

constexpr std::string_view cardHelpers = R"(
    const card = title => all(".card").find(each => each.firstChild.textContent.includes(title));
    const rows = root => all(".values tr", root).map(row => [...row.cells].map(cell => cell.textContent));
)";

TEST_CASE("each obligation has the verdict that prove gives it, from the same cache") {
    const Workspace workspace;
    workspace.write("ring.zr", ring);
    const Run run = report(workspace, {"ring.zr", "--tests", "none", "--cache", "kept"}, 1);
    const Run proof = workspace.zrule({"prove", "ring.zr", "--format", "json", "--cache", "kept", "--stats"});
    CHECK(contains(proof.err, "from the cache, 0 worked out"));
    const Json shown = inspect(workspace, R"(
        const verdict = root => texts(".badge", root)[0].match(/[a-z]+/)[0];
        return Object.fromEntries([
            ...all(".verdicts [data-kind]").map(cell =>
                [cell.parentNode.cells[0].textContent + "/" + cell.dataset.kind, verdict(cell)]),
            ...all(".others li").map(item => [item.lastChild.textContent.trim(), verdict(item)])]);)");
    Json expected;
    const Json obligations = proof.json()["obligations"];
    for (const Json& obligation : obligations) {
        expected[obligation["id"].get<std::string>()] = obligation["verdict"];
    }
    CHECK(shown == expected);
    CHECK(shown["Stuck/guard"] == "refuted");
    CHECK(contains(run.out, "2 fail the run"));

    const std::string first = workspace.read("page.html");
    report(workspace, {"ring.zr", "--tests", "none", "--cache", "kept"}, 1);
    CHECK(workspace.read("page.html") == first);
}

TEST_CASE("a counterexample is a graph and a table of before and after") {
    const Workspace workspace;
    workspace.write("ring.zr", ring);
    report(workspace, {"ring.zr", "--tests", "none"}, 1);
    const Json seen = inspect(workspace, std::string(cardHelpers) + R"(
        const theorem = card("only_grows/theorem"), guard = card("Stuck/guard"), free = card("Shrink/deterministic");
        const cited = page.getElementById(all("pre a", guard)[0].hash.slice(1));
        return {captions: texts("figcaption", theorem), gone: texts("text.gone", theorem), added: texts("text.new", theorem),
                tags: texts(".node text", theorem), changed: texts("mark", theorem), theorem: rows(theorem),
                guard: rows(guard), cited: texts(".heading", cited), free: rows(free), open: [guard.open, free.open]};)");
    CHECK(seen["captions"] == Json{"Before", "After"});
    CHECK(seen["gone"] == Json{"− next"});
    CHECK(seen["added"] == Json{"+ next"});
    CHECK(std::ranges::count(seen["tags"], "from?") == 1);
    CHECK(seen["theorem"].front() == Json{"", "Before", "After"});
    CHECK(seen["theorem"].back()[0] == "next");
    CHECK(contains(seen["theorem"].back()[1].get<std::string>(), " ↦ NODE"));
    CHECK(seen["changed"] == Json::array({seen["theorem"].back()[2]}));
    CHECK(seen["guard"].back()[2] == "none in this branch");
    CHECK((seen["cited"] == Json{"Stuck"} || seen["cited"] == Json{"Ring"}));
    CHECK(seen["free"].front() == Json{"", "Before", "One outcome", "Another outcome"});
    CHECK(seen["free"].back()[2] != seen["free"].back()[3]);
    CHECK(seen["open"] == Json{true, false});
}

TEST_CASE("what is undecided never looks like a pass, even where it is allowed") {
    const Workspace workspace;
    workspace.write("open.zr", "[X]\ntheorem plain: 1 < 2\ntheorem small: forall s : finset X @ # s * # s < 100000\n");
    const Run run = report(workspace, {"open.zr", "--scope", "2", "--timeout", "3"}, 3);
    CHECK(contains(run.out, "1 fails the run"));
    report(workspace, {"open.zr", "--scope", "2", "--timeout", "3", "--allow", "small/theorem=unknown"}, 0);
    for (const bool isDark : {false, true}) {
        const Json seen = inspect(workspace, R"(
            const look = badge => [[...badge.textContent][0], view.getComputedStyle(badge).borderStyle];
            const light = colour => colour.match(/\d+/g).slice(0, 3).reduce((sum, part) => sum + part / 765, 0);
            const body = view.getComputedStyle(page.body);
            return {open: all(".badge").filter(each => /bounded|unknown/.test(each.textContent)).map(look),
                    proved: look(all(".holds")[0]), paper: light(body.backgroundColor), ink: light(body.color)};)",
                                  {.isDark = isDark});
        // At the head of the page, in the list, on the card and under the theorem.
        CHECK(seen["open"] == Json(4, Json::array({"?", "dashed"})));
        CHECK(seen["proved"] == Json::array({"✓", "solid"}));
        CHECK(seen[isDark ? "paper" : "ink"] < 0.2);
        CHECK(seen[isDark ? "ink" : "paper"] > 0.8);
    }
}

TEST_CASE("a proof that is vacuous has the prover's warning beside it") {
    const Workspace workspace;
    workspace.write("void.zr", "theorem empty: forall n : nat | n < 0 @ n = 7\n");
    const Run run = report(workspace, {"void.zr"}, 0);
    CHECK(contains(run.out, "2 proved; 1 warning\n"));
    const Json seen = inspect(workspace, std::string(cardHelpers) + R"(
        const remark = all("#Specification a").find(each => each.textContent.includes("vacuous-proof"));
        const warning = page.getElementById(remark.hash.slice(1)).parentNode;
        return {head: texts("header .badge")[0], open: warning.open, cited: texts("pre a", warning)};)");
    CHECK(seen["head"] == "! 2 proved; 1 warning");
    CHECK(seen["open"] == true);
    CHECK(seen["cited"] == Json::array({"void.zr:1"}));

    report(workspace, {"void.zr", "--werror"}, 1);
    CHECK_FALSE(contains(report(workspace, {"void.zr", "--no-warnings"}, 0).out, "warning"));
    CHECK_FALSE(contains(report(workspace, {"void.zr", "--werror", "--suppress", "vacuous-proof"}, 0).out, "warning"));
}

TEST_CASE("the test tree has the classes of zrule tests, nested, and each leads to its case") {
    const Workspace workspace;
    const std::vector<std::string> subject{librarySpecification(), "--op", "Lend", "--tactic", "boundaries"};
    std::vector<std::string> arguments = subject;
    arguments.insert(arguments.end(), {"--no-prove", "--tests", "full"});
    report(workspace, arguments, 0);
    const Json shown = inspect(workspace, R"(
        const items = all(".tree li");
        return items.map(item => {
            const link = item.querySelector(":scope > a, :scope > details > summary > a");
            const card = link && page.getElementById(link.hash.slice(1)).parentNode;
            return {parent: items.indexOf(item.parentNode.closest("li")),
                    case: card && card.firstChild.textContent.split(": ")[1], table: card && all(".values", card).length};
        });)",
                               {.width = 360});
    arguments = subject;
    arguments.insert(arguments.begin(), {"tests", "--format", "json"});
    const Json classes = workspace.zrule(arguments).json()["classes"];
    REQUIRE(shown.size() == classes.size());
    CHECK(classes.size() > 6);
    for (std::size_t i = 1; i < classes.size(); ++i) {
        CHECK(classes[shown[i]["parent"].get<std::size_t>()]["id"] == classes[i]["parent"]);
        CHECK(shown[i]["case"] == classes[i].value("case_id", Json()));
        CHECK((shown[i]["table"] == 1) == (classes[i]["status"] == "case"));
    }
}

TEST_CASE("a wrong outcome is a diff against the expected one") {
    const Workspace workspace;
    workspace.write("run.json", conform(workspace, "one-byte", {"--op", "Lend", "--format", "json"}).out);
    workspace.write("crash.json",
                    conform(workspace, "crash", {"--op", "Lend", "--cases", "40", "--format", "json"}).out);
    report(workspace,
           {librarySpecification(), "--no-prove", "--tests", "none", "--conformance", "run.json", "--conformance",
            "crash.json"},
           1);
    const Json seen = inspect(workspace, std::string(cardHelpers) + R"(
        return {lost: texts("del").join(""), gained: texts("ins").join(""), headings: rows(card("mismatch"))[0],
                cited: texts("pre a", card("mismatch")).length, crash: card("crash").textContent};)");
    CHECK(contains(seen["lost"].get<std::string>(), "-days ∋ "));
    CHECK(contains(seen["lost"].get<std::string>(), " ↦ 256\n"));
    CHECK(contains(seen["gained"].get<std::string>(), " ↦ 0\n"));
    CHECK(seen["headings"].back() == "Actual");
    CHECK(seen["cited"] > 0);
    CHECK(contains(seen["crash"].get<std::string>(), "out of shelves"));

    workspace.write("ring.zr", ring);
    report(workspace, {"ring.zr", "--no-prove", "--tests", "none", "--conformance", "run.json"}, 1);
    CHECK(contains(workspace.read("page.html"), "does not fit the specification, so it is shown as JSON"));
}

TEST_CASE("a harmful edit is a diff of the program") {
    const Workspace workspace;
    const Run run =
        conformRename(workspace, {"--no-derived", "--cases", "10", "--impl", engineWith("adapter", "textual")});
    workspace.write("run.json", run.out);
    report(workspace, {renameRule(), "--no-prove", "--tests", "none", "--conformance", "run.json"}, 1);
    const Json seen = inspect(workspace, R"(
        const side = mark => texts(`pre > span:not(.note), pre > ${mark}`, all(".diff")[0]).map(line => line.slice(1));
        return {before: side("del").join(""), after: side("ins").join(""), cards: all(".card").length};)");
    const Json findings = run.json()["findings"];
    CHECK(seen["cards"] == findings.size() + run.json()["undecided"].size());
    CHECK(seen["before"] == findings[0]["before"]);
    CHECK(seen["after"] == findings[0]["after"]);
}

TEST_CASE("the published rules make a sound page on a phone") {
    const Workspace workspace;
    report(workspace, {projectFile("specs/published.tex"), "--op", "RenameVar"}, 1);
    const Json seen =
        inspect(workspace, R"(return {graphs: all("svg").length, labels: texts(".label text")};)", {.width = 360});
    CHECK(seen["graphs"] > 3);
    CHECK(std::ranges::count(seen["labels"], "scopes[1]") > 0);
}

} // namespace
} // namespace zrule::tests
