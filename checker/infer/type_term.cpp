#include "checker/infer/type_term.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include <bit>

namespace zrule::checker {
namespace {

constexpr std::uint32_t sizeCap = 1U << 30U;

struct HashTypeTerm {
    std::size_t operator()(const TypeTerm* type) const {
        std::size_t hash = static_cast<std::size_t>(type->form) + (std::size_t{type->index} << 8U) +
                           reinterpret_cast<std::uintptr_t>(type->global);
        for (const TypeTerm* part : type->parts) {
            hash = std::rotl(hash * 0x9E3779B97F4A7C15U, 23) ^ reinterpret_cast<std::uintptr_t>(part);
        }
        for (const lang::Name field : type->fields) {
            hash = hash * 31 + field.id;
        }
        return hash;
    }
};

struct SameTypeTerm {
    bool operator()(const TypeTerm* one, const TypeTerm* other) const {
        return one->form == other->form && one->index == other->index && one->global == other->global &&
               std::ranges::equal(one->parts, other->parts) && std::ranges::equal(one->fields, other->fields);
    }
};

} // namespace

struct TypeStore::Tables {
    boost::unordered_flat_set<const TypeTerm*, HashTypeTerm, SameTypeTerm> all;
    boost::unordered_flat_map<std::pair<const TypeTerm*, const TypeTerm*>, const TypeTerm*> substitutions;
    boost::unordered_flat_map<const Global*, const TypeTerm*> schemaTypes;
};

TypeStore::TypeStore() : tables_(std::make_unique<Tables>()), error_(intern({.form = TypeForm::Error})) {}

TypeStore::~TypeStore() = default;

const TypeTerm* TypeStore::intern(const TypeTerm& type) {
    if (const auto found = tables_->all.find(&type); found != tables_->all.end()) {
        return *found;
    }
    TypeTerm* kept = arena_.make(TypeTerm{.form = type.form,
                                          .hasParameter = type.form == TypeForm::Parameter,
                                          .hasUnknown = type.form == TypeForm::Unknown,
                                          .hasError = type.form == TypeForm::Error,
                                          .index = type.index,
                                          .global = type.global,
                                          .parts = arena_.copy(type.parts),
                                          .fields = arena_.copy(type.fields)});
    TypeList expandedParts;
    for (const TypeTerm* part : kept->parts) {
        kept->hasParameter = kept->hasParameter || part->hasParameter;
        kept->hasUnknown = kept->hasUnknown || part->hasUnknown;
        kept->hasError = kept->hasError || part->hasError;
        kept->size = std::min(kept->size + part->size, sizeCap);
        expandedParts.push_back(part->expanded);
    }
    tables_->all.insert(kept);
    // The parts are expanded already, so this takes one step however deep the type is.
    const TypeTerms parts = view(expandedParts);
    if (kept->form == TypeForm::Alias) {
        kept->expanded = substitute(definitionOf(kept->global)->expanded, parts);
        kept->hasError = kept->hasError || kept->expanded->hasError;
    } else {
        kept->expanded = withParts(kept, parts);
    }
    return kept;
}

const TypeTerm* TypeStore::given(const Global* global) {
    return intern({.form = TypeForm::Given, .global = global});
}

const TypeTerm* TypeStore::parameter(std::uint32_t index) {
    return intern({.form = TypeForm::Parameter, .index = index});
}

const TypeTerm* TypeStore::unknown(std::uint32_t index) {
    return intern({.form = TypeForm::Unknown, .index = index});
}

const TypeTerm* TypeStore::power(const TypeTerm* member) {
    return intern({.form = TypeForm::Power, .parts = {&member, 1}});
}

const TypeTerm* TypeStore::product(TypeTerms factors) {
    return intern({.form = TypeForm::Product, .parts = factors});
}

const TypeTerm* TypeStore::binding(std::span<const Component> components) {
    std::vector<Component> sorted(components.begin(), components.end());
    std::ranges::sort(sorted, {}, &Component::name);
    std::vector<lang::Name> fields;
    std::vector<const TypeTerm*> parts;
    for (const Component& component : sorted) {
        fields.push_back(component.name);
        parts.push_back(component.type);
    }
    return intern({.form = TypeForm::Binding, .parts = parts, .fields = fields});
}

const TypeTerm* TypeStore::alias(const Global* global, TypeTerms actuals) {
    return intern({.form = TypeForm::Alias, .global = global, .parts = actuals});
}

const TypeTerm* TypeStore::withParts(const TypeTerm* type, TypeTerms parts) {
    if (std::ranges::equal(type->parts, parts)) {
        return type;
    }
    return intern({.form = type->form, .global = type->global, .parts = parts, .fields = type->fields});
}

const TypeTerm* TypeStore::substitute(const TypeTerm* type, TypeTerms actuals) {
    if (!type->hasParameter || actuals.empty()) {
        return type;
    }
    if (type->form == TypeForm::Parameter) {
        return actuals[type->index];
    }
    // A large type shares its parts, and would take exponential time without the cache.
    constexpr std::uint32_t largeSize = 24;
    const std::pair key{type, type->size > largeSize ? product(actuals) : nullptr};
    if (key.second != nullptr) {
        if (const auto found = tables_->substitutions.find(key); found != tables_->substitutions.end()) {
            return found->second;
        }
    }
    TypeList parts;
    for (const TypeTerm* part : type->parts) {
        parts.push_back(substitute(part, actuals));
    }
    const TypeTerm* result = withParts(type, view(parts));
    if (key.second != nullptr) {
        tables_->substitutions.emplace(key, result);
    }
    return result;
}

const TypeTerm* TypeStore::definitionOf(const Global* abbreviation) {
    if (abbreviation->kind == GlobalKind::Schema) {
        if (const auto found = tables_->schemaTypes.find(abbreviation); found != tables_->schemaTypes.end()) {
            return found->second;
        }
        const TypeTerm* type = abbreviation->signature.isPartial ? error_ : binding(abbreviation->signature.components);
        return tables_->schemaTypes.emplace(abbreviation, type).first->second;
    }
    const TypeTerm* set = abbreviation->type;
    while (set->form == TypeForm::Alias) {
        set = unfold(set);
    }
    return set->parts.front();
}

const TypeTerm* TypeStore::unfold(const TypeTerm* alias) {
    if (alias->unfolded == nullptr) {
        alias->unfolded = substitute(definitionOf(alias->global), alias->parts);
    }
    return alias->unfolded;
}

} // namespace zrule::checker
