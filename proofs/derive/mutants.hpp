#pragma once

#include "proofs/derive/anatomy.hpp"

namespace zrule::proofs::derive {

struct Mutant {
    std::string mark; // it depends only on how the conjunct and the slip read
    std::string kind;
    std::string title;
    const checker::Term* conjunct = nullptr;

    // A call and its outcome that meet one of these tell the mutant from the original: only the original allows that
    // outcome, or the mutant allows one that the original does not.
    TermList distinctions;
    TermList conditions; // for each of those, what it adds to the branch that the call takes
};

// For each conjunct of one of the branches in turn. The invariant is not mutated, since an implementation is given it.
std::vector<Mutant> mutantsOf(checker::Builder& builder, const checker::Operation& operation, const Anatomy& branch,
                              const std::vector<Anatomy>& branches);

} // namespace zrule::proofs::derive
