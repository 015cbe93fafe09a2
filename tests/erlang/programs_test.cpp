#include "languages/program/places.hpp"
#include "tests/erlang/fixture.hpp"

#include <doctest/doctest.h>

#include <algorithm>

using namespace zrule;
using languages::Kind;
using languages::Program;
using Status = languages::Behaviour::Status;
using tests::contains;
using tests::erlang;
using tests::ErlangSources;

namespace {

languages::Behaviour observeMain(const std::string& body, double seconds = 20) {
    return ErlangSources("-export([main/0]).\nmain() -> " + body + '.').observe(seconds);
}

std::string generated(const languages::GeneratorKnobs& knobs) {
    std::string text;
    for (const languages::SourceFile& file : erlang().generate(knobs)) {
        text += file.text;
    }
    return text;
}

// An outer and an inner variable, a use of each, and a call into a second module.
Program smallState(const std::string& innerName) {
    return {.nodes = {{.kind = Kind::Variable, .scope = 1, .step = 1, .name = "X"},
                      {.kind = Kind::Variable, .scope = 2, .step = 2, .name = innerName},
                      {.kind = Kind::Use, .scope = 2, .step = 3, .name = "X"},
                      {.kind = Kind::Use, .scope = 1, .step = 4, .name = "X"},
                      {.kind = Kind::Function, .scope = 3, .name = "F 1", .arity = 2},
                      {.kind = Kind::Call, .scope = 1, .step = 5, .name = "F 1", .arity = 2, .qualifier = 3}},
            .scopes = {{}, {.depth = 1, .outer = 0}, {.depth = 2, .outer = 1, .leaks = 4}, {}}};
}

} // namespace

TEST_CASE("observing an Erlang program gives its output and how it ends") {
    CHECK(observeMain("io:format(\"~ts~n\", [\"é\"]), {1, self(), fun() -> 1 end}").text ==
          "é\nreturned {1,<>,#Fun<>}");
    CHECK(observeMain("io:format(user, \"a\", []), throw(b)").text == "araised {throw,b}");
    CHECK((observeMain("hd([])").hasRaised && !observeMain("ok").hasRaised));
    CHECK(observeMain("X").status == Status::Rejected);
    CHECK(contains(observeMain("X").text, "m.erl:3: variable 'X' is unbound"));
    CHECK(observeMain("halt(7)", 0).status == Status::Compiled);
    CHECK(ErlangSources("f() -> 1.").observe().status == Status::Compiled);
}

TEST_CASE("a program that loops, halts or leaves a process behind does not spoil the next") {
    CHECK(observeMain("main()", 0.2).status == Status::TimedOut);
    CHECK(contains(observeMain("halt(7)").text, "status 7"));
    const std::string registers = "register(left, spawn(timer, sleep, [infinity]))";
    CHECK(observeMain(registers).text == "returned true");
    CHECK(observeMain(registers).text == "returned true");
}

TEST_CASE("generated Erlang programs are understood, compile and run to their end") {
    for (std::uint64_t seed = 1; seed <= 60; ++seed) {
        CAPTURE(seed);
        const ErlangSources sources(erlang().generate({seed, seed % 40, seed % 5, seed % 3 * 50}));
        CHECK(sources.diagnostics.empty());
        const languages::Behaviour behaviour = sources.observe();
        CAPTURE(behaviour.text);
        CHECK(behaviour.text.ends_with("\nreturned ok"));
    }
}

TEST_CASE("the generator follows its seed and its knobs") {
    CHECK(generated({.seed = 5}) == generated({.seed = 5}));
    CHECK(generated({.seed = 5}) != generated({.seed = 6}));
    std::string rich;
    std::string plain;
    for (std::uint64_t seed = 1; seed <= 50; ++seed) {
        rich += generated({.seed = seed, .rarePercent = 50});
        plain += generated({.seed = seed, .nesting = 0, .rarePercent = 0});
    }
    for (const char* construct :
         {"fun(", "fun Again", " || ", "-define", "-record", ":: integer()", "fun f/", "apply(", "-import", "-on_load",
          "inline", "get(count)", "?FUNCTION_NAME", " when ", "receive", "-module(other)", "try\n", "-spec"}) {
        const std::string shown = construct;
        CAPTURE(shown);
        CHECK(contains(rich, construct));
        CHECK_FALSE(contains(plain, construct));
    }
}

TEST_CASE("a rendered state prints the declaration of each use") {
    for (const auto& [innerName, output] : {std::pair("Y", "1\n1\n{5,[1,2]}\n"), std::pair("X", "2\n1\n{5,[1,2]}\n")}) {
        const Program state = smallState(innerName);
        const languages::Rendering rendering = erlang().render(state).value();
        const ErlangSources sources(rendering.files);
        CHECK(sources.observe().text == std::string(output) + "returned ok");
        for (languages::NodeId id = 0; id < state.nodes.size(); ++id) {
            const languages::Range range = rendering.names[id].value();
            const languages::Node& node =
                sources.program.nodes[nodeAround(sources.program, range.file, range.begin).value()];
            CHECK(node.name == state.nodes[id].name);
            CHECK(node.kind == state.nodes[id].kind);
        }
    }
}

TEST_CASE("a state that is no Erlang program is not rendered") {
    CHECK_FALSE(erlang().render(smallState("lower")));
    Program unbound = smallState("Y");
    unbound.nodes[2].name = "Z";
    CHECK_FALSE(erlang().render(unbound));
    Program nested = smallState("Y");
    nested.nodes[4].scope = 1;
    CHECK_FALSE(erlang().render(nested));
}
