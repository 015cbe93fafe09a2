#include "conformance/engines/judge.hpp"
#include "languages/registry.hpp"
#include "spec-lang/source/file.hpp"
#include "tests/engines/fixture.hpp"
#include "tests/support/checked.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <algorithm>

// Every edit here compiles and keeps the behaviour, so only the rule's outcome tells them apart.
namespace zrule::tests {
namespace {

using namespace conformance::engines;
using Changes = std::vector<std::pair<std::string, std::string>>;

const SourceFiles& sources() {
    static const SourceFiles files{{"m.erl", R"(-module(m).
-export([main/0, f/2]).
main() -> {f(1, 2), g(3), n:k()}.
-spec f(integer(), integer()) -> term().
f(A, B) ->
    C = {B, [A]},
    D = 7,
    put(key, 8),
    put(key, 9),
    case A > 0 of true -> {C, C, {D}}; false -> A - B end.
g(0) -> [];
g(N) -> [{h(), 5} | g(N - 1)].
h() -> 4.
)"},
                                   {"n.erl", "-module(n).\n-export([k/0]).\nk() -> 6.\n"}};
    return files;
}

// Replaces the first occurrence of each text.
struct ScriptedEngine final : Engine {
    Reply apply(const Trial& trial) override {
        Reply reply{.files = trial.project.files};
        for (const auto& change : changes) {
            const auto file = std::ranges::find_if(
                reply.files, [&](const languages::SourceFile& each) { return contains(each.text, change.first); });
            REQUIRE(file != reply.files.end());
            file->text.replace(file->text.find(change.first), change.first.size(), change.second);
        }
        return reply;
    }

    Changes changes;
};

class Bench {
public:
    Bench(const std::string& file, const std::string& operation)
        : checked_(lang::readFile(projectFile(file), lang::SourceSet::maxSourceBytes), projectFile(file),
                   {.includePaths = {projectFile("specs")}}),
          operation_(checker::findOperation(checked_.specification(), operation)),
          rule_(checked_.specification(), operation_, {}, languages::StateSchema::ErlangProgram) {}

    // The request is about the first node with that text, and has any other input after it.
    void request(std::string_view text, const std::optional<Input>& other = {}) {
        const auto& nodes = specimen_.program->nodes;
        const auto node = std::ranges::find_if(nodes, [&](const languages::Node& each) {
            return each.range && sources()[each.range->file].text.substr(each.range->begin,
                                                                         each.range->end - each.range->begin) == text;
        });
        REQUIRE(node != nodes.end());
        inputs_.clear();
        for (const Rule::Parameter& parameter : rule_.parameters()) {
            inputs_.push_back(parameter.sort == languages::Sort::Node
                                  ? Input{"node", NodeInput{node->range.value(), node->kind}}
                                  : other.value());
        }
    }

