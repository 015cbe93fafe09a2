#pragma once

#include "checker/analysis/operation.hpp"

#include <set>

namespace zrule::proofs {

// One disjunct of a disjunction in an operation.
struct Alternative {
    const checker::Term* written = nullptr;   // with its schemas not expanded
    const checker::Term* predicate = nullptr; // the whole operation, where it takes this disjunct
};

// A disjunction at which an operation branches.
struct Choice {
    lang::Span span;
    std::vector<Alternative> alternatives;
};

// The disjunctions that checker::splitBranches splits, each before those inside it, but none in the schemas that are
// `passedOver`. There are as many as were written, where the branches can be exponentially many.
std::vector<Choice> choicesOf(checker::Builder& builder, const checker::Operation& operation,
                              std::set<const checker::Schema*> passedOver);

} // namespace zrule::proofs
