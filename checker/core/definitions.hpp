#pragma once

#include "checker/core/term.hpp"

#include <string>
#include <vector>

namespace zrule::checker {

// A generic definition has `formals`: variables that stand for sets, the i-th of type P(Parameter i).

// A constant or constructor of a free type.
struct Branch {
    Identifier name;
    Span span;
    const GivenSet* owner = nullptr;
    std::uint32_t index = 0;      // its position among the owner's branches
    const Term* domain = nullptr; // the set between \ldata and \rdata; null for a constant
};

// A given set, or with branches a free type.
struct GivenSet {
    Identifier name;
    Span span;
    const Type* type = nullptr; // of its members
    std::span<const Branch* const> branches;

    [[nodiscard]] bool isFreeType() const { return !branches.empty(); }
};

inline bool isFreeType(const Type* type) {
    return type->given != nullptr && type->given->isFreeType();
}

// Whether its values are the elements of a given set that is no free type.
inline bool isElementType(const Type* type) {
    return type->given != nullptr && !type->given->isFreeType();
}

struct Axiom;

// Invariant: exactly one of `definition` and `axiom` is set.
struct Constant {
    Identifier name;
    Span span;
    const Type* type = nullptr;
    Variables formals;
    const Term* definition = nullptr; // of an abbreviation
    const Axiom* axiom = nullptr;     // the box that declares it; later axioms may constrain it further
};

// An axiomatic or generic box, or a predicate that stands as a paragraph.
struct Axiom {
    Span span;
    Variables formals;
    std::span<const Constant* const> constants;
    const Term* predicate = nullptr; // the declarations, then the conjuncts as written
};

// A schema is a named predicate on its components. An implicit \Delta or \Xi schema is written out at each use.
struct Schema {
    Identifier name;
    Span span;
    Variables formals;
    Variables components;            // in order of first declaration
    const Term* predicate = nullptr; // the declarations and inclusions, then the conjuncts as written
};

struct Theorem {
    std::string_view name; // empty if the author gave none
    Span span;
    Variables formals;
    const Term* predicate = nullptr;
};

// `require Op total, deterministic`
struct Requirement {
    Span span;
    const Schema* operation = nullptr;
    bool total = false;
    bool deterministic = false;
};

// `allow Op/guard bounded`
struct Allowance {
    Span span;
    std::string obligation;
    std::string verdict;
};

// `pragma prove NAME/theorem by first, second`
struct Hint {
    Span span;
    std::string obligation;
    std::vector<std::string> theorems;
};

// All that the user's files define, each list in order of definition. Nothing of the toolkit is among it.
struct Definitions {
    std::vector<const GivenSet*> givenSets;
    std::vector<const Constant*> constants;
    std::vector<const Axiom*> axioms;
    std::vector<const Schema*> schemas;
    std::vector<const Theorem*> theorems;
    std::vector<Requirement> requirements;
    std::vector<Allowance> allowances;
    std::vector<Hint> hints;
};

} // namespace zrule::checker
