// Without any one of its conditions on capture or effects, a rule accepts a request that makes its theorem false.

#include "tests/support/command_line.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <regex>

namespace zrule::tests {
namespace {

using nlohmann::json;

struct Deletion {
    std::string rule; // under specs/, without its extension
    std::string operation;
    std::string condition; // a line of the schema for success ends with this
    std::string theorem;
    std::vector<std::string> inputs;
};

class Experiment {
public:
    explicit Experiment(Deletion deletion) : deletion_(std::move(deletion)), isC_(deletion_.rule.starts_with("c/")) {
        const std::filesystem::path rule = projectFile("specs/" + deletion_.rule + ".zr");
        std::filesystem::copy(rule.parent_path(), workspace_.path(), std::filesystem::copy_options::recursive);
        file_ = rule.filename();
        text_ = workspace_.read(file_);
    }

    void deleteCondition() {
        const std::size_t end = text_.find(deletion_.condition + "\n", text_.find("Ok\n  Delta"));
        REQUIRE(end != std::string::npos);
        const std::size_t start = text_.rfind('\n', end);
        text_.erase(start, end + deletion_.condition.size() - start);
        workspace_.write(file_, text_);
    }

    // The theorem, for just the example and the request.
    [[nodiscard]] std::string judgeTheorem() const {
        const std::string state = isC_ ? "CProgram" : "ErlangProgram";
        const json inputs = resolvedInputs();
        json snapshot = json::parse(workspace_.read(example()));
        snapshot["inputs"] = inputs;
        workspace_.write("request.json", snapshot.dump());

        std::string request = "(theta " + state;
        for (const auto& [key, value] : inputs.items()) {
            request += ", " + key + "?";
        }
        request += ")";
        std::smatch found;
        REQUIRE(std::regex_search(text_, found,
                                  std::regex("theorem " + deletion_.theorem + ":\\s+forall (\\w+)(.*(\n .*)*)")));
        // A conditional keeps the theorem's plain variables from being sought before there is an outcome.
        const std::string rest =
            std::regex_replace(found.str(2), std::regex(R"(^((?:;\s+[A-Z][^;|@]*)*);\s+([a-z][\s\S]*))"),
                               "$1 @ (if (forall $2) then 1 else 0) = 1");
        const std::string claim = "true and (let request == " + request + " @ forall [" + found.str(1) + " | " +
                                  request + " = request]" + rest + ")";
        const Run run =
            workspace_.zrule({"eval", file_, "--state", "request.json", "-e", claim, "--no-solver", "--timeout", "60"});
        return run.out + run.err;
    }

private:
    [[nodiscard]] std::string example() const { return isC_ ? "examples/scopes.json" : "examples/shop.json"; }

    // `run` turns places into nodes, and names each input in its first line.
    [[nodiscard]] json resolvedInputs() const {
        std::vector<std::string> arguments{"run", file_, "--op", deletion_.operation, "--state", example()};
        for (const std::string& input : deletion_.inputs) {
            arguments.insert(arguments.end(), {"--in", input});
        }
        const Run run = workspace_.zrule(arguments);
        json inputs;
        for (const std::string& input : deletion_.inputs) {
            const std::string key = input.substr(0, input.find('='));
            std::smatch found;
            REQUIRE_MESSAGE(std::regex_search(run.out, found, std::regex(key + "\\? = (\\S+?),? ")), run.err);
            inputs[key] = key == "order" ? json::parse(input.substr(key.size() + 1)) : json(found.str(1));
        }
        return inputs;
    }

