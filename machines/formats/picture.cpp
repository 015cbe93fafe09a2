#include "machines/formats/picture.hpp"

#include "languages/codes.hpp"
#include "languages/edit/folder.hpp"
#include "machines/formats/draft.hpp"
#include "machines/formats/references.hpp"
#include "process/child.hpp"
#include "spec-lang/diagnostics/codes.hpp"
#include "spec-lang/source/text.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <system_error>

namespace zrule::machines {
namespace {

// Each is told apart by its line as well as its colour.
std::string_view styleOf(Emphasis emphasis) {
    switch (emphasis) {
    case Emphasis::Faint:
        return R"( color="gray60" fontcolor="gray50" style="dashed")";
    case Emphasis::Used:
        return R"( color="#1a6b32" fontcolor="#1a6b32" penwidth=1.5)";
    case Emphasis::Wrong:
        return R"( color="#c01c28" fontcolor="#c01c28" penwidth=3.5)";
    default:
        return "";
    }
}

} // namespace

std::string pictureOf(const Mealy& machine, const std::vector<Emphasis>& emphases) {
    const Labels labels(machine);
    std::string text = "digraph machine {\n  node [shape=\"ellipse\" fontname=\"Helvetica\"];\n"
                       "  edge [fontname=\"Helvetica\" fontsize=10];\n  __start0 [shape=\"point\"];\n";
    text += fmt::format("  __start0 -> {};\n", dotName(machine.stateNames[machine.initial]));
    for (State state = 0; state < machine.size(); ++state) {
        std::map<std::pair<State, Emphasis>, std::vector<std::string>> edges;
        for (Input input = 0; input < machine.inputs.size(); ++input) {
            if (const Emphasis emphasis = emphases[machine.transition(state, input)]; emphasis != Emphasis::Hidden) {
                edges[{machine.step(state, input).target, emphasis}].push_back(labels.of(state, input));
            }
        }
        for (const auto& [end, lines] : edges) {
            text += fmt::format("  {} -> {} [label=\"{}\"{}];\n", dotName(machine.stateNames[state]),
                                dotName(machine.stateNames[end.first]), fmt::join(lines, "\\n"), styleOf(end.second));
        }
    }
    return text + "}\n";
}

std::string rendered(const std::string& dot, const std::string& format) {
    constexpr process::Seconds limit{60};
    const languages::ScratchFolder folder;
    folder.hold({{"machine.dot", dot}});
    process::Completion run;
    try {
        run = process::runChild({"dot", "-T" + format, (folder.path() / "machine.dot").string()}, limit,
                                {.maxLineBytes = lang::SourceSet::maxSourceBytes});
    } catch (const std::system_error& error) {
        throw lang::Failure(
            {.code = &languages::codes::missingTool,
             .message = "a picture needs Graphviz, and `dot` cannot be started: " + error.code().message(),
             .help = "install it (Debian: graphviz), or write a .dot file"});
    }
    if (run.status != process::Reception::Status::Closed) {
        throw lang::Failure(
            {.code = &lang::codes::inputLimit,
             .message = fmt::format("Graphviz did not lay this machine out within {:g} s", limit.count()),
             .help = "--hide OUTPUT leaves transitions out, and a .dot file needs no layout"});
    }
    if (!run.succeeded()) {
        throw lang::Failure(lang::codes::unwritableFile, {},
                            fmt::format("Graphviz {}: {}", run.ending, lang::trimmed(run.errors)));
    }
    return run.output;
}

std::string dotName(std::string_view name) {
    if (name.starts_with(startPrefix)) {
        return '"' + disguised(name) + '"';
    }
    const auto isDigit = [](unsigned char letter) { return std::isdigit(letter) != 0; };
    const auto isPlain = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
    const std::string lower = boost::to_lower_copy(std::string(name));
    constexpr std::array<std::string_view, 7> reserved{"", "node", "edge", "graph", "digraph", "subgraph", "strict"};
    const bool isBare = std::ranges::count(reserved, lower) == 0 && std::ranges::all_of(name, isPlain) &&
                        (!isDigit(name.front()) || std::ranges::all_of(name, isDigit));
    return isBare ? std::string(name) : '"' + escaped(name) + '"';
}

} // namespace zrule::machines
