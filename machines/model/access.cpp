#include "machines/model/access.hpp"

namespace zrule::machines {

AccessTree::AccessTree(const Mealy& machine) : arrivals_(machine.size()), order_{machine.initial} {
    arrivals_[machine.initial].depth = 0;
    for (std::size_t next = 0; next < order_.size(); ++next) {
        const State source = order_[next];
        for (Input input = 0; input < machine.inputs.size(); ++input) {
            const State target = machine.step(source, input).target;
            if (arrivals_[target].depth == none) {
                arrivals_[target] = {source, input, arrivals_[source].depth + 1};
                order_.push_back(target);
            }
        }
    }
}

Word AccessTree::word(State state) const {
    Word word(depth(state));
    for (auto input = word.rbegin(); input != word.rend(); ++input) {
        *input = arrivals_[state].input;
        state = arrivals_[state].source;
    }
    return word;
}

std::vector<std::vector<Incoming>> incomingTransitions(const Mealy& machine) {
    std::vector<std::vector<Incoming>> incoming(machine.size());
    for (State source = 0; source < machine.size(); ++source) {
        for (Input input = 0; input < machine.inputs.size(); ++input) {
            incoming[machine.step(source, input).target].push_back({source, input});
        }
    }
    return incoming;
}

} // namespace zrule::machines
