#pragma once

#include "spec-lang/tree/operator.hpp"

#include <boost/container/small_vector.hpp>

#include <memory>
#include <span>

namespace zrule::checker {

struct Global;

enum class TypeForm : std::uint8_t {
    Error, // of a phrase whose fault is reported already; it agrees with every type
    Given,
    Parameter,
    Unknown,
    Power,
    Product,
    Binding,
    Alias, // one of the author's abbreviations, such as `seq X`, with its actuals as parts
};

// A type as inference sees it. Type terms are interned: without unknowns, two agree exactly if they expand alike.
struct TypeTerm {
    TypeForm form = TypeForm::Error;
    bool hasParameter = false;
    bool hasUnknown = false;
    bool hasError = false;
    std::uint32_t index = 0;        // Parameter, Unknown
    std::uint32_t size = 1;         // as a tree, up to a cap
    const Global* global = nullptr; // Given, Alias
    std::span<const TypeTerm* const> parts;
    std::span<const lang::Name> fields;         // Binding: in rising order
    const TypeTerm* expanded = nullptr;         // with no alias left
    mutable const TypeTerm* unfolded = nullptr; // Alias: its definition, once asked for
};

using TypeTerms = std::span<const TypeTerm* const>;

// Few types have more parts than this holds without allocating.
using TypeList = boost::container::small_vector<const TypeTerm*, 4>;

inline TypeTerms view(const TypeList& types) {
    return {types.data(), types.size()};
}

struct Component {
    lang::Name name;
    const TypeTerm* type = nullptr;
    lang::Span span; // of its first declaration
};

// The components of a schema, in order of first declaration.
struct Signature {
    std::span<const Component> components;
    bool isPartial = false; // a fault hides some of them

    [[nodiscard]] const Component* find(lang::Name name) const {
        const auto found = std::ranges::find(components, name, &Component::name);
        return found == components.end() ? nullptr : &*found;
    }
};

enum class GlobalKind : std::uint8_t { Given, Variable, Constant, Schema };

// A Variable is declared by an axiom box or a free type, and a Constant by a generic box or an abbreviation.
struct Global {
    GlobalKind kind = GlobalKind::Variable;
    lang::Name name;
    lang::Span span;
    const lang::Operator* op = nullptr;
    std::uint32_t parameterCount = 0;
    const TypeTerm* type = nullptr; // null for a schema
    Signature signature;
    const Global* impliedBy = nullptr; // of an implicit \Delta S or \Xi S: the schema S
    bool isAbbreviation = false;       // types keep its name
    bool isTame = false;               // its result keeps the abbreviations of its arguments
    bool isFreeType = false;
    bool isToolkit = false;
    std::uint32_t section = 0;
    std::uint32_t serial = 0;
    Global* namesake = nullptr; // an earlier one of the same name
};

class TypeStore {
public:
    TypeStore();
    ~TypeStore();
    TypeStore(const TypeStore&) = delete;
    TypeStore& operator=(const TypeStore&) = delete;

    [[nodiscard]] const TypeTerm* error() const { return error_; }

    const TypeTerm* given(const Global* global);
    const TypeTerm* parameter(std::uint32_t index);
    const TypeTerm* unknown(std::uint32_t index);
    const TypeTerm* power(const TypeTerm* member);
    const TypeTerm* product(TypeTerms factors);
    const TypeTerm* binding(std::span<const Component> components);
    const TypeTerm* alias(const Global* global, TypeTerms actuals);
    const TypeTerm* withParts(const TypeTerm* type, TypeTerms parts);

    // The type with `actuals[i]` in place of each Parameter i.
    const TypeTerm* substitute(const TypeTerm* type, TypeTerms actuals);

    // What an alias stands for, with the aliases inside it kept.
    const TypeTerm* unfold(const TypeTerm* alias);

private:
    struct Tables;

    const TypeTerm* intern(const TypeTerm& type);
    const TypeTerm* definitionOf(const Global* abbreviation);

    lang::Arena arena_;
    std::unique_ptr<Tables> tables_;
    const TypeTerm* error_;
};

} // namespace zrule::checker
