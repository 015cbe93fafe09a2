#include "tests/support/command_line.hpp"
#include "tests/support/verdicts.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

using namespace zrule::tests;

namespace {

constexpr const char* mistyped = "[BOOK]\nschema Shelf\n  books : power BOOK\nwhere\n  books = 12\nend\n";

constexpr const char* careless = R"([SPARE]
Tank == [level, size : nat]
schema Fill
  Delta Tank
  amount? : nat
  step : nat
where
  level' = level + step
end
)";

void expectParts(const std::string& text, std::initializer_list<const char*> parts) {
    for (const std::string part : parts) {
        CHECK_MESSAGE(contains(text, part), part, " is not in ", text);
    }
}

// "code@line" for each diagnostic of a run with --format json.
std::string summary(const Run& run) {
    std::string listed;
    const nlohmann::json document = run.json();
    for (const nlohmann::json& each : document.at("diagnostics")) {
        listed += (listed.empty() ? "" : " ") + each.at("code").get<std::string>() + "@" + each.at("line").dump();
    }
    return listed;
}

} // namespace

TEST_CASE("a well-typed specification is passed in silence") {
    const Run run = Workspace().zrule({"check", projectFile("specs/rename.tex")});
    CHECK(run.exitCode == 0);
    CHECK(run.out + run.err == "");
}

TEST_CASE("an error shows its place, its phrase and both types") {
    const Workspace workspace;
    workspace.write("a.zr", "[BOOK]\nschema Shelf\n  books : power BOOK\nwhere\n  1 + books = 2\nend\n");
    const Run run = workspace.zrule({"check", "a.zr"});
    CHECK(run.exitCode == 1);
    CHECK(run.out == "");
    expectParts(run.err, {"a.zr:5:7", "type-mismatch", "1 + books = 2", " ^~~~~", "found", "power BOOK", "wanted",
                          "a.zr:3:3: note"});
}

TEST_CASE("common slips get help") {
    const std::vector<std::pair<std::string, std::string>> slips{
        {R"([COLOUR] \also Some == \power COLOR)", "did you mean `COLOUR`?"},
        {R"(S == [x : \nat])", R"(\defs)"},
        {"max_size == 1", R"(\_)"},
        {"x_{1} == 1", "_1"},
        {R"(Some == \power A \also [A])", "used-before-definition"},
        {R"(r == \{1 \mapsto 2\} \also r \semi r = r)", R"(\comp)"},
    };
    for (const auto& slip : slips) {
        const Run run = Workspace().zrule({"check", "--dialect", "spivey"}, zed(slip.first));
        INFO(slip.first);
        CHECK(run.exitCode == 1);
        expectParts(run.err, {slip.second.c_str()});
    }
}

TEST_CASE("each format for machines gives the place and the code") {
    const Workspace workspace;
    workspace.write("my shelf.zr", mistyped);
    const auto check = [&](const char* format) {
        return workspace.zrule({"check", "--format", format, "my shelf.zr"});
    };
    CHECK(summary(check("json")) == "type-mismatch@5");
    expectParts(check("github").out, {"::error file=my shelf.zr,line=5,", "title=type-mismatch::"});
    expectParts(check("fuzz").err, {"\"my shelf.zr\", line 5: "});

    const nlohmann::json sarif = check("sarif").json();
    CHECK(sarif.at("version") == "2.1.0");
    const nlohmann::json& run = sarif.at("runs").at(0);
    CHECK(run.at("tool").at("driver").at("rules").at(0).at("id") == "type-mismatch");
    const nlohmann::json& place = run.at("results").at(0).at("locations").at(0).at("physicalLocation");
    CHECK(place.at("artifactLocation").at("uri") == "my%20shelf.zr");
    CHECK(place.at("region").at("startLine") == 5);
}

TEST_CASE("a fault of the call has exit code 2, in the format asked for") {
    const Run missing = Workspace().zrule({"check", "--format", "json", "absent.tex"});
    CHECK(missing.exitCode == 2);
    CHECK(summary(missing).starts_with("unreadable-file"));
    const Run misspelt = Workspace().zrule({"check", "--lnit"});
    CHECK(misspelt.exitCode == 2);
    expectParts(misspelt.err, {"did you mean `--lint`?"});
}

TEST_CASE("a link named fuzz checks Spivey's dialect, with fuzz's messages") {
    const Workspace workspace;
    std::filesystem::create_symlink(zruleBinary(), workspace.path() / "fuzz");
    workspace.write("sets.tex", zed("[A]"));
    workspace.write("iso.tex", "\n" + zed("S == [x : A]"));
    CHECK(workspace.execute({"./fuzz", "sets"}).exitCode == 0);
    const Run run = workspace.execute({"./fuzz", "sets.tex", "iso.tex"});
    CHECK(run.exitCode == 1);
    CHECK(run.err.starts_with("\"iso.tex\", line 2: "));
}

