#pragma once

#include "proofs/lemmas/matching.hpp"

namespace zrule::proofs::lemmas {

// That no values of the variables make all the conjuncts of `exception` true, whatever sets the formals are.
struct Law {
    std::vector<const checker::Variable*> formals;
    std::vector<const checker::Variable*> variables;
    std::vector<const checker::Term*> exception;
    const checker::Term* confinedException = nullptr; // the same, for formals that are less than whole types
    std::vector<const checker::Term*> triggers;       // it is worth using wherever one of these matches
};

// From `\forall` or `\lnot \exists`, with triggers that each mention all the variables which Z3 cannot cope with.
// Any other predicate gives a law without variables.
Law lawOf(checker::Builder& builder, const checker::Term* predicate, checker::Variables formals = {});

// Whether Z3 is poor at finding values of the type for a quantifier: it holds a set or is a tree.
bool isAwkward(const checker::Type* type);

// The law for the matched values, and for all values of its other variables; null if a parameter is not settled.
const checker::Term* instanceOf(checker::Builder& builder, const Law& law, Match match);

// The instances whose triggers match a part of the subject, and then those that match a part of an instance, for a few
// rounds. Their free variables are those of the subject and the laws.
std::vector<const checker::Term*> instancesFor(checker::Builder& builder, std::span<const Law> laws,
                                               const checker::Term* subject, checker::Variables scope);

} // namespace zrule::proofs::lemmas
