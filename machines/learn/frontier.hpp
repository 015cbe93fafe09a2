#pragma once

#include "machines/learn/observations.hpp"

namespace zrule::machines {

// What L# knows: a basis of observed words that are pairwise apart, and for each transition from the basis, the states
// that it is not apart from. States are numbered as they join the basis, and transitions as in a Mealy.
class Frontier {
public:
    Frontier(const Observations& observations, Input inputs);

    [[nodiscard]] State states() const { return static_cast<State>(basis_.size()); }

    [[nodiscard]] std::size_t transitions() const { return candidates_.size(); }

    [[nodiscard]] std::size_t transition(State state, Input input) const {
        return std::size_t{state} * inputs_ + input;
    }

    [[nodiscard]] Node nodeOf(State state) const { return basis_[state]; }

    // `none` if it has not been observed.
    [[nodiscard]] Node nodeAfter(std::size_t transition) const {
        return observations_.child(basis_[transition / inputs_], static_cast<Input>(transition % inputs_));
    }

    // Only of a transition that has been observed. In increasing order.
    [[nodiscard]] const std::vector<State>& candidates(std::size_t transition) const { return candidates_[transition]; }

    // Its only candidate, or `none`.
    [[nodiscard]] State target(std::size_t transition) const {
        return candidates_[transition].size() == 1 ? candidates_[transition].front() : none;
    }

    // Whether its word is that of a state.
    [[nodiscard]] bool isInBasis(std::size_t transition) const {
        return target(transition) != none && basis_[target(transition)] == nodeAfter(transition);
    }

    // Takes in all that has been observed since the last call.
    void update();

    // Makes a state of an observed transition that has no candidate. False if there is none.
    bool promoteAny();

private:
    void addState(Node node);
    void open(std::size_t transition);
    void addCandidate(std::size_t transition, State state);
    void follow(WordView word);
    void noteIfIsolated(std::size_t transition);

    const Observations& observations_;
    Input inputs_;
    std::vector<Node> basis_;
    std::vector<std::vector<State>> candidates_;
    std::vector<bool> isOpen_;                      // by transition: whether its candidates have been listed
    std::vector<std::vector<std::size_t>> claimed_; // by state: the transitions that have had it as a candidate
    std::vector<std::size_t> isolated_;
    Node seen_; // the nodes before this one have been taken in
};

} // namespace zrule::machines
