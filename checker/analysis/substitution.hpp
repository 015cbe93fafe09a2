#pragma once

#include "checker/core/builder.hpp"

#include <functional>

namespace zrule::checker {

// The term with `values[i]` in place of each free `variables[i]`. Binders on the way get new variables, so nothing is
// captured. A value takes the span of the occurrence that it replaces, if that has one and the value is a variable.
const Term* substitute(Builder& builder, const Term* term, Variables variables, Terms values);

// The same with other variables as the values.
const Term* substituteVariables(Builder& builder, const Term* term, Variables variables, Variables others);

// The type of each set's members.
std::vector<const Type*> memberTypes(Terms sets);

// Part of a generic definition, with sets in place of its formals and their member types in place of its parameters.
const Term* instantiate(Builder& builder, const Term* term, Variables formals, Terms actuals);

// The carrier of a new given set for each formal. Nothing is known of it, so it stands for any set.
std::vector<const Term*> newGivenSets(Builder& builder, Variables formals);

// Part of a generic definition, instantiated with those.
const Term* forAnySets(Builder& builder, const Term* term, Variables formals);

// The body of an Op::Let, with the values in place of its variables.
const Term* unfoldLet(Builder& builder, const Term* let);

// The predicate that an Op::SchemaRef stands for, one level deep.
const Term* unfoldSchema(Builder& builder, const Term* reference);

// The definition of an Op::Constant that is an abbreviation, instantiated.
const Term* unfoldAbbreviation(Builder& builder, const Term* constant);

// The term with no Op::SchemaRef left, at any depth. Equal references give one shared term, so the result can be far
// smaller as a graph than as a tree. Throws lang::Failure (undecided) if it still grows past a few million terms.
const Term* expandSchemas(Builder& builder, const Term* term);

// The term with each subterm replaced for which `replacement` gives one, from the top down. Binders keep their
// variables.
const Term* rewrite(Builder& builder, const Term* term, const std::function<const Term*(const Term*)>& replacement);

// The definition of an abbreviation, and so on; any other term as it is.
const Term* unfolded(Builder& builder, const Term* term);

} // namespace zrule::checker
