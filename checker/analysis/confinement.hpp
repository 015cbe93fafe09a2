#pragma once

#include "checker/core/builder.hpp"

namespace zrule::checker {

// Within a generic definition, the core takes a formal for the whole of its type. That is so only until a smaller set
// takes its place. These give the same definition with each "whole type" spelt out in terms of the formals: implicit
// parameters, the identity in a closure, the intersection of no sets, and variables that no declaration bounds.

// `free` are variables of a predicate that are to be bounded too.
const Term* confined(Builder& builder, const Term* term, Variables formals, Variables free = {});

// The result of a toolkit operator whose generic parameter is `set`.
const Term* confinedResult(Builder& builder, const Term* result, const Term* set);

bool areWholeTypes(Terms sets);

} // namespace zrule::checker
