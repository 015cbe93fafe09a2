#pragma once

#include "proofs/derive/anatomy.hpp"

namespace zrule::proofs::derive {

// A way to get one phrase wrong.
struct Slip {
    std::string kind;
    std::string title;
    // What stands in the phrase's place. If there are several, a case must show up each of them, because which one an
    // implementation does is not known.
    TermList replacements;
    std::vector<const checker::Variable*> variables; // free in the replacements, for a case to choose
    const checker::Term* premise = nullptr;          // on those variables; may be null
};

// The slips in the outermost operator of a phrase of the branch.
std::vector<Slip> slipsIn(checker::Builder& builder, const checker::Operation& operation, const checker::Term* phrase);

} // namespace zrule::proofs::derive
