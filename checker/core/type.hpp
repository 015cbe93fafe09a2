#pragma once

#include "spec-lang/tree/identifier.hpp"

#include <cstdint>
#include <span>

namespace zrule::checker {

using lang::Identifier;

struct GivenSet;

enum class TypeKind : std::uint8_t {
    Integer,
    Given,     // a given set or a free type
    Parameter, // a formal parameter of the generic definition in which the type stands
    Power,
    Product,
    Binding,
};

// A type of the core: it has no abbreviations and no unknowns. Types are interned, so equal types are one object.
struct Type {
    TypeKind kind = TypeKind::Integer;
    bool hasParameter = false;
    std::uint32_t index = 0;            // Parameter: its position among the formals
    const GivenSet* given = nullptr;    // Given
    std::span<const Type* const> parts; // Power: the member type. Product: the factors. Binding: the fields' types
    std::span<const Identifier> fields; // Binding: the names, sorted

    [[nodiscard]] bool isSet() const { return kind == TypeKind::Power; }

    [[nodiscard]] bool isPair() const { return kind == TypeKind::Product && parts.size() == 2; }

    [[nodiscard]] bool isRelation() const { return isSet() && member()->isPair(); }

    [[nodiscard]] const Type* member() const { return parts[0]; }

    // The two sides of a relation.
    [[nodiscard]] const Type* source() const { return member()->parts[0]; }

    [[nodiscard]] const Type* target() const { return member()->parts[1]; }
};

} // namespace zrule::checker
