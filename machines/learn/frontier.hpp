#pragma once

#include "machines/learn/observations.hpp"

namespace zrule::machines {

// What L# knows: a basis of observed words that are pairwise apart, and for each transition from the basis its
// candidates, the states that it is not apart from. States are numbered as they join, and transitions as in a Mealy.
// Only a transition's first candidate is watched, which is enough to notice when it has none. Watching all of them
// would make each query cost as much as there are transitions.
class Frontier {
public:
    Frontier(const Observations& observations, Input inputs);

    [[nodiscard]] State states() const { return static_cast<State>(basis_.size()); }

    [[nodiscard]] std::size_t transitions() const { return entries_.size(); }

    [[nodiscard]] std::size_t transition(State state, Input input) const {
        return std::size_t{state} * inputs_ + input;
    }

    [[nodiscard]] Node nodeOf(State state) const { return basis_[state]; }

    // `none` if it has not been observed.
    [[nodiscard]] Node nodeAfter(std::size_t transition) const { return entries_[transition].node; }

    // Whether its word is that of a state.
    [[nodiscard]] bool isInBasis(std::size_t transition) const { return entries_[transition].isInBasis; }

    // `none` if it has none, or has not been observed.
    [[nodiscard]] State firstCandidate(std::size_t transition) const { return entries_[transition].first; }

    // The same, but also `none` if it had others when they were last asked for.
    [[nodiscard]] State likelyTarget(std::size_t transition) const {
        return entries_[transition].others.empty() ? entries_[transition].first : none;
    }

    // Those after the first, which it must have.
    const std::vector<State>& otherCandidates(std::size_t transition);

    // The nodes of the transitions that have this candidate, and an earlier one.
    [[nodiscard]] std::vector<Node> claimantsOf(State state) const;

    // Takes in all that has been observed since the last call.
    void update();

    // Makes a state of an observed transition that has no candidate. False if there is none.
    bool promoteAny();

private:
    struct Entry {
        Node node = none;
        State first = none;
        std::vector<State> others; // holds every other candidate before `compared`
        State compared = 0;
        bool isInBasis = false;
    };

    void addState(Node node);
    void follow(WordView word);
    void watchNext(std::size_t transition);

    const Observations& observations_;
    Input inputs_;
    std::vector<Node> basis_;
    std::vector<Entry> entries_;                     // by transition
    std::vector<std::vector<std::size_t>> watchers_; // by state: the transitions whose first candidate it is
    std::vector<std::size_t> isolated_;
    Node seen_; // the nodes before this one have been taken in
};

} // namespace zrule::machines
