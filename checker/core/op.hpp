#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace zrule::checker {

// What a core term is. Each comment lists the operands; without one, they are those of the toolkit's operator, in the
// order written. `bound` is the term's list of variables.
//
// A bound variable ranges over the whole of its type. Its declaration `x : S` is a conjunct `x \in S` of the
// constraint. The schema calculus is gone: schema operators are connectives and quantifiers over Op::SchemaRef, a
// schema used as a set is a comprehension of bindings, and \theta is Op::Binding. A toolkit function or a constructor
// that is not applied is an Op::Lambda over its domain; a toolkit relation used as a value is an Op::Comprehension.
// `\neq` and `\notin` are Op::Not, `\mapsto` is Op::Tuple, `\circ` is Op::Compose with its operands swapped, `first`
// and `second` are Op::Select, and `\emptyset` is an empty Op::SetDisplay.
enum class Op : std::uint8_t {
    // Predicates.
    True,
    False,
    Not,
    And, // two or more, in the order written
    Or,  // two or more, in the order written
    Implies,
    Iff,
    Forall,    // bound; constraint, body
    Exists,    // bound; constraint, body
    ExistsOne, // bound; constraint, body
    SchemaRef, // `schema`; a set for each of its formals, then a value for each of its components
    Equal,
    Member,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    SubsetEqual,
    ProperSubset,
    Disjoint,
    Partition,
    Prefix,
    Suffix,
    Infix,
    InBag,
    SubBag,

    // A predicate or an expression, as its body is.
    Let, // bound; a value for each, then the body

    // Expressions.
    Variable,      // `variable`
    Constant,      // `constant`; a set for each of its formals
    Number,        // `digits`, in decimal and never negative
    Carrier,       // every value of the member type: a given set, a free type, \num, an implicit generic parameter
    Construct,     // `branch`; its argument if it takes one. Undefined outside the branch's domain
    Tuple,         // two or more
    Binding,       // a value for each field of the type
    Select,        // a tuple or a binding; `index` counts its parts from 0
    SetDisplay,    // the members
    SeqDisplay,    // the items
    BagDisplay,    // the items
    Comprehension, // bound; constraint, result
    Lambda,        // bound; constraint, argument (the characteristic tuple), result
    Mu,            // bound; constraint, result. Undefined unless there is exactly one result
    Conditional,   // condition, then, else
    Apply,         // relation, argument. Undefined unless the relation has exactly one value there

    // Sets built from sets.
    Power,
    Power1,
    Finite,
    Finite1,
    Product, // two or more
    Naturals,
    Naturals1,
    Relations,
    PartialFunctions,
    TotalFunctions,
    PartialInjections,
    TotalInjections,
    PartialSurjections,
    TotalSurjections,
    Bijections,
    FiniteFunctions,
    FiniteInjections,
    Sequences,
    Sequences1,
    InjectiveSequences,
    Bags,
    Identity,

    // Numbers.
    Negate,
    Successor, // undefined below 0
    Add,
    Subtract,
    Multiply,
    Divide, // rounds down; undefined for a divisor of 0
    Modulo, // has the divisor's sign; undefined for a divisor of 0
    Interval,
    Min,  // undefined where there is no least member
    Max,  // undefined where there is no greatest member
    Size, // undefined for an infinite set

    // Sets and relations.
    Union,
    Intersection,
    Difference,
    SymmetricDifference,
    BigUnion,
    BigIntersection, // of no sets, it is the whole type
    Domain,
    Range,
    Compose, // forwards: first the left operand, then the right
    DomainRestrict,
    RangeRestrict,
    DomainSubtract,
    RangeSubtract,
    Inverse,
    Image,
    Override,
    TransitiveClosure,
    ReflexiveClosure, // holds the identity on the whole type
    Iterate,          // count, relation. 0 gives the identity on the whole type, and a negative count inverts

    // Sequences: each is undefined unless its operands are (non-empty) sequences, as the toolkit declares.
    Concatenate,
    Head,
    Last,
    Tail,
    Front,
    Reverse,
    Filter,
    Extract,
    Squash,
    Flatten,

    // Bags: each is undefined unless its operands are bags, as the toolkit declares.
    Count, // bag, item: both `count` and `\bcount`
    BagScale,
    BagUnion,
    BagDifference,
    Items,
};

// The toolkit's name for an operator, in LaTeX; empty for one that is not in the toolkit.
std::string_view toolkitName(Op op);

constexpr bool isBinder(Op op) {
    return op == Op::Forall || op == Op::Exists || op == Op::ExistsOne || op == Op::Let || op == Op::Comprehension ||
           op == Op::Lambda || op == Op::Mu;
}

constexpr bool isOneOf(Op op, std::initializer_list<Op> ops) {
    return std::find(ops.begin(), ops.end(), op) != ops.end();
}

// From \pfun to \finj.
constexpr bool isFunctionArrow(Op op) {
    return Op::PartialFunctions <= op && op <= Op::FiniteInjections;
}

constexpr bool isTotalArrow(Op op) {
    return isOneOf(op, {Op::TotalFunctions, Op::TotalInjections, Op::TotalSurjections, Op::Bijections});
}

// One of the four inequalities between numbers.
constexpr bool isOrdering(Op op) {
    return Op::Less <= op && op <= Op::GreaterEqual;
}

// Of an ordering or Op::Equal: what says the same with the operands swapped.
constexpr Op converseOf(Op op) {
    switch (op) {
    case Op::Less:
        return Op::Greater;
    case Op::LessEqual:
        return Op::GreaterEqual;
    case Op::Greater:
        return Op::Less;
    case Op::GreaterEqual:
        return Op::LessEqual;
    default:
        return op;
    }
}

// Of an ordering: the one that holds exactly where it does not.
constexpr Op complementOf(Op ordering) {
    switch (ordering) {
    case Op::Less:
        return Op::GreaterEqual;
    case Op::LessEqual:
        return Op::Greater;
    case Op::Greater:
        return Op::LessEqual;
    default:
        return Op::Less;
    }
}

} // namespace zrule::checker
