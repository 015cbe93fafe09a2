#include "machines/learn/frontier.hpp"

#include <algorithm>

namespace zrule::machines {

Frontier::Frontier(const Observations& observations, Input inputs)
    : observations_(observations), inputs_(inputs), seen_(observations.size()) {
    addState(Observations::root);
}

void Frontier::update() {
    for (; seen_ < observations_.size(); ++seen_) {
        if (observations_.firstChild(seen_) == none) {
            follow(observations_.word(seen_));
        }
    }
}

// A new word can be a witness only for the states and the one transition that lie on it.
void Frontier::follow(WordView word) {
    for (State state = 0; !word.empty();) {
        std::erase_if(claimed_[state], [&](std::size_t claimant) {
            if (!std::ranges::binary_search(candidates_[claimant], state)) {
                return true;
            }
            const bool isApart = observations_.differOn(nodeAfter(claimant), basis_[state], word);
            if (isApart) {
                std::erase(candidates_[claimant], state);
                noteIfIsolated(claimant);
            }
            return isApart;
        });
        const std::size_t transition = this->transition(state, word.front());
        word = word.subspan(1);
        if (!isOpen_[transition]) {
            open(transition);
            return;
        }
        if (!isInBasis(transition)) {
            const Node node = nodeAfter(transition);
            const auto isApart = [&](State candidate) { return observations_.differOn(node, basis_[candidate], word); };
            if (std::erase_if(candidates_[transition], isApart) > 0) {
                noteIfIsolated(transition);
            }
            return;
        }
        state = target(transition);
    }
}

bool Frontier::promoteAny() {
    std::erase_if(isolated_, [&](std::size_t transition) { return !candidates_[transition].empty(); });
    if (isolated_.empty()) {
        return false;
    }
    // Every later query about the state starts with this word.
    const std::size_t shortest = std::ranges::min(
        isolated_, {}, [&](std::size_t transition) { return observations_.word(nodeAfter(transition)).size(); });
    addState(nodeAfter(shortest));
    return true;
}

void Frontier::addState(Node node) {
    const State state = states();
    basis_.push_back(node);
    claimed_.emplace_back();
    for (std::size_t transition = 0; transition < transitions(); ++transition) {
        if (!isOpen_[transition] || isInBasis(transition)) {
            continue;
        }
        if (nodeAfter(transition) == node) {
            candidates_[transition] = {state};
        } else if (!observations_.witness(nodeAfter(transition), node)) {
            addCandidate(transition, state);
        }
    }
    const std::size_t first = transitions();
    candidates_.resize(first + inputs_);
    isOpen_.resize(first + inputs_);
    for (std::size_t transition = first; transition < transitions(); ++transition) {
        if (nodeAfter(transition) != none) {
            open(transition);
        }
    }
}

void Frontier::open(std::size_t transition) {
    isOpen_[transition] = true;
    for (State state = 0; state < states(); ++state) {
        if (!observations_.witness(nodeAfter(transition), basis_[state])) {
            addCandidate(transition, state);
        }
    }
    noteIfIsolated(transition);
}

void Frontier::addCandidate(std::size_t transition, State state) {
    candidates_[transition].push_back(state);
    claimed_[state].push_back(transition);
}

void Frontier::noteIfIsolated(std::size_t transition) {
    if (candidates_[transition].empty()) {
        isolated_.push_back(transition);
    }
}

} // namespace zrule::machines
