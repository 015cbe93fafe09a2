#include "languages/erlang/read/unit_reply.hpp"

#include "languages/codes.hpp"
#include "languages/program/state_text.hpp"

#include <nlohmann/json.hpp>

namespace zrule::languages::erlang {
namespace {

using nlohmann::json;

template <typename Value>
std::optional<Value> field(const json& object, std::string_view key) {
    const auto found = object.find(key);
    return found == object.end() ? std::nullopt : std::optional(found->get<Value>());
}

std::optional<std::uint32_t> number(const json& object, std::string_view key) {
    return field<std::uint32_t>(object, key);
}

Range rangeFrom(const json& triple) {
    return {triple.at(0), triple.at(1), triple.at(2)};
}

std::optional<Range> range(const json& object, std::string_view key) {
    return object.contains(key) ? std::optional(rangeFrom(object.at(key))) : std::nullopt;
}

// A flag is written only where it is set.
Node nodeFrom(const json& object) {
    return {.kind = kindNamed(object.at("kind").get<std::string>()).value(),
            .scope = object.at("scope"),
            .step = object.at("step"),
            .name = field<std::string>(object, "name"),
            .arity = number(object, "arity"),
            .whole = number(object, "whole"),
            .slot = number(object, "slot"),
            .value = number(object, "value"),
            .anchor = number(object, "anchor"),
            .hasEffect = object.contains("effect"),
            .mayFail = object.contains("fails"),
            .isFixed = object.contains("fixed"),
            .isShadowing = object.contains("shadowing"),
            .isRestricted = object.contains("restricted"),
            .isExported = object.contains("exported"),
            .isImport = object.contains("import"),
            .range = range(object, "range"),
            .nameRange = range(object, "name_range"),
            .declaration = number(object, "declaration"),
            .isInMacro = object.contains("in_macro")};
}

NodeFacts factsFrom(const json& object) {
    return {.module = field<std::string>(object, "module"),
            .routine = number(object, "routine"),
            .defines = number(object, "defines"),
            .runs = object.value("runs", std::vector<RoutineId>{}),
            .isSettled = object.contains("settled"),
            .isPartial = object.contains("partial"),
            .isNative = object.contains("native")};
}

Scope scopeFrom(const json& object) {
    return {.depth = object.at("depth"),
            .outer = number(object, "outer"),
            .opener = number(object, "opener"),
            .leaks = number(object, "leaks")};
}

lang::Diagnostic diagnosticFrom(const json& problem, const std::vector<std::string>& paths) {
    return {.code = problem.at("severity") == "error" ? &codes::badSource : &codes::notUnderstood,
            .message = problem.at("message"),
            .place = lang::Place{paths.at(problem.at("file")), problem.at("line"), problem.at("column")}};
}

DeclaredBehaviour behaviourFrom(const json& object, const std::vector<std::string>& paths) {
    return {.module = object.at("name"),
            .callbacks = field<std::vector<FunctionName>>(object, "callbacks"),
            .ifUnknown = object.contains("problem") ? diagnosticFrom(object.at("problem"), paths) : lang::Diagnostic{}};
}

} // namespace

std::optional<Unit> unitFrom(const json& reply, lang::Diagnostics& diagnostics) {
    Unit unit;
    reply.at("files").get_to(unit.paths);
    bool hasError = false;
    for (const json& problem : reply.at("problems")) {
        hasError = diagnostics.emplace_back(diagnosticFrom(problem, unit.paths)).isError() || hasError;
    }
    if (hasError) {
        return std::nullopt;
    }
    reply.at("module").get_to(unit.module);
    reply.at("routines").get_to(unit.routines);
    reply.at("unseen").get_to(unit.unseen);
    reply.at("callbacks").get_to(unit.callbacks);
    for (const json& node : reply.at("nodes")) {
        unit.nodes.push_back(nodeFrom(node));
        unit.facts.push_back(factsFrom(node));
    }
    for (const json& scope : reply.at("scopes")) {
        unit.scopes.push_back(scopeFrom(scope));
    }
    for (const json& word : reply.at("plain_words")) {
        unit.plainWords.push_back(rangeFrom(word));
    }
    for (const json& behaviour : reply.at("behaviours")) {
        unit.behaviours.push_back(behaviourFrom(behaviour, unit.paths));
    }
    return unit;
}

} // namespace zrule::languages::erlang
