#include "animator/snapshot/keys.hpp"

#include "animator/codes.hpp"
#include "checker/analysis/structure.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::animator {

Layout layoutOf(const checker::Specification& specification, const checker::Operation& operation) {
    return {&specification.definitions(), operation.before, operation.inputs, operation.predicate};
}

std::vector<std::string> keysOf(std::span<const checker::Identifier> names, lang::Span span) {
    std::vector<std::string> keys;
    for (const checker::Identifier& name : names) {
        std::string key = name.key();
        if (const auto other = std::ranges::find(keys, key); other != keys.end()) {
            throw lang::Failure(codes::collidingKeys, span,
                                fmt::format("{} and {} would both have the key \"{}\" in JSON",
                                            names[other - keys.begin()].plain(), name.plain(), key));
        }
        keys.push_back(std::move(key));
    }
    return keys;
}

std::vector<std::string> keysOf(checker::Variables variables) {
    std::vector<checker::Identifier> names;
    std::ranges::transform(variables, std::back_inserter(names), &checker::Variable::name);
    return keysOf(names, variables.empty() ? lang::Span() : variables.back()->span);
}

const std::vector<std::string>& TypeKeys::of(const checker::Type* type) {
    if (const auto known = known_.find(type); known != known_.end()) {
        return known->second;
    }
    std::vector<std::string> keys = keysOf(type->fields, {});
    if (type->kind == checker::TypeKind::Given) {
        for (const checker::Branch* branch : type->given->branches) {
            keys.push_back(branch->name.key());
        }
    }
    return known_[type] = std::move(keys);
}

Declared declaredOf(const checker::Variable* variable, const Layout& layout) {
    return {variable->type,
            layout.declarations != nullptr ? checker::declaredSet(layout.declarations, variable) : nullptr};
}

Declared declaredOf(const checker::Constant* constant) {
    return {constant->type, checker::declaredSet(constant)};
}

bool isKeyedByName(const Declared& declared) {
    return declared.isFunction() && declared.type()->source()->kind == checker::TypeKind::Given &&
           !declared.type()->source()->given->isFreeType();
}

} // namespace zrule::animator
