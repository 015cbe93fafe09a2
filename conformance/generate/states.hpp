#pragma once

#include "conformance/generate/calls.hpp"
#include "conformance/generate/repair.hpp"

namespace zrule::conformance {

// Makes valid states of one operation, of about any size. A tight invariant holds of almost no state drawn at random,
// and Z3 finds only small ones. So states are bred: from known valid ones, by edits that are kept if the invariant
// still holds. Small pieces evolve in a pool, where an edit is cheap to check and likely to fit, and a few large states
// grow by taking in pieces.
class StateBreeder {
public:
    // `movers` make calls of the operations that may lead from one state to the next.
    StateBreeder(CallMaker& own, std::vector<CallMaker*> movers, const Numbers& numbers, Random& random);

    // Ignores a snapshot whose state is not valid for the operation.
    void addSeed(const animator::Snapshot& snapshot);

    // Looks for seeds with the animator.
    void findSeeds();

    [[nodiscard]] bool hasSeeds() const { return !pieces_.empty(); }

    // A small state. There must be a seed.
    animator::Snapshot nextSmall();

    // A state of about this size, if the invariant allows it and the edits find it. There must be a seed.
    animator::Snapshot next(std::size_t size);

private:
    enum class Edit : std::uint8_t { Join, Twin, Enlarge, Operate, Lengthen, Vary, Merge, Remove };

    struct State {
        Sketch sketch;
        std::size_t size = 0;
    };

    State shuffled(const State& state);
    State evolvePiece();
    void tryEdit(State& state, Edit edit, std::size_t maxSize);
    std::optional<Sketch> edited(const Sketch& sketch, Edit edit, std::size_t room);
    std::optional<Sketch> join(const Sketch& sketch, std::size_t room);
    std::optional<Sketch> editAtoms(const Sketch& sketch, Edit edit);
    std::optional<Sketch> editValues(const Sketch& sketch, Edit edit);
    std::optional<Sketch> operate(const Sketch& sketch);

    CallMaker& own_;
    std::vector<CallMaker*> movers_;
    const Numbers& numbers_;
    Random& random_;
    Repairer repairer_;
    std::vector<State> pieces_; // the seeds come first, and stay
    std::size_t seedCount_ = 0;
    std::vector<State> lineages_;
};

} // namespace zrule::conformance
