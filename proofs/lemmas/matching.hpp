#pragma once

#include "checker/analysis/one_point.hpp"

namespace zrule::proofs::lemmas {

// Values for the variables of a pattern, and types for its generic parameters.
struct Match {
    std::vector<checker::Definition> values;
    std::vector<const checker::Type*> types; // null where a parameter is not settled

    // Null if the variable has none.
    [[nodiscard]] const checker::Term* valueOf(const checker::Variable* variable) const;
};

// Each way to fill the pattern's holes that gives the term, up to the grouping of concatenations and the order of
// operands that commute. The pattern may come from another builder.
std::vector<Match> matchesOf(checker::Builder& builder, const checker::Term* pattern, checker::Variables holes,
                             const checker::Term* term);

// A copy in this builder, with the match's values and types. Each free variable without a value stays as it is.
// Null if it needs a parameter that is not settled.
const checker::Term* filledIn(checker::Builder& builder, const checker::Term* pattern, const Match& match);
const checker::Type* filledIn(checker::Builder& builder, const checker::Type* pattern, const Match& match);

} // namespace zrule::proofs::lemmas