    Deletion deletion_;
    bool isC_;
    Workspace workspace_;
    std::string file_;
    std::string text_;
};

std::vector<Deletion> deletions() {
    return {
        {"c/rename", "Rename", "not CapturesOwnUse", "same_bindings", {"node=scopes.c:25:9", "new=inner"}},
        {"c/rename", "Rename", "not CapturesOtherUse", "same_bindings", {"node=scopes.c:25:9", "new=total"}},
        {"c/reorder_arguments",
         "ReorderArguments",
         "not SwapsEffects",
         "same_effect_order",
         {"node=scopes.c:16:12", "order=[2,1]"}},
        {"erlang/rename_variable",
         "RenameVariable",
         "not CapturesOwnUse",
         "same_bindings",
         {"node=shop.erl:5:13", "new=Price"}},
        {"erlang/rename_variable",
         "RenameVariable",
         "not CapturesOtherUse",
         "same_bindings",
         {"node=shop.erl:8:17", "new=Rate"}},
        {"erlang/rename_variable",
         "RenameVariable",
         "not BecomesMatch",
         "no_new_match",
         {"node=shop.erl:34:23", "new=Choice"}},
        {"erlang/reorder_arguments",
         "ReorderArguments",
         "not SwapsEffects",
         "same_effect_order",
         {"node=shop.erl:40:1", "order=[2,1]"}},
        {"erlang/eliminate_variable",
         "EliminateVariable",
         "not IsCaptured",
         "copies_bind_alike",
         {"node=shop.erl:21:5"}},
        {"erlang/eliminate_variable", "EliminateVariable", "not RepeatsEffect", "one_copy", {"node=corners.erl:16:11"}},
        {"erlang/eliminate_variable", "EliminateVariable", "not MovesEffect", "same_effects", {"node=shop.erl:16:5"}},
        {"erlang/eliminate_variable", "EliminateVariable", "not MovesFailure", "same_effects", {"node=shop.erl:22:5"}},
        {"erlang/introduce_variable",
         "IntroduceVariable",
         "not HasVariable[node?/e]",
         "same_bindings",
         {"node=shop.erl:26:19-26:24", "new=Show"}},
        {"erlang/introduce_variable",
         "IntroduceVariable",
         "not UsesLaterVariable",
         "same_bindings",
         {"node=corners.erl:4:32-4:38", "new=Boxed"}},
        {"erlang/introduce_variable",
         "IntroduceVariable",
         "not CapturesOvertaken",
         "same_candidates",
         {"node=corners.erl:6:41-6:49", "new=Second"}},
        {"erlang/introduce_variable",
         "IntroduceVariable",
         "not MovesEffect",
         "same_effects",
         {"node=shop.erl:38:27-38:35", "new=After"}},
        {"erlang/extract_function",
         "ExtractFunction",
         "not Escapes",
         "same_bindings_outside",
         {"node=shop.erl:6:5-6:21", "new=net"}},
        {"erlang/extract_function",
         "ExtractFunction",
         "not LosesContext",
         "same_jumps",
         {"node=shop.erl:35:5-35:31", "new=both"}},
        {"erlang/generalise_function",
         "GeneraliseFunction",
         "not UsesLocal",
         "copies_bind_alike",
         {"node=shop.erl:12:33-12:36", "new=Base"}},
        {"erlang/generalise_function",
         "GeneraliseFunction",
         "not HasNamesake",
         "binds_its_use",
         {"node=corners.erl:8:35-8:36", "new=Inner"}},
        {"erlang/generalise_function",
         "GeneraliseFunction",
         "not IsCaptured",
         "copies_bind_alike",
         {"node=corners.erl:10:15-10:25", "new=Handler"}},
        {"erlang/generalise_function",
         "GeneraliseFunction",
         "not HasEffect",
         "same_effects",
         {"node=shop.erl:15:11-15:21", "new=Fresh"}},
        {"erlang/generalise_function",
         "GeneraliseFunction",
         "not MayFail",
         "same_effects",
         {"node=shop.erl:44:17-44:23", "new=Default"}},
        {"erlang/move_function",
         "MoveFunction",
         "not Captures",
         "same_bindings",
         {"node=corners.erl:14:1", "target=store"}},
    };
}

} // namespace

TEST_CASE("each condition on capture or effects is needed for a theorem") {
    for (const Deletion& deletion : deletions()) {
        INFO(deletion.rule, " without ", deletion.condition);
        Experiment experiment(deletion);
        CHECK(experiment.judgeTheorem() == "true\n");
        experiment.deleteCondition();
        CHECK(experiment.judgeTheorem() == "false\n");
    }
}

TEST_CASE("the prover finds a counterexample of its own to a rename that lacks a condition on capture") {
    for (const std::string condition : {"CapturesOwnUse", "CapturesOtherUse"}) {
        const Workspace workspace;
        std::filesystem::copy(projectFile("specs/c"), workspace.path());
        const std::regex line("  forall d : NODE \\| Target @ not " + condition + "\n");
        workspace.write("rename.zr", std::regex_replace(workspace.read("rename.zr"), line, ""));
        const Run run = workspace.zrule({"prove", "rename.zr", "--only", "same_bindings/theorem", "--no-cache",
                                         "--timeout", "200", "--format", "json"});
        INFO(condition);
        CHECK(run.exitCode == 1);
        CHECK(run.json().at("obligations").at(0).at("verdict") == "refuted");
    }
}

} // namespace zrule::tests
