#pragma once

#include "changes/compare/theory.hpp"
#include "changes/infer/facts.hpp"

namespace zrule::changes::infer {

// The verdict of `compare::decideImplication`. The caller supplies it, to give each call a worker of its own.
using Implication =
    std::function<proofs::Verdict(const compare::Theory& theory, const checker::Term* claim, proofs::Thoroughness)>;

// Drops each fact that is proved to follow from what is `known` and from the others, unless one of those needs it to be
// defined. Of facts that say the same, the earlier one stays.
std::vector<Fact> withoutRedundant(checker::Builder& builder, const compare::Theory& known, std::span<const Fact> facts,
                                   const Implication& implies);

} // namespace zrule::changes::infer
