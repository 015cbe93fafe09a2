#include "languages/c/clang/linking.hpp"

#include <algorithm>
#include <map>

namespace zrule::languages::c {
namespace {

class CallGraph {
public:
    CallGraph(const Program& program, std::vector<Body>& bodies) : program_(program), bodies_(bodies) {
        for (Body& body : bodies) {
            byDeclaration_[body.function] = &body;
            if (const Node& function = program.nodes[body.function]; function.isLinked) {
                // Of two definitions, it is not known which is meant.
                const auto [entry, isFirst] = byName_.emplace(*function.name, &body);
                entry->second = isFirst ? &body : nullptr;
            }
        }
    }

    // Null if it is not known.
    [[nodiscard]] const Body* calleeOf(NodeId call) const {
        const std::optional<NodeId> declaration = program_.nodes[call].declaration;
        if (!declaration) {
            return nullptr;
        }
        if (const auto found = byDeclaration_.find(*declaration); found != byDeclaration_.end()) {
            return found->second;
        }
        const auto found = byName_.find(*program_.nodes[call].name);
        return program_.nodes[*declaration].isLinked && found != byName_.end() ? found->second : nullptr;
    }

    [[nodiscard]] bool hasEffect(NodeId call) const {
        const Body* callee = calleeOf(call);
        return callee == nullptr || callee->hasEffect;
    }

    [[nodiscard]] bool mayFail(NodeId call) const { return !ending_.contains(calleeOf(call)); }

    // A function is known to end only once all that it calls are, so a recursive one never is.
    void spread() {
        for (bool hasChanged = true; std::exchange(hasChanged, false);) {
            for (Body& body : bodies_) {
                if (!body.hasEffect && std::ranges::any_of(body.calls, [&](NodeId call) { return hasEffect(call); })) {
                    body.hasEffect = hasChanged = true;
                }
                if (!body.mayFail && !ending_.contains(&body) &&
                    std::ranges::none_of(body.calls, [&](NodeId call) { return mayFail(call); })) {
                    hasChanged = ending_.insert(&body).second;
                }
            }
        }
    }

private:
    const Program& program_;
    std::vector<Body>& bodies_;
    std::map<NodeId, const Body*> byDeclaration_;
    std::map<std::string, const Body*> byName_;
    std::set<const Body*> ending_;
};

void joinTokens(Program& program) {
    std::map<Range, NodeId> firstAt;
    for (NodeId id = 0; id < program.nodes.size(); ++id) {
        if (Node& node = program.nodes[id]; node.nameRange) {
            if (const auto [first, isFirst] = firstAt.emplace(*node.nameRange, id); !isFirst) {
                node.token = program.nodes[first->second].token = first->second;
            }
        }
    }
}

} // namespace

void link(Program& program, Linking linking) {
    CallGraph graph(program, linking.bodies);
    graph.spread();
    linking.pinned.insert("main");
    for (NodeId id = 0; id < program.nodes.size(); ++id) {
        Node& node = program.nodes[id];
        if (node.kind == Kind::Call) {
            node.hasEffect = graph.hasEffect(id);
            node.mayFail = graph.mayFail(id);
        }
        if (node.kind == Kind::Use && node.declaration && linking.addressed.contains(*node.declaration)) {
            node.hasEffect = true;
        }
        const bool isForeign =
            node.isLinked && (!linking.defined.contains(*node.name) || linking.pinned.contains(*node.name));
        if (isForeign || (node.nameRange && linking.otherSpellings.contains(*node.nameRange))) {
            node.isFixed = true;
        }
    }
    joinTokens(program);
    program.reserved.assign(linking.reserved.begin(), linking.reserved.end());
}

} // namespace zrule::languages::c
