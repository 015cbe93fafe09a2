#include "machines/learn/frontier.hpp"

#include <algorithm>

namespace zrule::machines {

Frontier::Frontier(const Observations& observations, Input inputs)
    : observations_(observations), inputs_(inputs), seen_(observations.size()) {
    addState(Observations::root);
}

const std::vector<State>& Frontier::otherCandidates(std::size_t transition) {
    Entry& entry = entries_[transition];
    if (entry.isInBasis) {
        return entry.others;
    }
    const auto isApart = [&](State state) { return observations_.areApart(entry.node, basis_[state]); };
    std::erase_if(entry.others, isApart);
    for (; entry.compared < states(); ++entry.compared) {
        if (!isApart(entry.compared)) {
            entry.others.push_back(entry.compared);
        }
    }
    if (entry.others.empty()) {
        entry.others.shrink_to_fit();
    }
    return entry.others;
}

std::vector<Node> Frontier::claimantsOf(State state) const {
    std::vector<Node> nodes;
    for (const Entry& entry : entries_) {
        if (entry.first < state && !entry.isInBasis && !observations_.areApart(entry.node, basis_[state])) {
            nodes.push_back(entry.node);
        }
    }
    return nodes;
}

void Frontier::update() {
    for (; seen_ < observations_.size(); ++seen_) {
        if (observations_.firstChild(seen_) == none) {
            follow(observations_.word(seen_));
        }
    }
}

bool Frontier::promoteAny() {
    if (isolated_.empty()) {
        return false;
    }
    // Every later query about the state starts with this word.
    const std::size_t shortest = std::ranges::min(
        isolated_, {}, [&](std::size_t transition) { return observations_.word(nodeAfter(transition)).size(); });
    std::erase(isolated_, shortest);
    entries_[shortest].isInBasis = true;
    entries_[shortest].first = states();
    addState(nodeAfter(shortest));
    return true;
}

void Frontier::addState(Node node) {
    basis_.push_back(node);
    watchers_.emplace_back();
    for (const std::size_t transition : std::exchange(isolated_, {})) {
        watchNext(transition);
    }
    for (Input input = 0; input < inputs_; ++input) {
        entries_.push_back({.node = observations_.child(node, input)});
        if (entries_.back().node != none) {
            watchNext(transitions() - 1);
        }
    }
}

// A new word can be a witness only for the states and the one transition that lie on it.
void Frontier::follow(WordView word) {
    for (State state = 0; !word.empty();) {
        std::erase_if(watchers_[state], [&](std::size_t watcher) {
            if (firstCandidate(watcher) == state && observations_.differOn(nodeAfter(watcher), basis_[state], word)) {
                watchNext(watcher);
            }
            return firstCandidate(watcher) != state;
        });
        const std::size_t next = transition(state, word.front());
        Entry& entry = entries_[next];
        if (entry.node == none) {
            entry.node = observations_.child(basis_[state], word.front());
            watchNext(next);
            return;
        }
        word = word.subspan(1);
        if (!entry.isInBasis) {
            if (entry.first != none && observations_.differOn(entry.node, basis_[entry.first], word)) {
                watchNext(next);
            }
            return;
        }
        state = entry.first;
    }
}

// The transition has no first candidate, or is apart from it.
void Frontier::watchNext(std::size_t transition) {
    Entry& entry = entries_[transition];
    const auto isCandidate = [&](State state) { return !observations_.areApart(entry.node, basis_[state]); };
    const auto listed = std::ranges::find_if(entry.others, isCandidate);
    entry.first = listed == entry.others.end() ? none : *listed;
    entry.others.erase(entry.others.begin(), entry.first == none ? listed : listed + 1);
    for (; entry.first == none && entry.compared < states(); ++entry.compared) {
        entry.first = isCandidate(entry.compared) ? entry.compared : none;
    }
    (entry.first == none ? isolated_ : watchers_[entry.first]).push_back(transition);
}

} // namespace zrule::machines