TEST_CASE("fuzz's flags choose what is printed") {
    const Workspace workspace;
    const std::string text = zed("[A]") + R"(\begin{axdef} s : \seq A \end{axdef})";
    expectParts(workspace.zrule({"check", "-t"}, text).out, {"Given A", "Var s: seq A"});
    expectParts(workspace.zrule({"check", "-at"}, text).out, {"Var s: P (ZZ x A)"});
    expectParts(workspace.zrule({"check", "-v"}, text).out, {"[A]", "s : seq A"});
    expectParts(workspace.zrule({"check", "-l"}, text).out, {"(GIVEN", "(AXDEF"});
}

TEST_CASE("fuzz's flags choose what is accepted") {
    const Workspace workspace;
    workspace.write("own.tex", zed("[OWN]"));
    const std::vector<std::pair<std::string, std::string>> needs{
        {"-d", zed(R"(B == \power A)") + zed("[A]")},
        {"-s", zed("x = y")},
        {"-q", R"(\begin{axdef} f : \nat \fun \nat \where f(n) = n \end{axdef})"},
        {"-pown.tex", zed(R"(B == \power OWN)")},
    };
    for (const auto& need : needs) {
        INFO(need.first);
        CHECK(workspace.zrule({"check", "-"}, need.second).exitCode == 1);
        CHECK(workspace.zrule({"check", need.first, "-"}, need.second).exitCode == 0);
    }
}

TEST_CASE("lints are asked for, and fail the run only with --werror") {
    const Workspace workspace;
    workspace.write("a.zr", careless);
    workspace.write("prose.tex", "Only prose.\n");
    CHECK(workspace.zrule({"check", "a.zr"}).err == "");
    const Run run = workspace.zrule({"check", "--lint", "--format", "json", "a.zr"});
    CHECK(run.exitCode == 0);
    CHECK(summary(run) == "unused-definition@1 unconstrained-state@3 unused-input@5 leaked-variable@6");
    CHECK(workspace.zrule({"check", "--lint", "--werror", "a.zr"}).exitCode == 1);
    CHECK(summary(workspace.zrule({"check", "--lint", "--format", "json", "prose.tex"})) == "no-z@1");
    CHECK(workspace.zrule({"check", "--lint", "--werror", projectFile("specs/rename.tex")}).exitCode == 0);
}

TEST_CASE("warnings can be suppressed, and errors cannot") {
    const Workspace workspace;
    workspace.write("a.zr",
                    "[A] -- zrule: ignore unused-definition\n[B]\n-- zrule: ignore no-z, unused-definition\n[C]\n");
    CHECK(summary(workspace.zrule({"check", "--lint", "--format", "json", "a.zr"})) == "unused-definition@2");
    CHECK(workspace.zrule({"check", "--lint", "--werror", "--suppress", "unused-definition", "a.zr"}).exitCode == 0);
    workspace.write("b.zr", "x = 1 -- zrule: ignore undeclared\n");
    CHECK(workspace.zrule({"check", "b.zr"}).exitCode == 1);
    CHECK(workspace.zrule({"check", "--suppress", "undeclared", "b.zr"}).exitCode == 2);
}

TEST_CASE("a project file gives the sources and options, also from a folder below it") {
    const Workspace workspace;
    workspace.write("specs/main.zr", "section main parents base\nSpare == power BASE\n");
    workspace.write("library/base.zr", "section base\n[BASE]\n");
    workspace.write("zrule.json", R"({"sources": ["specs/*.zr"], "include": ["library"], "check": {"lint": true}})");
    CHECK(summary(workspace.zrule({"check", "--format", "json"})) == "unused-definition@2");
    CHECK(summary(workspace.execute({"sh", "-c", R"(cd specs && "$0" check --format json)", zruleBinary()})) ==
          "unused-definition@2");
}

TEST_CASE("a faulty project file is refused, with the cause") {
    const std::vector<std::pair<std::string, std::string>> faults{
        {R"({"sources": )", "not JSON"},
        {R"({"source": ["a.zr"]})", "did you mean `sources`?"},
        {R"({"sources": ["*.tex"]})", "no file matches"},
        {R"({"sources": ["a.zr"], "sources": []})", "twice"},
        {R"({"zrule": 1e999, "sources": ["a.zr"]})", "too large"},
        {R"({"sources": [")" + std::string(300, 'a') + R"("]})", "no file matches"},
        {R"({"zrule": 2, "sources": ["a.zr"]})", "version 1"},
        {R"({"sources": ["a.zr"], "check": {"lnit": true}})", "lnit"},
    };
    const Workspace workspace;
    workspace.write("a.zr", "[A]\n");
    for (const auto& fault : faults) {
        workspace.write("zrule.json", fault.first);
        const Run run = workspace.zrule({"check"});
        CHECK(run.exitCode == 2);
        expectParts(run.err, {"zrule.json", fault.second.c_str()});
    }
}
