#pragma once

#include "checker/core/op.hpp"
#include "spec-lang/tree/identifier.hpp"

namespace zrule::checker {

// How the operands of a core term come from a use of a toolkit name.
enum class ToolkitForm : std::uint8_t {
    Set,      // the generic actuals
    Unary,    // the argument
    Binary,   // the two parts of the argument
    Curried,  // two arguments, one after the other
    Relation, // the operands of a predicate
};

// Where the core has no operator of the name's own.
enum class Rewrite : std::uint8_t { None, Negated, Swapped, First, Second, NoOperands };

struct ToolkitOperator {
    lang::Identifier name;
    Op op;
    ToolkitForm form;
    Rewrite rewrite = Rewrite::None;
};

// Null for a name that the toolkit defines in terms of others.
const ToolkitOperator* findToolkitOperator(lang::Identifier name);

// The name under which an operator is printed; null if it is not from the toolkit.
const ToolkitOperator* findToolkitOperator(Op op);

} // namespace zrule::checker
