#include "machines/learn/probe.hpp"

#include <algorithm>
#include <map>

namespace zrule::machines {
namespace {

class ProbeSearch {
public:
    ProbeSearch(const Observations& observations, const Frontier& frontier)
        : observations_(observations), frontier_(frontier) {}

    std::optional<Word> run(State state, const std::vector<Node>& claimants) {
        search(claimants, {frontier_.nodeOf(state), state}, 0);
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
            return gain > bestGain_ || (best_ && gain == bestGain_ && word_.size() < best_->size());
        };
        if (position.observed == none && wouldWin(ruledOut)) {
            best_ = word_;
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
            word_.push_back(input);
            search(byOutput[expected], after(position, input), ruledOut + others);
            word_.pop_back();
        }
    }

    [[nodiscard]] Position after(Position position, Input input) const {
        Position next{.observed = position.observed == none ? none : observations_.child(position.observed, input)};
        if (position.guessed != none) {
            next.guessed = frontier_.firstCandidate(frontier_.transition(position.guessed, input));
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
    Word word_;
    std::optional<Word> best_;
    std::size_t bestGain_ = 1;
};

} // namespace

std::optional<Word> bestProbe(const Observations& observations, const Frontier& frontier, State state,
                              const std::vector<Node>& claimants) {
    return ProbeSearch(observations, frontier).run(state, claimants);
}

} // namespace zrule::machines
