#include "machines/formats/picture.hpp"
#include "machines/model/difference.hpp"
#include "machines/model/minimise.hpp"
#include "tests/machines/fixture.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <set>

using namespace zrule::machines;
using namespace zrule::tests;

namespace {

// It starts in its second state, where `a` gives `x`.
const char* const toggle =
    R"(digraph { q -> p [label="a/y"] q -> q [label="b/y"] p -> q [label="a/x"] p -> p [label="b/y"] __start0 -> p })";

void checkSame(const Mealy& one, const Mealy& other) {
    CHECK(lacking(one.inputs, other.inputs).empty());
    CHECK(lacking(other.inputs, one.inputs).empty());
    CHECK_FALSE(shortestDifference(one, other));
}

void checkFault(const std::string& name, const std::string& text, const std::string& place,
                const std::string& message) {
    const Workspace workspace;
    workspace.write(name, text);
    const Run run = workspace.zrule({"machine", "check", name});
    INFO(text, "\n", run.err);
    CHECK(run.exitCode == 1);
    CHECK(contains(run.err, name + place));
    CHECK(contains(run.err, message));
}

} // namespace

TEST_CASE("each spelling of each format gives the same machine") {
    const std::vector<std::string> spellings{
        R"(/* first */ strict DiGraph "the name" {
           label=""; rankdir=LR
           # a line of the preprocessor
           __start0 [label="", shape=none]; __start0 -> 1 [label="meaningless"];
           0 [shape=circle label="q"] // the other
           0 -> 1 [color=blue, label="a / y"]; 0 -> 0 [label="b / y"]; 1 -> 0 [label="a" + " / x"]; 1 -> 1 [label="b / y"];
           1 -> 1 [label="b / y"]; __start0 -> 1; })",
        R"(digraph G { q p [color="red"] q -> p[label="a/y"] p -> q[label="a/x"] edge [label="b/y"] subgraph { q -> q p:n -> p:s } })",
        R"(digraph { in [shape=point] q -> p [label=<a<br />y>] q -> q [label=<b<BR/>y>] p -> q [label=<a <br/> x>]
           p -> p [label=<<table><tr><td>b</td><td>/</td><td>y</td></tr></table>>] in -> p })",
        "des (1, 4, 2)\r\n(0, \"a / y\", 1)\r\n( 0 , b/y , 0 )\r\n(1,\"a/x\",0)\r\n(1, \"b/y\", 1)\r\n",
        R"(Creator "yFiles" Version "2.2" graph [ directed 1 edge [ source 7 target 9 LabelGraphics [ text "a/y" ] ]
           node [ id 7 graphics [ x -1.5E-3 ] ] node [ id 9 label "p" initial 1 ] edge [ source 7 target 7 label "b/y" ]
           edge [ source 9 target 7 label "a/x" ] edge [ source 9 target 9 label "b/y" ] ])",
        R"(($ fill(1) $) model Toggle // two states
           [Enter] ($ 0.5 $) "a/x" [q] "b/y" [Enter] "leave" [Exit]
           [q] slow:($ 0.1 $) "a/y" |$ a label
           [Enter] /* stays */ "b/y" [q] end)",
        R"(model Toggle source [Off] "on" [p] [p] "a/x" [q] "b/y" [p] [q] "a/y" [p] "b/y" [q] "off" [Done] sink [Done] end)"};
    for (const std::string& spelling : spellings) {
        INFO(spelling);
        checkSame(parsed(spelling), parsed(toggle));
    }
}

TEST_CASE("a label may hold several transitions, and symbols with blanks, signs and slashes") {
    const Mealy html =
        parsed(R"(digraph { __start0 -> s s -> s [label=<a | b(1, 2)<br />Alert (x &amp; y) / Closed>] })");
    CHECK(html.inputs.names() == std::vector<std::string>{"a", "b(1, 2)"});
    CHECK(html.outputs.names() == std::vector<std::string>{"Alert (x & y) / Closed"});

    const Mealy tight = parsed(R"(digraph { __start0 -> s s -> s [label="a+b|c/x / y & z\nd/"] })");
    CHECK(tight.inputs.names() == std::vector<std::string>{"a+b|c", "d"});
    CHECK(tight.outputs.names() == std::vector<std::string>{"x / y & z", ""});

    const Mealy spaced = parsed(R"(digraph { __start0 -> s s -> s [label="GET /index / 200"] })");
    CHECK(spaced.inputs.names() == std::vector<std::string>{"GET /index"});
}

TEST_CASE("every format keeps symbols that are its own syntax, and Graphviz reads the DOT") {
    const Mealy machine = awkwardMachine();
    for (const Format format : {Format::Dot, Format::Aut, Format::Gml, Format::Tml}) {
        const std::string text = writeMachine(machine, format, "an \"odd\" name");
        const Mealy read = parsed(text);
        checkSame(read, machine);
        if (format != Format::Aut) {
            CHECK(std::set(read.stateNames.begin(), read.stateNames.end()) ==
                  std::set(machine.stateNames.begin(), machine.stateNames.end()));
        }
        if (format == Format::Aut || format == Format::Gml) {
            CHECK(std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; }));
        }
    }
    const Workspace workspace;
    workspace.write("awkward.dot", writeMachine(machine, Format::Dot, "graph"));
    const Run rewritten = workspace.execute({"nop", "awkward.dot"});
    CHECK(rewritten.err.empty());
    checkSame(parsed(rewritten.out), machine);
    checkSame(parsed(pictureOf(machine, std::vector(machine.steps.size(), Emphasis::Used))), machine);
}

