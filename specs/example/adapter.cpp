// Between the state of ../rename.tex and the data of program.hpp.

#include "program.hpp"

#include <nlohmann/json.hpp>

using nlohmann::json;

namespace {

Program programOf(const json& state) {
    Program program;
    for (const auto& [node, name] : state["name"].items()) {
        program.occurrences[node] = {name, state["binder"][node], state["scope"][node]};
    }
    for (const auto& [clause, function] : state["owner"].items()) {
        program.clauses[clause] = {function, state["params"][clause]};
    }
    program.arities = state["arity"];
    return program;
}

json stateOf(const Program& program) {
    json state{{"arity", program.arities}};
    for (const char* component : {"name", "binder", "scope", "params", "owner"}) {
        state[component] = json::object();
    }
    for (const auto& [node, occurrence] : program.occurrences) {
        state["name"][node] = occurrence.name;
        state["binder"][node] = occurrence.binder;
        state["scope"][node] = occurrence.clause;
    }
    for (const auto& [id, clause] : program.clauses) {
        state["params"][id] = clause.parameters;
        state["owner"][id] = clause.function;
    }
    return state;
}

} // namespace

json zruleAdapter(const json& request) {
    Program program = programOf(request["state"]);
    const json& inputs = request["inputs"];
    const std::string result = request["op"] == "RenameVar" ? renameVariable(program, inputs["node"], inputs["new"])
                                                            : reorderArguments(program, inputs["fun"], inputs["order"]);
    return {{"state", stateOf(program)}, {"outputs", {{"result", result}}}};
}
