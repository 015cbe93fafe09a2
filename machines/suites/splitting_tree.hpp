#pragma once

#include "machines/model/mealy.hpp"

namespace zrule::machines {

// Blocks of states, each split into its children by the outputs to one word.
class SplittingTree {
public:
    enum class Words : std::uint8_t {
        Shortest,  // every leaf of a minimal machine is then one state
        Injective, // Lee and Yannakakis's: no word merges two states of its block before it has told them apart
    };

    SplittingTree(const Mealy& machine, Words words);

    // The word of the least block that holds these states, which do not all answer it alike. Empty for a leaf.
    [[nodiscard]] Word separator(std::span<const State> states) const;

    // The words of all blocks.
    [[nodiscard]] std::vector<Word> separators() const;

private:
    using BlockNumber = std::uint32_t;

    // Its states are a stretch of `states_`. Its word is `input`, and then the word of the block `rest`, if any.
    struct Block {
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
        BlockNumber parent = none;
        BlockNumber firstChild = none;
        BlockNumber childrenEnd = none;
        Input input = none;
        BlockNumber rest = none;
        std::uint32_t length = 0;
    };

    struct Split {
        Input input = none;
        BlockNumber rest = none;
        std::uint32_t length = none;
    };

    [[nodiscard]] std::span<const State> members(BlockNumber block) const;
    [[nodiscard]] BlockNumber leastBlockAround(std::uint32_t firstPosition, std::uint32_t lastPosition) const;
    [[nodiscard]] BlockNumber childHolding(BlockNumber block, State state) const;
    [[nodiscard]] Word wordOf(BlockNumber block) const;
    [[nodiscard]] Split splitBy(BlockNumber leaf, Input input) const;
    [[nodiscard]] bool isInjective(BlockNumber leaf, Input input) const;
    [[nodiscard]] Split shortestSplit(BlockNumber leaf) const;
    void divide(BlockNumber leaf, const Split& split);

    const Mealy& machine_;
    Words words_;
    std::vector<State> states_;
    std::vector<std::uint32_t> positions_; // in `states_`
    std::vector<BlockNumber> leafAt_;      // by position
    std::vector<Block> blocks_;
};

} // namespace zrule::machines
