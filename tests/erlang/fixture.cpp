#include "tests/erlang/fixture.hpp"

#include "languages/erlang/erlang.hpp"
#include "languages/program/places.hpp"
#include "languages/program/resolution.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cstdlib>

namespace zrule::tests {

using languages::Node;
using languages::NodeId;

languages::Language& erlang() {
    static const Workspace cache;
    static const std::unique_ptr<languages::Language> language = [] {
        ::setenv("XDG_CACHE_HOME", cache.path().c_str(), 1);
        return languages::erlang::makeLanguage();
    }();
    return *language;
}

ErlangSources::ErlangSources(const languages::SourceFiles& files, const languages::ReadOptions& options) {
    for (const auto& [path, text] : files) {
        workspace.write(path, text);
        if (erlang().isUnit(path)) {
            units.push_back(workspace.path() / path);
        }
    }
    program = erlang().read(units, options, diagnostics);
    // In every test, names and scopes alone must give the walker's own answers.
    const std::vector<std::optional<NodeId>> declarations = languages::resolve(program);
    for (NodeId id = 0; id < program.nodes.size(); ++id) {
        if (declarations[id] != program.nodes[id].declaration) {
            FAIL_CHECK("the state resolves the name at ", languages::Places(program).placeOf(id), " otherwise");
        }
    }
}

ErlangSources::ErlangSources(std::string_view body)
    : ErlangSources(languages::SourceFiles{{"m.erl", "-module(m).\n" + std::string(body) + '\n'}}) {}

std::vector<NodeId> ErlangSources::named(std::string_view name) const {
    std::vector<NodeId> found;
    for (NodeId id = 0; id < program.nodes.size(); ++id) {
        if (program.nodes[id].name == name) {
            found.push_back(id);
        }
    }
    std::ranges::stable_sort(found, {}, [&](NodeId id) { return program.nodes[id].nameRange; });
    return found;
}

const Node& ErlangSources::spelt(std::string_view wanted) const {
    const auto found = std::ranges::find(program.nodes, wanted, [&](const Node& node) { return text(node.range); });
    REQUIRE_MESSAGE(found != program.nodes.end(), "no node is spelt ", std::string(wanted));
    return *found;
}

std::string ErlangSources::bindings(std::string_view name) const {
    std::vector<NodeId> seen;
    std::string letters;
    for (const NodeId id : named(name)) {
        const Node& node = program.nodes[id];
        const std::optional<NodeId> declaration = isDeclaring(node.kind) ? id : node.declaration;
        if (declaration && std::ranges::count(seen, *declaration) == 0) {
            seen.push_back(*declaration);
        }
        const char first = declaration == id ? 'A' : 'a';
        letters +=
            declaration ? static_cast<char>(first + (std::ranges::find(seen, *declaration) - seen.begin())) : '?';
    }
    return letters;
}

bool ErlangSources::isFixed(std::string_view name) const {
    REQUIRE_FALSE(named(name).empty());
    return std::ranges::any_of(named(name), [&](NodeId id) { return program.nodes[id].isFixed; });
}

std::string ErlangSources::text(const std::optional<languages::Range>& range) const {
    return range ? std::string(languages::textOf(program, *range)) : "";
}

languages::Behaviour ErlangSources::observe(double seconds) const {
    return erlang().observe(units, {}, process::Seconds(seconds));
}

} // namespace zrule::tests
