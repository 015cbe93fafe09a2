#include "tests/validate/erlang_change.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace zrule::tests {

Run validateIn(const Workspace& workspace, const std::vector<std::string>& arguments) {
    static const Workspace cache;
    std::vector<std::string> words{"env", "XDG_CACHE_HOME=" + cache.path().string(), zruleBinary(), "validate"};
    words.insert(words.end(), arguments.begin(), arguments.end());
    return workspace.execute(words);
}

ErlangChange::ErlangChange(std::string_view before, std::string_view after) {
    workspace_.write("old/m.erl", "-module(m).\n" + std::string(before));
    workspace_.write("new/m.erl", "-module(m).\n" + std::string(after));
}

Run ErlangChange::validate(const std::vector<std::string>& options) const {
    std::vector<std::string> arguments{"old", "new"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return validateIn(workspace_, arguments);
}

nlohmann::json ErlangChange::report(std::vector<std::string> options) const {
    options.insert(options.end(), {"--format", "json"});
    const Run run = validate(options);
    nlohmann::json document = run.json();
    REQUIRE_MESSAGE(document.contains("functions"), run.out);
    nlohmann::json byName = nlohmann::json::object();
    for (const nlohmann::json& function : document["functions"]) {
        byName[function["name"].get<std::string>()] = function;
    }
    document["functions"] = byName;
    return document;
}

ErlangChange::Verdicts ErlangChange::verdicts(const std::vector<std::string>& options) const {
    const nlohmann::json document = report(options);
    Verdicts found;
    for (const nlohmann::json& function : document["functions"]) {
        found[function["name"]] = function["verdict"];
    }
    return found;
}

} // namespace zrule::tests
