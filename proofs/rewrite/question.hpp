#pragma once

#include "checker/core/builder.hpp"

#include <vector>

namespace zrule::proofs::rewrite {

// Is there a model of the axioms, with values for the variables, in which all the conjuncts are true? The terms are the
// author's own, with schemas expanded, so the animator can confirm an answer without trusting any later rewriting.
struct Question {
    std::vector<const checker::Variable*> variables;
    std::vector<const checker::Term*> conjuncts;
    std::vector<const checker::Term*> takenApart; // conjuncts that are there only in pieces, and so are true as well
    const checker::Axiom* ignoredAxiom = nullptr; // one that is not to be assumed
    bool needsAllAxioms = false;                  // also those that have no bearing on the conjuncts
};

// The same question, with its conjunctions and its outermost existential quantifiers taken apart.
Question opened(checker::Builder& builder, Question question);

// The same question with its last conjunct, the denied claim, taken apart until only the denied conclusion is last.
Question withHypothesesApart(checker::Builder& builder, Question question);

// Questions of which one has an answer exactly if this one has. Their variables are the question's own, followed by
// those of its outermost existential quantifiers. A disjunction is split if that uncovers quantifiers or equations.
std::vector<Question> casesOf(checker::Builder& builder, const Question& question);

} // namespace zrule::proofs::rewrite
