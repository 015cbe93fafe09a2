// Hopcroft's algorithm. Refining in rounds is simpler, but takes quadratic time on a counter.

#include "machines/model/minimise.hpp"

#include "machines/model/access.hpp"

#include <algorithm>
#include <numeric>

namespace zrule::machines {
namespace {

// Invariant: each block is a stretch of `states_`, with its marked states at the front.
class Partition {
public:
    explicit Partition(State size) : states_(size), positions_(size), blockOf_(size), blocks_{{0, 0, size}} {
        std::iota(states_.begin(), states_.end(), 0);
        std::iota(positions_.begin(), positions_.end(), 0);
    }

    [[nodiscard]] std::size_t size() const { return blocks_.size(); }

    [[nodiscard]] std::uint32_t blockOf(State state) const { return blockOf_[state]; }

    [[nodiscard]] std::span<const State> members(std::size_t block) const {
        return std::span(states_).subspan(blocks_[block].begin, blocks_[block].end - blocks_[block].begin);
    }

    // Parts these states, which are distinct, from the others. The smaller half of a block gets the new number.
    void separate(std::span<const State> states) {
        touched_.clear();
        for (const State state : states) {
            mark(state);
        }
        for (const std::uint32_t block : touched_) {
            split(block);
        }
    }

private:
    struct Block {
        std::uint32_t begin = 0;
        std::uint32_t firstUnmarked = 0;
        std::uint32_t end = 0;
    };

    void mark(State state) {
        Block& block = blocks_[blockOf_[state]];
        if (block.firstUnmarked == block.begin) {
            touched_.push_back(blockOf_[state]);
        }
        const State displaced = states_[block.firstUnmarked++];
        std::swap(states_[positions_[state]], states_[positions_[displaced]]);
        std::swap(positions_[state], positions_[displaced]);
    }

    void split(std::uint32_t number) {
        const auto [begin, middle, end] = blocks_[number];
        if (middle == end) {
            blocks_[number].firstUnmarked = begin;
            return;
        }
        Block larger{begin, begin, middle};
        Block smaller{middle, middle, end};
        if (middle - begin < end - middle) {
            std::swap(larger, smaller);
        }
        blocks_[number] = larger;
        blocks_.push_back(smaller);
        for (const State state : members(size() - 1)) {
            blockOf_[state] = static_cast<std::uint32_t>(size() - 1);
        }
    }

    std::vector<State> states_;
    std::vector<std::uint32_t> positions_;
    std::vector<std::uint32_t> blockOf_;
    std::vector<Block> blocks_;
    std::vector<std::uint32_t> touched_;
};

// Sets of states under keys, of which few are in use at a time.
class Buckets {
public:
    explicit Buckets(std::size_t keys) : states_(keys) {}

    void add(std::uint32_t key, State state) {
        if (states_[key].empty()) {
            used_.push_back(key);
        }
        states_[key].push_back(state);
    }

    void emptyInto(Partition& partition) {
        for (const std::uint32_t key : used_) {
            partition.separate(states_[key]);
            states_[key].clear();
        }
        used_.clear();
    }

private:
    std::vector<std::vector<State>> states_;
    std::vector<std::uint32_t> used_;
};

Partition equivalentStates(const Mealy& machine) {
    Partition partition(machine.size());
    Buckets buckets(std::max(machine.inputs.size(), machine.outputs.size()));
    for (Input input = 0; input < machine.inputs.size(); ++input) {
        for (State state = 0; state < machine.size(); ++state) {
            buckets.add(machine.step(state, input).output, state);
        }
        buckets.emptyInto(partition);
    }
    const std::vector<std::vector<Incoming>> incoming = incomingTransitions(machine);
    // The first block is what remains of all states, so it splits nothing that the others do not.
    for (std::size_t splitter = 1; splitter < partition.size() && partition.size() < machine.size(); ++splitter) {
        for (const State target : partition.members(splitter)) {
            for (const auto [source, input] : incoming[target]) {
                buckets.add(input, source);
            }
        }
        buckets.emptyInto(partition);
    }
    return partition;
}

} // namespace

Mealy minimised(const Mealy& machine) {
    const Partition partition = equivalentStates(machine);
    const AccessTree access(machine);
    std::vector<State> numberOfBlock(partition.size(), none);
    std::vector<State> representatives;
    for (const State state : access.order()) {
        if (State& number = numberOfBlock[partition.blockOf(state)]; number == none) {
            number = static_cast<State>(representatives.size());
            representatives.push_back(state);
        }
    }
    Mealy minimal{.inputs = machine.inputs, .outputs = machine.outputs};
    for (const State state : representatives) {
        minimal.stateNames.push_back(machine.stateNames[state]);
        for (Input input = 0; input < machine.inputs.size(); ++input) {
            const Step& step = machine.step(state, input);
            minimal.steps.push_back({numberOfBlock[partition.blockOf(step.target)], step.output});
        }
    }
    return minimal;
}

} // namespace zrule::machines
