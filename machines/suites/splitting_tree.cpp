#include "machines/suites/splitting_tree.hpp"

#include <algorithm>
#include <numeric>

namespace zrule::machines {

// A round allows words of one more input than the last, which keeps each word as short as it can be.
SplittingTree::SplittingTree(const Mealy& machine, Words words)
    : machine_(machine), words_(words), states_(machine.size()), positions_(machine.size()), leafAt_(machine.size()),
      blocks_{{.end = machine.size()}} {
    std::iota(states_.begin(), states_.end(), 0);
    std::iota(positions_.begin(), positions_.end(), 0);
    std::vector<BlockNumber> leaves{0};
    bool mayGoOn = true;
    for (std::uint32_t longest = 1; mayGoOn; ++longest) {
        mayGoOn = false;
        std::vector<BlockNumber> pending = std::exchange(leaves, {});
        while (!pending.empty()) {
            const BlockNumber leaf = pending.back();
            pending.pop_back();
            const Split split = shortestSplit(leaf);
            mayGoOn = mayGoOn || split.input != none;
            if (split.length > longest) {
                leaves.push_back(leaf);
                continue;
            }
            divide(leaf, split);
            for (BlockNumber child = blocks_[leaf].firstChild; child < blocks_[leaf].childrenEnd; ++child) {
                if (members(child).size() > 1) {
                    pending.push_back(child);
                }
            }
        }
    }
}

Word SplittingTree::separator(std::span<const State> states) const {
    const auto [first, last] = std::ranges::minmax(states, {}, [&](State state) { return positions_[state]; });
    return wordOf(leastBlockAround(positions_[first], positions_[last]));
}

std::vector<Word> SplittingTree::separators() const {
    std::vector<Word> words;
    for (BlockNumber block = 0; block < blocks_.size(); ++block) {
        if (blocks_[block].input != none) {
            words.push_back(wordOf(block));
        }
    }
    return words;
}

std::span<const State> SplittingTree::members(BlockNumber block) const {
    return std::span(states_).subspan(blocks_[block].begin, blocks_[block].end - blocks_[block].begin);
}

SplittingTree::BlockNumber SplittingTree::leastBlockAround(std::uint32_t firstPosition,
                                                           std::uint32_t lastPosition) const {
    BlockNumber block = leafAt_[firstPosition];
    while (blocks_[block].end <= lastPosition) {
        block = blocks_[block].parent;
    }
    return block;
}

SplittingTree::BlockNumber SplittingTree::childHolding(BlockNumber block, State state) const {
    const auto found =
        std::ranges::upper_bound(blocks_.begin() + blocks_[block].firstChild,
                                 blocks_.begin() + blocks_[block].childrenEnd, positions_[state], {}, &Block::end);
    return static_cast<BlockNumber>(found - blocks_.begin());
}

Word SplittingTree::wordOf(BlockNumber block) const {
    Word word;
    for (; block != none && blocks_[block].input != none; block = blocks_[block].rest) {
        word.push_back(blocks_[block].input);
    }
    return word;
}

SplittingTree::Split SplittingTree::splitBy(BlockNumber leaf, Input input) const {
    const Output output = machine_.step(members(leaf).front(), input).output;
    std::uint32_t first = none;
    std::uint32_t last = 0;
    for (const State state : members(leaf)) {
        const Step& step = machine_.step(state, input);
        if (step.output != output) {
            return {.input = input, .length = 1};
        }
        first = std::min(first, positions_[step.target]);
        last = std::max(last, positions_[step.target]);
    }
    const BlockNumber around = leastBlockAround(first, last);
    return blocks_[around].input == none ? Split{} : Split{input, around, blocks_[around].length + 1};
}

bool SplittingTree::isInjective(BlockNumber leaf, Input input) const {
    std::vector<Step> steps;
    for (const State state : members(leaf)) {
        steps.push_back(machine_.step(state, input));
    }
    std::ranges::sort(steps);
    return std::ranges::adjacent_find(steps) == steps.end();
}

SplittingTree::Split SplittingTree::shortestSplit(BlockNumber leaf) const {
    Split best;
    for (Input input = 0; input < machine_.inputs.size() && best.length > 1; ++input) {
        const Split split = splitBy(leaf, input);
        if (split.length < best.length && (words_ == Words::Shortest || isInjective(leaf, input))) {
            best = split;
        }
    }
    return best;
}

void SplittingTree::divide(BlockNumber leaf, const Split& split) {
    std::vector<std::pair<std::uint32_t, State>> keyed;
    for (const State state : members(leaf)) {
        const Step& step = machine_.step(state, split.input);
        keyed.emplace_back(split.rest == none ? step.output : childHolding(split.rest, step.target), state);
    }
    std::ranges::sort(keyed);
    const auto firstChild = static_cast<BlockNumber>(blocks_.size());
    for (std::uint32_t index = 0; index < keyed.size(); ++index) {
        const std::uint32_t position = blocks_[leaf].begin + index;
        if (index == 0 || keyed[index].first != keyed[index - 1].first) {
            blocks_.push_back({.begin = position, .parent = leaf});
        }
        blocks_.back().end = position + 1;
        states_[position] = keyed[index].second;
        positions_[keyed[index].second] = position;
        leafAt_[position] = static_cast<BlockNumber>(blocks_.size() - 1);
    }
    Block& block = blocks_[leaf];
    block.firstChild = firstChild;
    block.childrenEnd = static_cast<BlockNumber>(blocks_.size());
    block.input = split.input;
    block.rest = split.rest;
    block.length = split.length;
}

} // namespace zrule::machines
