#include "changes/validate/symbolic/operations.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace zrule::changes::symbolic {
namespace {

constexpr std::size_t mostBytes = std::size_t{4} << 20U;
constexpr std::size_t deepestIndentation = 40;

std::string outcomeOf(const Path& path) {
    if (path.ending.kind == Ending::Kind::Undefined) {
        return "undefined";
    }
    const std::string outcome = path.ending.kind == Ending::Kind::Finished ? path.ending.outcome : "unknown";
    return path.isDefined.is(true)
               ? outcome
               : fmt::format("(if {} then {} else undefined)", textOf(path.isDefined, Spelling::Z), outcome);
}

// The paths agree on their first `depth` forks. As one conditional, they give each input exactly one outcome.
void writeTree(std::span<const Path> paths, std::size_t depth, std::string& text) {
    if (paths.size() == 1) {
        text += outcomeOf(paths.front());
    } else {
        const auto middle =
            std::ranges::partition_point(paths, [&](const Path& path) { return path.forks[depth].holds; });
        const std::string newLine = "\n" + std::string(std::min(4 + 2 * depth, deepestIndentation), ' ');
        text += "if " + textOf(paths.front().forks[depth].condition, Spelling::Z) + newLine + "then ";
        writeTree({paths.begin(), middle}, depth + 1, text);
        text += newLine + "else ";
        writeTree({middle, paths.end()}, depth + 1, text);
    }
    if (text.size() > mostBytes) {
        throw Beyond{fmt::format("more than {} MiB of Z", mostBytes >> 20U)};
    }
}

std::string operationOf(std::string_view name, const std::vector<Path>& paths) {
    std::string text =
        fmt::format("\nschema {}\n  Arguments\n  outcome, outcome' : OUTCOME\nwhere\n  outcome' =\n    ", name);
    writeTree(paths, 0, text);
    return text + "\nend\n";
}

std::string linesOf(const std::vector<std::string>& lines, const char* ifNone) {
    return lines.empty() ? ifNone : fmt::format("{}", fmt::join(lines, "\n  "));
}

// Empty if the version has none of the outcomes that are left out.
std::string exclusionFrom(const Lifting& lifting, Age age) {
    const std::vector<Path>& paths = lifting.paths[age];
    const auto mayBeUnknown = [](const Path& path) {
        return path.ending.kind != Ending::Kind::Finished && path.ending.kind != Ending::Kind::Undefined;
    };
    std::vector<std::string_view> claims;
    if (std::ranges::any_of(paths, mayBeUnknown)) {
        claims.emplace_back("outcome' /= unknown");
    }
    if (age == Age::Old && std::ranges::any_of(paths, [](const Path& path) { return !path.hazards.empty(); })) {
        claims.emplace_back("outcome' /= undefined");
    }
    return claims.empty() ? ""
                          : fmt::format("exists outcome, outcome' : OUTCOME | {} @ {}", age == Age::Old ? "Old" : "New",
                                        fmt::join(claims, " and "));
}

} // namespace

std::string operationsOf(const Lifting& lifting) {
    std::vector exclusions{exclusionFrom(lifting, Age::Old), exclusionFrom(lifting, Age::New)};
    std::erase(exclusions, "");
    const std::string schemas =
        fmt::format("\nschema Arguments\n  {}\nwhere\n  {}\nend\n", linesOf(lifting.declarations, "none? : {0}"),
                    linesOf(lifting.constraints, "true")) +
        operationOf("Old", lifting.paths.before) + operationOf("New", lifting.paths.after) +
        fmt::format("\nschema Comparable\n  Arguments\nwhere\n  {}\nend\n", linesOf(exclusions, "true"));
    const bool divides =
        schemas.find("quotient(") != std::string::npos || schemas.find("remainder(") != std::string::npos;
    return "-- Two versions of a function. To compare them: zrule equiv FILE OldCompared NewCompared\n\n" +
           lifting.types + (divides ? "\n" + std::string(divisionInZ()) : "") + schemas +
           "\nOldCompared == Comparable and Old\nNewCompared == Comparable and New\n";
}

std::string conditionOf(const Path& path) {
    std::string text = "true";
    for (const Fork& fork : path.forks) {
        text += " and (" + textOf(fork.holds ? fork.condition : !fork.condition, Spelling::Z) + ")";
    }
    return text;
}

} // namespace zrule::changes::symbolic
