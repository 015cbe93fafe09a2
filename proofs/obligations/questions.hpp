#pragma once

#include "checker/analysis/operation.hpp"
#include "proofs/rewrite/question.hpp"

// What is asked about an operation. Each question assumes the invariant and the inputs' declarations.

namespace zrule::proofs {

// For each output that is an element of a given set, that the set is not empty.
std::vector<const checker::Term*> roomForOutputs(checker::Builder& builder, const checker::Operation& operation);

// A stronger predicate, in which each component that no equation defines stays as it is.
const checker::Term* withLooseStateKept(checker::Builder& builder, const checker::Operation& operation,
                                        const checker::Term* predicate);

// A state and an input.
rewrite::Question askForValidStart(const checker::Operation& operation);

// A state, input and outcome for which the predicate holds.
rewrite::Question askForOutcome(const checker::Operation& operation, const checker::Term* predicate);

// A state and input that meet the guard, and for which no outcome satisfies the predicate.
rewrite::Question askForNoOutcome(checker::Builder& builder, const checker::Operation& operation, checker::Terms guard,
                                  const checker::Term* predicate);

// Two outcomes of one state and input.
class TwoOutcomes {
public:
    TwoOutcomes(checker::Builder& builder, const checker::Operation& operation);

    // Each of the first outcome's variables has its counterpart at the same position.
    [[nodiscard]] const std::vector<const checker::Variable*>& first() const { return first_; }

    [[nodiscard]] const std::vector<const checker::Variable*>& second() const { return second_; }

    // They differ at one of these positions at least.
    [[nodiscard]] rewrite::Question askForDifference(const std::vector<std::size_t>& positions) const;

private:
    checker::Builder& builder_;
    std::vector<const checker::Variable*> first_;
    std::vector<const checker::Variable*> second_;
    rewrite::Question both_;
};

// A model of the axioms in which there is no initial state, although the initialisation's inputs can be given.
rewrite::Question askForNoInitialState(checker::Builder& builder, const checker::Initialisation& initialisation);

} // namespace zrule::proofs