TEST_CASE("a fault is shown with its place") {
    checkFault("m.dot", "digraph {\n__start0 -> p\np -> q [label=\"a/x\"]\n}", ":3:6",
               "state `q` has no transition for the input `a`");
    checkFault("m.dot", "digraph {\np -> p [label=\"a/x\"]\np -> p [label=\"a/y\"]\n}", ":3:1",
               "state `p` has a second transition for the input `a`");
    checkFault("m.dot", "digraph {\np -> p [label=\"a\"]\n}", ":2:1", "this label has no output");
    checkFault("m.dot", "digraph {\np -> p [label=\"a/x]\n}", ":2:15", "never closed");
    checkFault("m.dot", "digraph {\np -> p [label=\"a/x\"]\n", ":2:21", "the file ends");
    checkFault("m.dot", "digraph { __start0 -> p\n__start0 -> q }", ":2:1", "both `p` and `q`");
    checkFault("m.dot", "graph { p -- p }", ":1:1", "expected `digraph`");
    checkFault("m.dot", "", ": error", "empty");
    checkFault("m.aut", "des (0, 2, 1)\n(0, \"a/x\", 0)\n", ":1:1", "the file has 1");
    checkFault("m.aut", "des (0, 1, 1)\n(0, \"a/x\", 5)\n", ":2:12", "no state 5");
    checkFault("m.gml", "graph [ node [ id 0 ]\nedge [ source 0 target 1 ] ]", ":2:17", "no node has the id 1");
    checkFault("m.tml", "model M\n[Enter] \"a/x\" Other [Enter] end", ":2:15", "includes no other model");
}

TEST_CASE("a gap can be filled, a missing start is pointed out, and deep nesting is refused") {
    const Workspace workspace;
    const Run filled =
        workspace.zrule({"machine", "convert", "-", "--missing", "error"}, R"(digraph { p -> q [label="a/x"] })");
    CHECK(filled.exitCode == 0);
    CHECK(contains(filled.err, "assumed-start"));
    CHECK(contains(filled.out, R"(q -> q [label="a / error"])"));
    CHECK(workspace.zrule({"machine", "check", "-"}, "digraph " + std::string(100'000, '{')).exitCode == 2);
}

TEST_CASE("minimising keeps the behaviour, and leaves no two states alike") {
    zrule::languages::Random random(1, "minimise");
    int shrunk = 0;
    for (int round = 0; round < 400; ++round) {
        const Mealy machine = randomMachine(random, 1 + random.below(14), 1 + random.below(3), 2, random.oneIn(2));
        const Mealy minimal = minimised(machine);
        REQUIRE_FALSE(distanceBetween(machine, minimal));
        Mealy one = minimal;
        Mealy other = minimal;
        for (one.initial = 0; one.initial < minimal.size(); ++one.initial) {
            for (other.initial = 0; other.initial < one.initial; ++other.initial) {
                REQUIRE(distanceBetween(one, other));
            }
        }
        shrunk += minimal.size() < machine.size() ? 1 : 0;
    }
    CHECK(shrunk > 100);
}

TEST_CASE("a difference is as short as a search of all pairs finds") {
    zrule::languages::Random random(1, "difference");
    for (int round = 0; round < 1'000; ++round) {
        const Mealy machine = randomMachine(random, 2 + random.below(12), 1 + random.below(3), 2, true);
        Mealy other = machine;
        random.among(other.steps).target = static_cast<State>(random.below(other.size()));
        const std::optional<Word> word = shortestDifference(machine, other);
        REQUIRE((word ? std::optional(word->size()) : std::nullopt) == distanceBetween(machine, other));
        REQUIRE((!word || machine.answer(0, *word) != other.answer(0, *word)));
    }
}

TEST_CASE("diff names the word and the inputs that one machine lacks") {
    const Workspace workspace;
    workspace.write("a.dot", toggle);
    workspace.write("b.aut", "des (0, 1, 1)\n(0, \"a/x\", 0)\n");
    const Run run = workspace.zrule({"machine", "diff", "a.dot", "b.aut", "--format", "json"});
    CHECK(run.exitCode == 1);
    CHECK(run.json()["only_in_a"].dump() == R"(["b"])");
    CHECK(run.json()["difference"].dump() == R"({"a":["x","y"],"b":["x","x"],"inputs":["a","a"]})");
}

TEST_CASE("a picture is drawn by Graphviz, or says what to install") {
    const VendingWorkspace workspace;
    REQUIRE(workspace.machine({"draw", "vending.dot", "--hide", "NOK", "--out", "v.svg"}).exitCode == 0);
    CHECK(contains(workspace.read("v.svg"), "snickers / OK"));
    CHECK_FALSE(contains(workspace.read("v.svg"), "NOK"));
    const Run without =
        workspace.execute({"env", "PATH=/nowhere", zruleBinary(), "machine", "draw", "vending.dot", "-o", "v.svg"});
    CHECK(without.exitCode == 2);
    CHECK(contains(without.err, "graphviz"));
}
