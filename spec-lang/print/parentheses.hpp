#pragma once

#include "spec-lang/source/notation.hpp"
#include "spec-lang/tree/term.hpp"

namespace zrule::lang {

// Where a term is printed.
struct Position {
    const Term* parent = nullptr; // null in a place that takes any term
    std::size_t index = 0;        // among the parent's operands
    bool isExpression = false;    // rather than a predicate or a schema
    bool isLast = true;           // nothing follows it up to a closing bracket or the end of the item
};

// Whether a term needs parentheses to be read back as it is. Where the dialects would read a form in different ways,
// it gets them in all.
bool needsParentheses(const Term& term, const Position& position, const NameTable& names, Dialect target);

} // namespace zrule::lang
