#pragma once

#include "animator/snapshot/format.hpp"
#include "animator/value/declared.hpp"

#include <unordered_map>

namespace zrule::animator {

// What reading and writing share.

// The JSON keys of some names. Throws lang::Failure if two have the same; `span` is where they are declared.
std::vector<std::string> keysOf(std::span<const checker::Identifier> names, lang::Span span);
std::vector<std::string> keysOf(checker::Variables variables);

Declared declaredOf(const checker::Variable* variable, const Layout& layout);
Declared declaredOf(const checker::Constant* constant);

// Whether it is written as an object: a function from a given set.
bool isKeyedByName(const Declared& declared);

// The keys of a free type's branches, or of a binding's components. A large snapshot asks for the same ones very often.
class TypeKeys {
public:
    const std::vector<std::string>& of(const checker::Type* type);

private:
    std::unordered_map<const checker::Type*, std::vector<std::string>> known_;
};

} // namespace zrule::animator
