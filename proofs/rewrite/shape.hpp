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

    [[nodiscard]] const Shape& part(std::size_t index) const;
};

// A shape that every member of the set has.
Shape shapeOfMembers(const checker::Term* set);

// A shape that the variable has wherever all the conjuncts hold.
Shape declaredShape(const checker::Variable* variable, checker::Terms conjuncts);

// The operands of nested concatenations, left to right.
std::vector<const checker::Term*> piecesOf(const checker::Term* sequence);

// Whether the set is one that declarations are made of, such as \nat, \power X or \seq X, and so is a poor way to list
// candidates.
bool isTypeLike(const checker::Term* set);

} // namespace zrule::proofs::rewrite
