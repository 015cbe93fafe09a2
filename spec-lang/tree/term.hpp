#pragma once

#include "spec-lang/tree/operator.hpp"

#include <span>
#include <type_traits>

namespace zrule::lang {

// Predicates, expressions and schema expressions are one kind of term, as in ISO Z; the checker tells them apart.
// Each comment lists the operands.
enum class Kind : std::uint8_t {
    Error, // what did not parse

    Name,   // `name`, and `op` if it names an operator; the generic actuals
    Number, // `name` holds the digits
    True,
    False,

    Not,
    And,
    Or,
    Implies,
    Iff,
    Lines, // predicates joined by line breaks or semicolons

    Forall,        // SchemaText, body
    Exists,        // SchemaText, body
    ExistsOne,     // SchemaText, body
    Lambda,        // SchemaText, body
    Let,           // SchemaText of Definitions, body
    Mu,            // SchemaText, and perhaps a body
    Comprehension, // SchemaText, and perhaps a body
    Construction,  // SchemaText: `[x : S | p]`

    Equal,
    Member,
    NamedRelation, // left, Name, right: `a \inrel{R} b`
    Chain,         // relations, each of which begins with the very term that ends the one before
    Unchanged,     // Names

    Operation, // `name` and `op`; an operand for each place of the operator
    Apply,
    Power,
    Product,
    Iterate, // relation, count
    Conditional,
    Tuple,
    SetDisplay,
    SeqDisplay,
    BagDisplay,
    BindingDisplay, // Definitions
    Select,         // binding, Name
    SelectTheta,    // binding, Theta
    SelectIndex,    // tuple, Number
    Theta,          // a schema, perhaps decorated and then renamed

    Decorate, // schema; `name` is the empty word with the strokes
    Rename,   // schema, then a new and an old Name for each renaming
    Hide,     // schema, Names
    Project,
    Compose,
    Pipe,
    Precondition,

    // Parts of other terms and of paragraphs.
    List,        // any number
    SchemaText,  // List of declarations, List of predicates. What is not a Declaration or Definition is an inclusion
    Declaration, // Names, set
    Definition,  // Name, value
    FreeType,    // Name, Branches
    Branch,      // Name, and perhaps a set
};

struct Term;
using Terms = std::span<const Term* const>;

struct Term {
    Kind kind = Kind::Error;
    std::uint8_t parentheses = 0; // the pairs that the author put around it; the span covers them
    Name name;
    Span span;
    const Operator* op = nullptr;
    const Term* const* firstOperand = nullptr;
    std::uint32_t operandCount = 0;
    std::uint32_t height = 0;

    [[nodiscard]] Terms operands() const { return {firstOperand, operandCount}; }

    [[nodiscard]] const Term* operand(std::size_t position) const { return firstOperand[position]; }

    [[nodiscard]] const Term* lastOperand() const { return firstOperand[operandCount - 1]; }

    // Of a SchemaText.
    [[nodiscard]] Terms declarations() const { return operand(0)->operands(); }

    [[nodiscard]] Terms predicates() const { return operand(1)->operands(); }

    // Of one of a SchemaText's declarations.
    [[nodiscard]] bool isInclusion() const { return kind != Kind::Declaration && kind != Kind::Definition; }

    // Of a Declaration or a Definition.
    [[nodiscard]] Terms declaredNames() const { return operands().first(operandCount - 1); }

    [[nodiscard]] bool isOperation(OperatorCategory category) const {
        return kind == Kind::Operation && op->category == category;
    }
};

static_assert(std::is_trivially_destructible_v<Term>);

// Copies the operands into the arena.
Term* makeTerm(Arena& arena, Kind kind, Span span, Terms operands = {});

// `=`, `\in` or a relational operator.
bool isRelation(const Term& term);

// A connective, a quantifier or an operator of the schema calculus.
bool isSchemaOperator(Kind kind);

// Whether the term can only be read as a predicate, whatever its names mean.
bool isPlainlyPredicate(const Term& term);

} // namespace zrule::lang
