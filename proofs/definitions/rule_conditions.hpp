#pragma once

#include "checker/analysis/rules.hpp"

#include <functional>
#include <optional>

namespace zrule::proofs {

// A function or a set that is given by rules. It occurs only in their results.
struct RuleSystem {
    const checker::Term* subject = nullptr; // an Op::Constant
    const checker::Term* declared = nullptr;
    const checker::Term* statedDomain = nullptr; // may be null
    std::vector<checker::Rule> rules;
};

using ProofSearch = std::function<bool(checker::Terms assumed, const checker::Term* claim)>;

// Shows that the rules have a solution: no two conflict, each stays within the declared sets, and every recursion ends.
// Gives what is then true of that solution, with the rules among it; nothing if a proof fails.
std::optional<std::vector<const checker::Term*>> solutionOfRules(checker::Builder& builder, const RuleSystem& system,
                                                                 const ProofSearch& proves);

// The term with an empty set in place of the constant where it is applied.
const checker::Term* withoutCalls(checker::Builder& builder, const checker::Term* term,
                                  const checker::Constant* constant);

const checker::Term* isInhabited(checker::Builder& builder, const checker::Term* set);

} // namespace zrule::proofs
