#pragma once

#include "checker/analysis/one_point.hpp"

#include <vector>

namespace zrule::proofs::rewrite {

// A value that depends on variables of its own, for the solver to choose.
struct Candidate {
    const checker::Term* value = nullptr;
    std::vector<const checker::Variable*> parameters;
};

// What a quantifier can refer to: the variables around it, and those that the one-point rule has removed.
struct Surroundings {
    std::vector<const checker::Variable*> variables;
    std::span<const checker::Definition> definitions;
};

// Likely values for some sets that an Op::Exists in normal form binds, with the likeliest first for each: pieces of a
// sequence, the state before, that state changed as far as the predicate demands, the empty set, and the sets at hand.
std::vector<std::vector<Candidate>> candidatesFor(checker::Builder& builder, const checker::Term* quantifier,
                                                  checker::Variables sets, const Surroundings& surroundings);

} // namespace zrule::proofs::rewrite
