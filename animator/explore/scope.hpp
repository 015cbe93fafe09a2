#pragma once

#include "animator/animator.hpp"

#include <map>

namespace zrule::animator {

// What makes an exploration's choices finite.
struct Scope {
    // The elements that an open given set gains; also the size of an input's sets and sequences, and its trees' depth.
    std::uint64_t size = 2;
    std::map<const checker::GivenSet*, std::uint64_t> sizes; // for single given sets, in place of `size`
    std::uint64_t maxInteger = 3;                            // in an input, on either side of 0
};

// Closes each open given set: it has the elements that are named so far, and as many new ones as the scope says.
void closeGivenSets(Snapshot& snapshot, const checker::Definitions& definitions, const Scope& scope);

// The ways to give an operation its inputs, numbered from 0.
class InputChoices {
public:
    static constexpr std::size_t maxWholeValues = 10'000;
    static constexpr std::size_t maxChoices = 1'000'000;

    // An input takes all the values that its declaration allows, or past maxWholeValues, those in the scope. The loaded
    // snapshot's given sets must be closed. Throws lang::Failure (undecided) past maxChoices.
    InputChoices(checker::Builder& builder, Animator& animator, const checker::Operation& operation,
                 const Scope& scope);

    [[nodiscard]] std::size_t count() const { return count_; }

    [[nodiscard]] Bindings at(std::size_t number) const;

    // The inputs that have values outside the scope.
    [[nodiscard]] const std::vector<const checker::Variable*>& narrowed() const { return narrowed_; }

private:
    std::vector<std::pair<const checker::Variable*, std::vector<Value>>> values_;
    std::vector<const checker::Variable*> narrowed_;
    std::size_t count_ = 1;
};

} // namespace zrule::animator
