#include "languages/program/resolution.hpp"

#include <map>
#include <string_view>

namespace zrule::languages {

std::vector<std::optional<NodeId>> resolve(const Program& state) {
    using Key = std::tuple<ScopeId, std::string_view, std::optional<std::uint32_t>>;
    std::map<Key, NodeId> declared;
    for (NodeId id = 0; id < state.nodes.size(); ++id) {
        if (const Node& node = state.nodes[id]; isDeclaring(node.kind) && node.name) {
            declared.emplace(Key(node.scope, *node.name, node.arity), id);
        }
    }
    std::vector<std::optional<NodeId>> declarations(state.nodes.size());
    for (NodeId id = 0; id < state.nodes.size(); ++id) {
        const Node& node = state.nodes[id];
        if (!isReferring(node.kind) || !node.name) {
            continue;
        }
        // The count ends the search where a snapshot's scopes form a cycle.
        std::optional scope = node.qualifier.value_or(node.scope);
        for (std::size_t left = state.scopes.size(); scope && left > 0; --left, scope = state.scopes[*scope].outer) {
            const auto found = declared.find(Key(*scope, *node.name, node.arity));
            if (found != declared.end() && state.nodes[found->second].step < node.step) {
                declarations[id] = found->second;
                break;
            }
        }
    }
    return declarations;
}

} // namespace zrule::languages
