#pragma once

#include "checker/core/term.hpp"

#include <vector>

namespace zrule::proofs::rewrite {

// What a declaration tells of a value beyond its type. A function that is represented as one needs no axiom to say so,
// and applying it needs no search.
struct Shape {
    enum class Kind { Plain, Function, Sequence };

    Kind kind = Kind::Plain;
    // Of a tuple or binding: each part. Of a plain set: its members. Of a function or sequence: its arguments, then its
    // values. Empty if nothing is known of them.
    std::vector<Shape> parts;
    const checker::Term* domain = nullptr; // of a total function
    bool hasInfiniteDomain = false;        // so no grounded table can hold it
    const checker::Term* base = nullptr;   // of a plain set that need not be finite: a set that holds it

    [[nodiscard]] const Shape& part(std::size_t index) const;
};

// A shape that every member of the set has.
Shape shapeOfMembers(const checker::Term* set);

// A shape that the variable has wherever all the conjuncts hold.
Shape declaredShape(const checker::Variable* variable, checker::Terms conjuncts);

// The same, or failing that, a shape that it has in one of the cases of their disjunctions.
Shape likelyShape(const checker::Variable* variable, checker::Terms conjuncts);

// These two are guesses, which only choose between representations. They take given sets to be finite.
bool isInfiniteType(const checker::Type* type);
bool isLikelyInfinite(const checker::Term* set);

// The operands of nested concatenations, left to right.
std::vector<const checker::Term*> piecesOf(const checker::Term* sequence);

// Whether the set is one that declarations are made of, such as \nat, \power X or \seq X, and so is a poor way to list
// candidates.
bool isTypeLike(const checker::Term* set);

} // namespace zrule::proofs::rewrite
