#include "changes/impact/code_impact.hpp"

#include "changes/impact/slice.hpp"
#include "languages/erlang/erlang.hpp"
#include "languages/registry.hpp"

#include <fmt/core.h>

namespace zrule::changes {
namespace {

using languages::erlang::Change;
using languages::erlang::ComparedFunction;
using languages::erlang::Point;
using Role = Point::Role;

std::string nameOf(const ComparedFunction& function) {
    return fmt::format("{}:{}/{}", function.module, function.name, function.arity);
}

// Empty for a point that a reader need not know of.
std::string describe(const Point& point, std::uint32_t element) {
    const std::string part = element == 0 ? "" : fmt::format("element {} of ", element);
    switch (point.role) {
    case Role::Changed:
        return "changed here";
    case Role::Result:
        return part + "its result may differ";
    case Role::Course:
        return "it may run otherwise";
    case Role::Sends:
        return "what it sends may differ";
    case Role::Export:
        return "its export was added or removed";
    case Role::Call:
        return "calls it";
    case Role::Receive:
        return "receives it";
    case Role::Dynamic:
        return "a dynamic call of " + point.subject + " may reach it";
    case Role::Named:
        return "a library may call back into " + point.subject;
    case Role::Mailbox:
        return part + (point.subject.empty() ? "a message" : "a message " + point.subject) + " may differ";
    case Role::Shared:
        return "tables, processes or files may differ";
    default:
        return "";
    }
}

std::vector<Step> stepsOf(const Change& change, const std::vector<Reached>& chain) {
    std::vector<Step> steps;
    Role previous = Role::Inner;
    for (const auto& [id, element] : chain) {
        const Point& point = change.points[id];
        const bool readsShared = point.role == Role::Call && previous == Role::Shared;
        Step step{.text = readsShared ? "makes a call that may read them" : describe(point, element)};
        if (step.text.empty() || (point.role == Role::Mailbox && previous == Role::Mailbox)) {
            continue;
        }
        previous = point.role;
        if (point.function) {
            const ComparedFunction& function = change.functions[*point.function];
            step.subject = nameOf(function);
            step.place = point.line == 0 ? function.place : lang::Place{function.place.file, point.line, point.column};
        }
        steps.push_back(std::move(step));
    }
    return steps;
}

Subject::Status statusOf(const ComparedFunction& function, bool isReached) {
    switch (function.status) {
    case ComparedFunction::Status::Changed:
        return Subject::Status::Changed;
    case ComparedFunction::Status::Added:
        return Subject::Status::Added;
    case ComparedFunction::Status::Removed:
        return Subject::Status::Removed;
    default:
        return isReached ? Subject::Status::Affected : Subject::Status::Unaffected;
    }
}

} // namespace

std::vector<Subject> impactOf(const Change& change, double timeout) {
    const Slice slice(change.graph, timeout);
    std::vector<std::vector<Reached>> chains(change.functions.size());
    for (languages::PointId id = 0; id < change.points.size(); ++id) {
        const Point& point = change.points[id];
        const bool isBehaviour = point.role == Role::Result || point.role == Role::Course || point.role == Role::Sends;
        if (!isBehaviour || !point.function) {
            continue;
        }
        std::vector<Reached> chain = slice.chainTo(id);
        std::vector<Reached>& shortest = chains[*point.function];
        if (!chain.empty() && (shortest.empty() || chain.size() < shortest.size())) {
            shortest = std::move(chain);
        }
    }
    std::vector<Subject> subjects;
    for (std::size_t index = 0; index < change.functions.size(); ++index) {
        const ComparedFunction& function = change.functions[index];
        subjects.push_back({.name = nameOf(function),
                            .kind = function.framework,
                            .status = statusOf(function, !chains[index].empty()),
                            .place = function.place,
                            .chain = stepsOf(change, chains[index])});
    }
    return subjects;
}

languages::erlang::Version versionAt(const std::string& root, const std::string& otherRoot,
                                     const std::vector<std::string>& includePaths) {
    namespace fs = std::filesystem;
    languages::erlang::Version version{.units = languages::findUnits(*languages::erlang::makeLanguage(), {root})};
    for (const std::string& path : includePaths) {
        const fs::path withinOther = fs::proximate(path, otherRoot);
        const bool isOfOther = *withinOther.begin() != "..";
        if (const fs::path own = root / (isOfOther ? withinOther : fs::path(path)); fs::is_directory(own)) {
            version.includePaths.push_back(own);
        }
        version.includePaths.push_back(path);
    }
    return version;
}

} // namespace zrule::changes
