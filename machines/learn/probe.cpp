#include "machines/learn/probe.hpp"

#include <algorithm>
#include <map>

namespace zrule::machines {
namespace {

class ProbeSearch {
public:
    ProbeSearch(const Observations& observations, const Frontier& frontier)
        : observations_(observations), frontier_(frontier) {}

    std::optional<Probe> run() {
        std::map<State, std::vector<Node>> claimants;
        for (std::size_t transition = 0; transition < frontier_.transitions(); ++transition) {
            if (frontier_.target(transition) == none) {
                for (const State candidate : frontier_.candidates(transition)) {
                    claimants[candidate].push_back(frontier_.nodeAfter(transition));
                }
            }
        }
        for (const auto& [state, nodes] : claimants) {
            probe_.state = state;
            search(nodes, {frontier_.nodeOf(state), state}, 0);
        }
        return best_;
    }

private:
    // Where the word so far leads from the state. Either may be `none`.
    struct Position {
        Node observed = none;
        State guessed = none;
    };

    using NodesByOutput = std::map<Output, std::vector<Node>>;

    // `claimants` have answered the word so far as the state is expected to, and `ruledOut` have not.
    void search(const std::vector<Node>& claimants, Position position, std::size_t ruledOut) {
        const auto wouldWin = [&](std::size_t gain) {
            return gain > bestGain_ || (best_ && gain == bestGain_ && probe_.word.size() < best_->word.size());
        };
        if (position.observed == none && wouldWin(ruledOut)) {
            best_ = probe_;
            bestGain_ = ruledOut;
        }
        if (!wouldWin(ruledOut + claimants.size())) {
            return;
        }
        std::map<Input, NodesByOutput> successors;
        for (const Node node : claimants) {
            for (Node child = observations_.firstChild(node); child != none; child = observations_.nextSibling(child)) {
                successors[observations_.lastInput(child)][observations_.output(child)].push_back(child);
            }
        }
        for (auto& [input, byOutput] : successors) {
            const Output expected = expectedOutput(position, input, byOutput);
            std::size_t others = 0;
            for (const auto& [output, nodes] : byOutput) {
                others += output == expected ? 0 : nodes.size();
            }
            probe_.word.push_back(input);
            search(byOutput[expected], after(position, input), ruledOut + others);
            probe_.word.pop_back();
        }
    }

    [[nodiscard]] Position after(Position position, Input input) const {
        Position next{.observed = position.observed == none ? none : observations_.child(position.observed, input)};
        if (position.guessed != none) {
            const std::vector<State>& candidates = frontier_.candidates(frontier_.transition(position.guessed, input));
            next.guessed = candidates.empty() ? none : candidates.front();
        }
        return next;
    }

    // With nothing to go by, it is the output that rules out fewest.
    [[nodiscard]] Output expectedOutput(Position position, Input input, const NodesByOutput& byOutput) const {
        Node known = after(position, input).observed;
        if (known == none && position.guessed != none) {
            known = frontier_.nodeAfter(frontier_.transition(position.guessed, input));
        }
        if (known != none) {
            return observations_.output(known);
        }
        return std::ranges::max_element(byOutput, {}, [](const auto& group) { return group.second.size(); })->first;
    }

    const Observations& observations_;
    const Frontier& frontier_;
    Probe probe_;
    std::optional<Probe> best_;
    std::size_t bestGain_ = 1;
};

} // namespace

std::optional<Probe> bestProbe(const Observations& observations, const Frontier& frontier) {
    return ProbeSearch(observations, frontier).run();
}

} // namespace zrule::machines
