#include "machines/guards/plan.hpp"

#include "machines/model/access.hpp"

#include <queue>

namespace zrule::machines {
namespace {

class GuardPlanner {
public:
    GuardPlanner(const Mealy& machine, const GuardRequest& request)
        : machine_(machine), request_(request), incoming_(incomingTransitions(machine)), reachable_(reachableStates()) {
    }

    [[nodiscard]] GuardPlan enforcer() const {
        GuardPlan plan;
        if (request_.callsReset) {
            return plan;
        }
        if (request_.resetWord.empty()) {
            plan.homeward = firstInputsTowards({machine_.initial});
        }
        for (const State state : reachable_) {
            const bool getsHome = request_.resetWord.empty()
                                      ? plan.homeward[state] != none
                                      : machine_.after(state, request_.resetWord) == machine_.initial;
            if (state != machine_.initial && !getsHome) {
                plan.deadEnds.push_back({state});
            }
        }
        return plan;
    }

    [[nodiscard]] GuardPlan shield() const {
        GuardPlan plan{.legalising = std::vector<Input>(machine_.steps.size())};
        for (Input input = 0; input < machine_.inputs.size(); ++input) {
            std::vector<State> accepting;
            for (State state = 0; state < machine_.size(); ++state) {
                if (accepts(state, input)) {
                    accepting.push_back(state);
                }
            }
            const std::vector<Input> first = firstInputsTowards(accepting);
            for (State state = 0; state < machine_.size(); ++state) {
                plan.legalising[machine_.transition(state, input)] = first[state];
            }
        }
        for (const State state : reachable_) {
            for (Input input = 0; input < machine_.inputs.size(); ++input) {
                if (!accepts(state, input) && plan.legalising[machine_.transition(state, input)] == none) {
                    plan.deadEnds.push_back({state, input});
                }
            }
        }
        return plan;
    }

private:
    [[nodiscard]] bool accepts(State state, Input input) const {
        return request_.isAccepted[machine_.step(state, input).output];
    }

    [[nodiscard]] std::vector<State> reachableStates() const {
        std::vector<State> states{machine_.initial};
        std::vector<bool> isReached(machine_.size());
        isReached[machine_.initial] = true;
        for (std::size_t next = 0; next < states.size(); ++next) {
            for (Input input = 0; input < machine_.inputs.size(); ++input) {
                const State target = machine_.step(states[next], input).target;
                if (accepts(states[next], input) && !isReached[target]) {
                    isReached[target] = true;
                    states.push_back(target);
                }
            }
        }
        return states;
    }

    // Dijkstra's search, backwards. Of two words with the same weight, the shorter is cheaper.
    [[nodiscard]] std::vector<Input> firstInputsTowards(const std::vector<State>& goals) const {
        using Cost = std::pair<std::uint64_t, std::uint32_t>;
        using Entry = std::pair<Cost, State>;
        std::vector<std::optional<Cost>> costs(machine_.size());
        std::vector<Input> first(machine_.size(), none);
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> pending;
        for (const State goal : goals) {
            pending.emplace(costs[goal].emplace(), goal);
        }
        while (!pending.empty()) {
            const auto [cost, target] = pending.top();
            pending.pop();
            if (cost != costs[target]) {
                continue;
            }
            for (const auto [source, input] : incoming_[target]) {
                const Cost longer(cost.first + request_.weights[input], cost.second + 1);
                if (accepts(source, input) && (!costs[source] || longer < *costs[source])) {
                    costs[source] = longer;
                    first[source] = input;
                    pending.emplace(longer, source);
                }
            }
        }
        return first;
    }

    const Mealy& machine_;
    const GuardRequest& request_;
    std::vector<std::vector<Incoming>> incoming_;
    std::vector<State> reachable_;
};

} // namespace

GuardPlan planGuard(const Mealy& machine, const GuardRequest& request) {
    if (request.kind == GuardKind::Enforcer) {
        return GuardPlanner(machine, request).enforcer();
    }
    return request.kind == GuardKind::Shield ? GuardPlanner(machine, request).shield() : GuardPlan{};
}

} // namespace zrule::machines
