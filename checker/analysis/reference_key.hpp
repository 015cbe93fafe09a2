#pragma once

#include "checker/core/definitions.hpp"

#include <vector>

namespace zrule::checker {

// Equal for two Op::SchemaRef terms that name one schema with the same actuals and variables.
using ReferenceKey = std::vector<const void*>;

inline ReferenceKey keyOf(const Term* reference) {
    ReferenceKey key{reference->schema};
    for (const Term* operand : reference->operands) {
        if (operand->op == Op::Variable) {
            key.push_back(operand->variable);
        } else if (operand->op == Op::Carrier) {
            key.push_back(operand->type);
        } else {
            key.push_back(operand);
        }
    }
    return key;
}

} // namespace zrule::checker
