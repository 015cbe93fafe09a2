#pragma once

#include "changes/infer/recordings.hpp"

// The terms that facts are made of.

namespace zrule::changes::infer {

// The components and the recorded constants; their fields; the domain, range, size and ends of each; and each relation
// applied to each that fits. Those that mention the after-state or an output come last.
std::vector<const checker::Term*> featuresOf(checker::Builder& builder, const Sample& sample);

// Equations that give a set, function or sequence of the after-state as the usual changes of the one before.
std::vector<const checker::Term*> effectsOf(checker::Builder& builder, const Sample& sample);

// For a term of a free type, that it is of this branch.
const checker::Term* isOfBranch(checker::Builder& builder, const checker::Term* term, const checker::Branch* branch);

// Predicates under which the sizes, applications and operators on sequences in the term are defined.
std::vector<const checker::Term*> guardsOf(checker::Builder& builder, const checker::Term* term);

// The set of a type's values. Unlike an Op::Carrier of bindings, it can be printed in Spivey's Z.
const checker::Term* wholeType(checker::Builder& builder, const checker::Type* type);

const checker::Term* declaration(checker::Builder& builder, const checker::Term* variable, const checker::Term* set);
const checker::Term* constantTerm(checker::Builder& builder, const checker::Branch* branch);
const checker::Term* emptySet(checker::Builder& builder, const checker::Type* set);
const checker::Term* sizeOf(checker::Builder& builder, const checker::Term* set);

// `digits` may start with a minus sign.
const checker::Term* integerTerm(checker::Builder& builder, std::string_view digits);

// That the relation is in a space such as Op::PartialFunctions, between the whole of its two types.
const checker::Term* isInSpace(checker::Builder& builder, const checker::Term* relation, checker::Op space);

bool hasOperator(const checker::Term* term, checker::Op op);

} // namespace zrule::changes::infer
