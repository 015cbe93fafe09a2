#pragma once

#include "checker/analysis/operation.hpp"

#include <string>

namespace zrule::proofs::derive {

using checker::TermList;

// One branch of an operation, with its conjuncts sorted by what they do. The invariant is in none of the lists.
struct Anatomy {
    std::string name; // of the schemas on its way; if need be, with its report and a mark of its conjuncts
    lang::Span span;
    const checker::Term* predicate = nullptr;
    TermList guard;
    TermList effects;
    TermList frames;       // `x' = x`
    TermList declarations; // of the inputs, and of the components of the state that the guard or an effect reads
};

std::vector<Anatomy> anatomiesOf(checker::Builder& builder, const checker::Operation& operation);

// A phrase that mentions the operation's components and no bound variable.
struct Occurrence {
    const checker::Term* term = nullptr;
    bool isCertain = true; // it is reached in every call of the branch; if it is a predicate, it is true there
    TermList reachedIf;    // read from left to right, as far as that can be said without bound variables
};

// Those of the guard and the effects, outermost first and without repeats.
std::vector<Occurrence> occurrencesIn(checker::Builder& builder, const Anatomy& branch,
                                      const checker::Operation& operation);

// Four characters that depend only on how the term reads.
std::string markOf(const checker::Term* term);

// The term in the text notation, cut short to fit in a title.
std::string briefly(const checker::Term* term);

} // namespace zrule::proofs::derive
