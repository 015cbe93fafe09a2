#include "tests/c/fixture.hpp"

#include "languages/c/c.hpp"
#include "languages/program/places.hpp"

#include <doctest/doctest.h>

#include <regex>
#include <set>

namespace zrule::tests {

using languages::Node;

CProgram::CProgram(const languages::SourceFiles& files) {
    std::vector<std::filesystem::path> units;
    for (const auto& [path, text] : files) {
        workspace.write(path, text);
        if (path.ends_with(".c")) {
            units.push_back(workspace.path() / path);
        }
    }
    std::ranges::sort(units);
    program = languages::c::makeLanguage()->read(units, {}, diagnostics);
}

std::vector<Node> CProgram::named(std::string_view name) const {
    std::vector<Node> nodes = program.nodes;
    std::erase_if(nodes, [&](const Node& node) { return node.name != name; });
    REQUIRE_MESSAGE(!nodes.empty(), name);
    return nodes;
}

Node CProgram::spanning(std::string_view text) const {
    const auto found = std::ranges::find_if(
        program.nodes, [&](const Node& node) { return node.range && textOf(program, *node.range) == text; });
    REQUIRE_MESSAGE(found != program.nodes.end(), text);
    return *found;
}

Run CProgram::rename(const std::string& place, const std::string& name) const {
    return workspace.zrule({"run", projectFile("specs/c/rename.zr"), "--op", "Rename", "--language", "c", "--sources",
                            ".", "--in", "node=" + place, "--in", "new=" + name});
}

Run CProgram::reorder(const std::string& place, const std::string& order) const {
    return workspace.zrule({"run", projectFile("specs/c/reorder_arguments.zr"), "--op", "ReorderArguments",
                            "--language", "c", "--sources", ".", "--in", "node=" + place, "--in", "order=" + order});
}

std::string CProgram::patched(const Run& run, const std::string& file) const {
    INFO(run.out, run.err);
    REQUIRE(run.exitCode == 0);
    REQUIRE(workspace.execute({"patch", "-p1", "--binary", "--fuzz=0"}, run.out).exitCode == 0);
    return workspace.read(file);
}

languages::SourceFiles sampleFiles() {
    languages::SourceFiles files;
    for (const std::string name : {"other.c", "scopes.c", "shared.h"}) {
        files.push_back({name, Workspace().read(projectFile("tests/c/samples/" + name))});
    }
    return files;
}

void checkAgainstModel(const CProgram& read) {
    using Bindings = std::set<std::pair<std::size_t, std::size_t>>;
    Bindings byClang;
    for (std::size_t id = 0; id < read.program.nodes.size(); ++id) {
        const Node& node = read.program.nodes[id];
        if (node.nameRange) {
            CHECK(textOf(read.program, *node.nameRange) == *node.name);
        } else if (node.name) {
            CHECK(node.isFixed);
        }
        if (node.declaration) {
            byClang.emplace(id, *node.declaration);
        }
    }
    REQUIRE(read.workspace.zrule({"snapshot", "c", ".", "--out", "program.json"}).exitCode == 0);
    // `Binds` includes the invariant, so it holds of nothing in a state that breaks it.
    const Run run = read.workspace.zrule(
        {"eval", projectFile("specs/c/c.zr"), "--state", "program.json", "-e", "{u, d : NODE | CProgram and Binds}"});
    INFO(run.err);
    Bindings byModel;
    const std::regex pair(R"(n(\d+) \|-> n(\d+))");
    for (std::sregex_iterator match(run.out.begin(), run.out.end(), pair), end; match != end; ++match) {
        byModel.emplace(std::stoul((*match)[1]), std::stoul((*match)[2]));
    }
    CHECK(!byModel.empty());
    CHECK(byModel == byClang);
}

} // namespace zrule::tests
