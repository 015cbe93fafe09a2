#include "languages/erlang/read/effects.hpp"

#include <algorithm>

namespace zrule::languages::erlang {
namespace {

struct Routine {
    std::vector<RoutineId> callers; // once for each call
    std::size_t doubts = 0;         // its own failures, and its calls of routines not yet known to be safe
    bool hasEffect = false;
};

std::vector<RoutineId> routinesWhere(const std::vector<Routine>& routines, bool (*holds)(const Routine&)) {
    std::vector<RoutineId> found;
    for (RoutineId routine = 0; routine < routines.size(); ++routine) {
        if (holds(routines[routine])) {
            found.push_back(routine);
        }
    }
    return found;
}

// Starts from those that hold, and visits each caller. One that `reach` accepts is visited from in turn.
void spread(std::vector<Routine>& routines, bool (*holds)(const Routine&), bool (*reach)(Routine&)) {
    for (std::vector<RoutineId> pending = routinesWhere(routines, holds); !pending.empty();) {
        const RoutineId callee = pending.back();
        pending.pop_back();
        for (const RoutineId caller : routines[callee].callers) {
            if (reach(routines[caller])) {
                pending.push_back(caller);
            }
        }
    }
}

// The routines that a node runs. A call of anything else is marked here.
std::vector<RoutineId> calleesOf(NodeId id, std::vector<Node>& nodes, const std::vector<NodeFacts>& facts) {
    Node& node = nodes[id];
    if (node.kind != Kind::Call || facts[id].isSettled) {
        return facts[id].runs;
    }
    if (!node.declaration) {
        node.hasEffect = node.mayFail = true;
        return {};
    }
    node.mayFail = node.mayFail || (node.qualifier && !nodes[*node.declaration].isExported);
    return {*facts[*node.declaration].defines};
}

} // namespace

void spreadEffects(std::vector<Node>& nodes, const std::vector<NodeFacts>& facts, RoutineId routineCount) {
    std::vector<Routine> routines(routineCount);
    std::vector<std::pair<NodeId, RoutineId>> calls;
    for (NodeId id = 0; id < nodes.size(); ++id) {
        const NodeFacts& known = facts[id];
        for (const RoutineId callee : calleesOf(id, nodes, facts)) {
            calls.emplace_back(id, callee);
            if (known.routine) {
                routines[callee].callers.push_back(*known.routine);
                ++routines[*known.routine].doubts;
            }
        }
        if (const std::optional<RoutineId> owner = known.defines ? known.defines : known.routine) {
            routines[*owner].hasEffect |= nodes[id].hasEffect || known.isNative;
            routines[*owner].doubts += nodes[id].mayFail || known.isNative || known.isPartial ? 1 : 0;
        }
    }
    spread(
        routines, [](const Routine& routine) { return routine.hasEffect; },
        [](Routine& caller) { return !std::exchange(caller.hasEffect, true); });
    // Safety is what spreads here, so the routines of a cycle never get it.
    spread(
        routines, [](const Routine& routine) { return routine.doubts == 0; },
        [](Routine& caller) { return --caller.doubts == 0; });
    for (const auto& [id, callee] : calls) {
        nodes[id].hasEffect |= routines[callee].hasEffect;
        nodes[id].mayFail |= routines[callee].doubts > 0;
    }
}

} // namespace zrule::languages::erlang