    std::string verdictOn(Changes changes) {
        engine_.changes = std::move(changes);
        const Judgement judgement = judge_.examine(specimen_, inputs_);
        return std::string(nameOf(judgement.outcome)) + (judgement.isPass() ? "" : ": " + judgement.cause);
    }

private:
    Checked checked_;
    checker::Operation operation_;
    Rule rule_;
    std::unique_ptr<languages::Language> language_ = languages::makeLanguage("erlang");
    Workbench workbench_{*language_, process::Seconds(60), false};
    ScriptedEngine engine_;
    Judge judge_{engine_, rule_, workbench_};
    Specimen specimen_ = judge_.prepare(projectOf(sources(), *language_));
    Inputs inputs_;
};

Input called(const std::string& name) {
    return {"new", NameInput{name}};
}

Changes comment() {
    return {{"h() -> 4.", "h() -> 4. % done"}};
}

constexpr std::string_view nothing = "wrong-edit: nothing is refactored";
constexpr std::string_view missing = "wrong-edit: a new declaration is missing";
constexpr std::string_view different = "undecided: the edit shows no harm, but its result is not the rule's";

TEST_CASE("an elimination must remove that variable") {
    Bench bench("specs/erlang/eliminate_variable.zr", "EliminateVariable");
    bench.request("C");
    CHECK(bench.verdictOn({{"C = {B, [A]},", ""}, {"C, C,", "({B, [A]}), {B, [A]},"}}) == "agreed");
    CHECK(bench.verdictOn(comment()) == nothing);
    CHECK(bench.verdictOn({{"C, C,", "{B, [A]}, C,"}}) == "wrong-edit: a declaration is not removed");
    CHECK(bench.verdictOn({{"C = ", "E = "}, {"C, C,", "E, E,"}}) == different);
    bench.request("D");
    CHECK(bench.verdictOn({{"D = 7,", ""}, {"{D}", "{7}"}}) == "agreed");
}

TEST_CASE("a new variable must have that name, and stand for that expression") {
    Bench bench("specs/erlang/introduce_variable.zr", "IntroduceVariable");
    bench.request("A - B", called("New"));
    CHECK(bench.verdictOn({{"A - B", "New = A - B, New"}}) == "agreed");
    CHECK(bench.verdictOn(comment()) == nothing);
    CHECK(bench.verdictOn({{"A - B", "Other = A - B, Other"}}) == missing);
    CHECK(bench.verdictOn({{"A - B", "New = A, New - B"}}) == different);
    CHECK(bench.verdictOn({{"A - B", "New = A - B, A - B"}}) == different);
    bench.request("8", called("New"));
    CHECK(bench.verdictOn({{"put(key, 8)", "New = 8, put(key, New)"}}) == "agreed");
    CHECK(bench.verdictOn({{"put(key, 9)", "New = 9, put(key, New)"}}) == different);
    CHECK(bench.verdictOn({{"put(key, 8)", "New = key, put(New, 8)"}}) == different);
    bench.request("put(key, 8)", called("New"));
    CHECK(bench.verdictOn({{"put(key, 8)", "New = put(key, 8)"}}) == "agreed");
    CHECK(bench.verdictOn({{"put(key, 9)", "New = put(key, 9)"}}) == different);
}

TEST_CASE("an extracted function must be called, and may take its parameters in any order") {
    Bench bench("specs/erlang/extract_function.zr", "ExtractFunction");
    bench.request("{B, [A]}", called("new"));
    CHECK(bench.verdictOn({{"{B, [A]}", "new(A, B)"}, {"h() ->", "new(A, B) -> {B, [A]}.\nh() ->"}}) == "agreed");
    CHECK(bench.verdictOn({{"{B, [A]}", "new(B, A)"}, {"g(0)", "new(B, A) -> {B, [A]}.\ng(0)"}}) == "agreed");
    CHECK(bench.verdictOn(comment()) == nothing);
    CHECK(bench.verdictOn({{"{B, [A]}", "old(A, B)"}, {"h() ->", "old(A, B) -> {B, [A]}.\nh() ->"}}) == missing);
    CHECK(bench.verdictOn({{"h() ->", "new(A, B) -> {B, [A]}.\nh() ->"}}) == different);
}

TEST_CASE("a generalised function must use its parameter, and may leave a forwarder") {
    Bench bench("specs/erlang/generalise_function.zr", "GeneraliseFunction");
    bench.request("5", called("New"));
    Changes changes{{"g(3)", "g(3, 5)"}, {"g(0)", "g(0, New)"}, {"g(N)", "g(N, New)"}, {"N - 1", "N - 1, New"}};
    CHECK(bench.verdictOn(changes) == different);
    changes.emplace_back("h(), 5", "h(), New");
    CHECK(bench.verdictOn(changes) == "agreed");
    changes.emplace_back("h() ->", "g(N) -> g(N, 5).\nh() ->");
    CHECK(bench.verdictOn(changes) == "agreed");
    CHECK(bench.verdictOn(comment()) == nothing);
}

TEST_CASE("a moved function must arrive, and not stay") {
    Bench bench("specs/erlang/move_function.zr", "MoveFunction");
    bench.request("g(0)", Input{"target", ScopeInput{"n"}});
    const std::string clauses = "g(0) -> [];\ng(N) -> [{h(), 5} | g(N - 1)].";
    Changes changes{{"g(3)", "n:g(3)"},
                    {"f/2]", "f/2, h/0]"},
                    {"k/0]).", "k/0, g/1]).\ng(0) -> [];\ng(N) -> [{m:h(), 5} | g(N - 1)]."}};
    CHECK(bench.verdictOn(changes) == different);
    changes.emplace_back(clauses, "");
    CHECK(bench.verdictOn(changes) == "agreed");
    CHECK(bench.verdictOn(comment()) == nothing);
    CHECK(bench.verdictOn({{clauses, "g(N) -> lists:duplicate(N, {h(), 5})."}}) == missing);
}

TEST_CASE("an edit that the rule refuses has nothing to be compared with") {
    Bench bench("specs/erlang/generalise_function.zr", "GeneraliseFunction");
    bench.request("A - B", called("New"));
    CHECK(bench.verdictOn(comment()) == nothing);
    CHECK(bench.verdictOn({{"A - B", "New = A - B, New"}}).starts_with("undecided"));
}

Run conformErlang(const std::string& rule, const std::string& operation, const std::string& defect,
                  const std::vector<std::string>& options) {
    std::vector<std::string> words{
        "conform", projectFile("specs/erlang/" + rule), "--op", operation, "--language", "erlang", "--format", "json",
        "--impl",  engineWith("adapter", defect)};
    words.insert(words.end(), options.begin(), options.end());
    return Workspace().zrule(words);
}

TEST_CASE("an engine that only adds a comment fails, with one finding") {
    const Run run = conformErlang("introduce_variable.zr", "IntroduceVariable", "idle",
                                  {"--no-derived", "--cases", "6", "--size", "2"});
    INFO(run.out, run.err);
    CHECK(run.exitCode == 1);
    CHECK(run.json()["passed"] == 0);
    REQUIRE(run.json()["findings"].size() == 1);
    CHECK(run.json()["findings"][0]["cause"] == "nothing is refactored");
    CHECK(run.json()["findings"][0]["repeats"] == true);
    CHECK(!run.json()["not_covered"].empty());
}

// No program runs out of nodes, and Erlang can quote any name.
TEST_CASE("each report that an Erlang program can have is sent to the engine") {
    const nlohmann::json noRoom{"no room"};
    const nlohmann::json noRoomOrName{"no room", "reserved name"};
    for (const auto& [rule, operation, impossible] :
         {std::tuple("eliminate_variable.zr", "EliminateVariable", noRoom),
          std::tuple("introduce_variable.zr", "IntroduceVariable", noRoomOrName),
          std::tuple("extract_function.zr", "ExtractFunction", noRoomOrName),
          std::tuple("generalise_function.zr", "GeneraliseFunction", noRoomOrName),
          std::tuple("move_function.zr", "MoveFunction", nlohmann::json::array())}) {
        const Run run = conformErlang(rule, operation, "timid", {"--cases", "0"});
        INFO(run.out, run.err);
        CHECK(run.json()["not_covered"] == impossible);
        CHECK(run.json()["stages"]["sought"] > 0);
    }
}

} // namespace
} // namespace zrule::tests
