#pragma once

#include "animator/evaluate/compiler.hpp"

namespace zrule::animator {

using OperandValues = boost::container::small_vector<Value, 3>;

// False, with the machine's gap set, as soon as one has no value.
inline bool evaluateAll(Machine& machine, std::span<const Expression* const> operands, OperandValues& values) {
    values.reserve(operands.size());
    for (const Expression* operand : operands) {
        if (!values.emplace_back(operand->evaluate(machine))) {
            return false;
        }
    }
    return true;
}

inline std::span<const Value> spanOf(const OperandValues& values) {
    return {values.data(), values.size()};
}

// The variables of an Op::Let, with the code for their values.
class LocalDefinitions {
public:
    LocalDefinitions(Compiler& compiler, const Term* let)
        : slots_(compiler.slots(let->bound)), values_(compiler.expressions(let->operands.first(let->bound.size()))) {}

    // False if one of them has no value.
    bool bind(Machine& machine, ScopedSlots& scope) const {
        OperandValues values;
        if (!evaluateAll(machine, values_, values)) {
            return false;
        }
        for (std::size_t index = 0; index < slots_.size(); ++index) {
            scope.bind(slots_[index], std::move(values[index]));
        }
        return true;
    }

private:
    std::vector<Slot*> slots_;
    std::vector<const Expression*> values_;
};

} // namespace zrule::animator
