#pragma once

#include "checker/infer/type_term.hpp"
#include "spec-lang/tree/term.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

namespace zrule::checker {

// One field of a binding that \theta makes, and the variable that gives its value.
struct ThetaField {
    lang::Name field;
    lang::Name variable;
};

// What inference found out about one phrase. Its types may hold solved unknowns.
struct Annotation {
    const TypeTerm* type = nullptr;    // if it was read as an expression
    Signature signature;               // if it was read as a schema, or is a schema text
    const Global* global = nullptr;    // of a name or an operation, unless it is local
    TypeTerms actuals;                 // of that global
    std::span<const ThetaField> theta; // of \theta, and of an inclusion in a characteristic tuple
};

// For the phrases of the paragraph that was checked last.
using Annotations = boost::unordered_flat_map<const lang::Term*, Annotation>;

} // namespace zrule::checker
