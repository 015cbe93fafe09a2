#pragma once

#include "checker/core/term.hpp"
#include "proofs/smt/expr.hpp"

#include <functional>
#include <map>
#include <optional>
#include <span>

namespace zrule::proofs::encode {

using checker::Type;
using smt::Expr;
using smt::Exprs;

class Encoding;
struct Argument;
struct View;

// The Encoding owns every view.
using Set = const View*;

// A value of Z in terms of Z3. Its type decides which one of `scalar`, `parts` and `set` it has. The empty binding is a
// scalar.
struct Value {
    const Type* type = nullptr;
    Expr scalar;              // an integer, or a member of a given set or free type
    std::vector<Value> parts; // a tuple or a binding
    Set set = nullptr;
    std::vector<Argument> arguments; // a variant, whose scalar is only a tag: see Universe::isVariant

    [[nodiscard]] const Value& first() const { return parts[0]; }

    [[nodiscard]] const Value& second() const { return parts[1]; }
};

// What a variant holds if the branch built it.
struct Argument {
    const checker::Branch* branch = nullptr;
    Expr isChosen;
    Value value;
};

// Some members of a set: `value`, for all values of the variables that meet the guard. Members may repeat.
struct Case {
    Exprs variables;
    Expr guard;
    Value value;
};

using Cases = std::vector<Case>;
using Test = std::function<Expr(const Value&)>;
using Map = std::function<Value(const Value&)>;

// Invariant: the size is never negative, and it means nothing unless the set is finite.
struct Count {
    Expr finite;
    Expr size;
};

// What a set is called where a function of Z3 must depend on it. Sets with one symbol and equal arguments are equal.
struct Name {
    std::string symbol;
    Exprs arguments;
};

// Says that a function gives `fallback` at all of its infinite declared domain but the keys, which have no variables.
struct Exceptions {
    const checker::Term* domain = nullptr;
    Cases keys;
    Value fallback;
};

// Says that a set is its listed members, or if `isInverted` holds, all of an infinite declared set but those.
struct Inversion {
    const checker::Term* base = nullptr;
    Set listed = nullptr;
    Expr isInverted;
};

// A set, as the ways to ask about it. It needs only one of `test` and `generate`; the rest is what else is known.
//
// Invariant: all fields describe the same set in every interpretation, also where a term is undefined, because axioms
// about a view are assumed without a guard. A set ranges over Z3's sorts, which can hold more than Z's types do: one
// stray element for an empty given set, and constructors applied outside their domains. See `inhabits`.
struct View {
    Encoding* encoding = nullptr;
    const Type* element = nullptr;
    Test test;
    std::function<Cases()> generate; // makes new variables at each call

    // Of a function. Outside the domain, `apply` gives some value of no meaning.
    Set domain = nullptr;
    Map apply;
    bool freeOutsideDomain = false; // nothing else decides that value, so it can stand for an undefined one

    // Only in a guess.
    std::optional<Exceptions> exceptions;
    std::optional<Inversion> inversion;
    std::function<Cases(const Value&)> partners; // of a relation: what it pairs with an argument

    // Of a sequence, which is also a function.
    Expr length;
    std::optional<std::size_t> capacity; // the length is at most this
    Exprs likelyLengths;                 // of a relation that may well be a sequence

    // Of an interval.
    Expr low;
    Expr high;

    // Of a set that is one of two.
    Expr condition;
    Set then = nullptr;
    Set otherwise = nullptr;

    Test breach; // of a set of sets: see `failsToBelong`

    std::optional<Value> only; // of a singleton
    Expr code;                 // of a set that `decode` made

    std::function<Count()> count;               // where it follows from the counts of other sets
    std::function<Expr(const Count&)> countLaw; // where those only constrain it

    struct Memory {
        std::map<std::vector<std::uintptr_t>, Expr> members;
        std::map<std::vector<std::uintptr_t>, Value> applications;
        std::optional<Cases> list;
        bool isUnlisted = false;
        std::optional<Count> count;
        std::optional<Name> name;
    };

    mutable Memory memory;
};

Value scalarValue(const Type* type, Expr scalar);
Value integerValue(Encoding& encoding, Expr number);
Value pairValue(Encoding& encoding, Value first, Value second);
Value setValue(Set set);

// Equal for two values only if they are built alike.
std::vector<std::uintptr_t> identityOf(const Value& value);

Expr member(Set set, const Value& value);
Cases casesOf(Set set);

// The cases, if none of them has variables; otherwise null.
const Cases* listOf(Set set);

Expr forAll(Set set, const Test& holds);
Expr thereIs(Set set, const Test& holds);
Expr isEmpty(Set set);
Expr isSubset(Set part, Set whole);

Expr equal(const Value& one, const Value& other);
Expr equal(Set one, Set other);

// Of a view that has a domain.
Value valueAt(Set function, const Value& argument);

Value conditional(Expr condition, const Value& then, const Value& otherwise);

} // namespace zrule::proofs::encode
