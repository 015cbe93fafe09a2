#include "languages/c/c.hpp"
#include "tests/c/fixture.hpp"

#include <doctest/doctest.h>

namespace zrule::tests {
namespace {

using languages::Behaviour;
using languages::Kind;

Behaviour behaviourOf(const std::string& text, double seconds = 60) {
    const Workspace workspace;
    workspace.write("main.c", text);
    return languages::c::makeLanguage()->observe({workspace.path() / "main.c"}, {}, process::Seconds(seconds));
}

TEST_CASE("generated programs are well defined, are understood, and hold each rare construct") {
    const auto language = languages::c::makeLanguage();
    std::string all;
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        const languages::SourceFiles files = language->generate({.seed = seed, .size = 10 * seed, .rarePercent = 45});
        INFO(files.front().text);
        const Behaviour behaviour = behaviourOf(files.front().text);
        CHECK(behaviour.status == Behaviour::Status::Ended);
        CHECK(!behaviour.isDoubtful);
        CHECK(!contains(behaviour.text, "status"));
        const CProgram read(files);
        CHECK(read.diagnostics.empty());
        checkAgainstModel(read);
        all += files.front().text;
    }
    for (const std::string mark : {"for (", "enum {", "typedef", "#define NEXT", "TWICE(", "cleanup(", "struct ",
                                   "= { .", "😀", "extern ", "(*"}) {
        CHECK_MESSAGE(contains(all, mark), mark);
    }
}

TEST_CASE("the seed and the knobs decide the program") {
    const Workspace workspace;
    const auto generate = [&](std::vector<std::string> options) {
        options.insert(options.begin(), {"generate", "c"});
        return workspace.zrule(options);
    };
    CHECK(generate({"--seed", "5"}).out == generate({"--seed", "5"}).out);
    CHECK(generate({"--seed", "5"}).out != generate({"--seed", "6"}).out);
    CHECK(generate({"--size", "400"}).out.size() > 10 * generate({"--size", "10"}).out.size());
    CHECK(!contains(generate({"--size", "200", "--nesting", "0"}).out, "        "));
    CHECK(!contains(generate({"--size", "200", "--rare", "0"}).out, "#define"));
    CHECK(generate({"--rare", "101"}).exitCode == 2);
    REQUIRE(generate({"--out", "made"}).exitCode == 0);
    CHECK(workspace.read("made/main.c") == generate({}).out);
}

TEST_CASE("a state is rendered as a program that prints what each use refers to") {
    languages::Program state;
    state.scopes = {{.depth = 0}, {.depth = 4, .outer = 0}, {.depth = 5, .outer = 1}};
    state.nodes = {{Kind::Function, 0, 0, "a"}, {Kind::Use, 1, 1, "a"},      {Kind::Variable, 1, 2, "a"},
                   {Kind::Use, 2, 3, "a"},      {Kind::Constant, 2, 4, "a"}, {Kind::Use, 2, 5, "a"},
                   {Kind::Use, 1, 6, "a"},      {Kind::Call, 0, 7, "a"},     {Kind::Use, 0, 8, "nowhere"}};
    const auto language = languages::c::makeLanguage();
    const std::optional rendering = language->render(state);
    REQUIRE(rendering);
    CHECK(behaviourOf(rendering->files.front().text).text == "101\n103\n105\n103\n101\n");

    // No text has a use in a block both before and after a declaration around that block.
    state.nodes[3].step = 1;
    state.nodes[4].name = "b";
    CHECK(!language->render(state));
}

TEST_CASE("scopes that enclose each other have no text") {
    languages::Program state;
    state.scopes = {{.outer = 1}, {.outer = 0}};
    state.nodes = {{.kind = languages::Kind::Use, .step = 1, .name = "nowhere"}};
    CHECK(!languages::c::makeLanguage()->render(state));
}

TEST_CASE("the command line renders a snapshot") {
    const CProgram read("int a = 1;\nint f(int b) { int a = 2; return a + b; }\n");
    REQUIRE(read.workspace.zrule({"snapshot", "c", "main.c", "--out", "saved.json"}).exitCode == 0);
    const Run run =
        read.workspace.zrule({"generate", "c", "--state", "saved.json", "--rule", projectFile("specs/c/c.zr")});
    INFO(run.out, run.err);
    CHECK(std::ranges::count(behaviourOf(run.out).text, '\n') == 2);
    CHECK(run.out.find("#define _") == std::string::npos);
}

TEST_CASE("a run tells a rejected program from one that is partial, undefined or endless") {
    CHECK(behaviourOf("int main(void) { return x; }").status == Behaviour::Status::Rejected);
    CHECK(behaviourOf("int f(void) { return 1; }").status == Behaviour::Status::Compiled);
    CHECK(behaviourOf("int main(void) { return 3; }").text == "exited with status 3\n");
    CHECK(behaviourOf("int main(void) { return 3; }", 0).status == Behaviour::Status::Compiled);
    CHECK(behaviourOf("int main(void) { int a = a; return a; }").isDoubtful);
    CHECK(behaviourOf("int main(void) { for (;;); }", 0.2).status == Behaviour::Status::TimedOut);
}

} // namespace
} // namespace zrule::tests
