#pragma once

#include "checker/core/op.hpp"
#include "checker/core/type.hpp"
#include "spec-lang/source/span.hpp"

#include <span>
#include <string_view>
#include <vector>

namespace zrule::checker {

using lang::Span;

struct Branch;
struct Constant;
struct Schema;

// Variables are told apart by address, never by name. Terms are shared, so one binder may stand in many places, but
// never inside itself, and never around a free use of its own variables.
struct Variable {
    Identifier name;
    const Type* type = nullptr;
    Span span;                // where it is declared
    std::uint32_t serial = 0; // rises in order of creation: sort by this, never by address
};

// What the author wrote, where that is more than the operator tells. It never changes a term's meaning.
enum class Origin : std::uint8_t {
    Written,
    Declaration,    // Member: `x : S`. Equal: `x == e`
    Inclusion,      // SchemaRef, or And for \Delta and \Xi: a schema among declarations, or as a schema operand
    Frame,          // Equal: `x' = x`, from \Xi or `unchanged`
    SchemaOperator, // a connective or quantifier of the schema calculus; Exists for hiding, projection and \pre
    Composition,    // Exists: \semi or \pipe
    Constructor,    // Lambda: a constructor that stands alone, so it ranges over just that constructor's domain
};

// What the Builder works out about a term once, so that analyses can pass over it without a walk. None of it depends on
// addresses, so it repeats from run to run.
struct Summary {
    std::uint32_t hash = 0;      // equal for terms that are the same
    std::uint32_t outline = 0;   // the same, but blind to variables, as it must be under a binder
    std::uint64_t variables = 0; // the `maskOf` each variable that occurs, free or bound
};

inline std::uint64_t maskOf(const Variable* variable) {
    return std::uint64_t{1} << (variable->serial % 64);
}

// An immutable term of the typed core. Op describes the operands of each kind.
struct Term {
    Op op = Op::True;
    Origin origin = Origin::Written;
    std::uint32_t index = 0;
    const Type* type = nullptr; // null for a predicate
    Span span;                  // the phrase that it came from, if any
    std::span<const Term* const> operands;
    std::span<const Variable* const> bound;
    const Variable* variable = nullptr;
    const Constant* constant = nullptr;
    const Branch* branch = nullptr;
    const Schema* schema = nullptr;
    std::string_view digits;
    Summary summary;

    [[nodiscard]] bool isPredicate() const { return type == nullptr; }

    [[nodiscard]] bool isTupleOrBinding() const { return op == Op::Tuple || op == Op::Binding; }

    [[nodiscard]] bool isSingleton() const { return op == Op::SetDisplay && operands.size() == 1; }

    [[nodiscard]] const Term* operand(std::size_t position) const { return operands[position]; }

    // Of a binder other than Let.
    [[nodiscard]] const Term* constraint() const { return operands.front(); }

    // Of a binder: its body or result.
    [[nodiscard]] const Term* body() const { return operands.back(); }
};

using Terms = std::span<const Term* const>;
using Variables = std::span<const Variable* const>;

// The same, as lists that own their pointers.
using TermList = std::vector<const Term*>;
using VariableList = std::vector<const Variable*>;

} // namespace zrule::checker
