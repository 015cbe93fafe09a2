#include "languages/erlang/change.hpp"

#include "languages/codes.hpp"
#include "languages/erlang/read/helper.hpp"
#include "process/installation.hpp"

#include <nlohmann/json.hpp>

#include <map>

namespace zrule::languages::erlang {
namespace {

using nlohmann::json;

json requestFor(const Version& version) {
    std::vector<std::string> includes = version.includePaths;
    includes.push_back(process::dataFolder() / "erlang" / "include");
    return {{"units", std::vector<std::string>(version.units.begin(), version.units.end())}, {"includes", includes}};
}

lang::Place placeIn(const json& object) {
    return {object.at("file"), object.at("line"), object.at("column")};
}

ComparedFunction comparedFunctionFrom(const json& object) {
    using Status = ComparedFunction::Status;
    static const std::map<std::string, Status> statuses{
        {"same", Status::Same}, {"changed", Status::Changed}, {"added", Status::Added}, {"removed", Status::Removed}};
    return {.module = object.at("module"),
            .name = object.at("name"),
            .arity = object.at("arity"),
            .status = statuses.at(object.at("status")),
            .place = placeIn(object),
            .framework = object.at("test")};
}

Point pointFrom(const json& object) {
    using Role = Point::Role;
    static const std::map<std::string, Role> roles{
        {"changed", Role::Changed}, {"result", Role::Result}, {"course", Role::Course},   {"sends", Role::Sends},
        {"drives", Role::Drives},   {"export", Role::Export}, {"call", Role::Call},       {"receive", Role::Receive},
        {"dynamic", Role::Dynamic}, {"named", Role::Named},   {"mailbox", Role::Mailbox}, {"shared", Role::Shared},
        {"inner", Role::Inner}};
    return {.role = roles.at(object.at("role")),
            .function = object.contains("function")
                            ? std::optional<std::size_t>(object.at("function").get<std::size_t>())
                            : std::nullopt,
            .line = object.value("line", 0U),
            .column = object.value("column", 0U),
            .subject = object.value("subject", "")};
}

Dependence dependenceFrom(const json& link) {
    return {.kind = dependenceKindNamed(link.at(0).get_ref<const std::string&>()),
            .from = link.at(1),
            .to = link.at(2),
            .element = link.at(3)};
}

} // namespace

std::optional<Change> readChange(const Version& before, const Version& after,
                                 const std::vector<std::string>& definitions, lang::Diagnostics& diagnostics) {
    const json request{
        {"do", "dependences"}, {"old", requestFor(before)}, {"new", requestFor(after)}, {"definitions", definitions}};
    const json reply = Helper().require(request, after.units.front().string());
    for (const json& problem : reply.at("problems")) {
        diagnostics.push_back({.code = &codes::badSource, .message = problem.at("message"), .place = placeIn(problem)});
    }
    if (!reply.at("problems").empty()) {
        return std::nullopt;
    }
    Change change;
    std::ranges::transform(reply.at("functions"), std::back_inserter(change.functions), comparedFunctionFrom);
    std::ranges::transform(reply.at("points"), std::back_inserter(change.points), pointFrom);
    std::ranges::transform(reply.at("links"), std::back_inserter(change.graph.dependences), dependenceFrom);
    reply.at("changed").get_to(change.graph.changed);
    return change;
}

} // namespace zrule::languages::erlang
