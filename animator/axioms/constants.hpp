#pragma once

#include "animator/axioms/reading.hpp"
#include "animator/axioms/rules.hpp"
#include "animator/axioms/trust.hpp"
#include "animator/explain/explanation.hpp"

#include <map>

namespace zrule::animator {

// The values of the global constants in the loaded snapshot. Each is worked out when it is first needed.
class Constants {
public:
    Constants(Compiler& compiler, const checker::Definitions& definitions)
        : compiler_(compiler), machine_(compiler.machine()), definitions_(definitions) {}

    // To be called after each new snapshot.
    void reset();

    // The value of an Op::Constant, given those of its operands. Like any compiled term, it may set the machine's gap.
    Value valueOf(const Term* reference, std::span<const Value> actuals);

    // Whether the axioms hold once the loose constants are picked. If they fail, `why` gains the conflicts.
    Truth checkAxioms(Explanation& why, Trust& trust);

    // Picks the loose constants again, so that a predicate holds as well as the axioms. Unless the answer is True, they
    // keep their values; if it is Unknown, the machine's gap says why.
    Truth pickAgain(const Term* demand);

    [[nodiscard]] const std::vector<ConstantValue>& picked() const { return picked_; }

private:
    // A definition for some types in place of its parameters. The sets for its formals go in the slots.
    struct Instance {
        std::vector<Slot*> formals;
        const Expression* code = nullptr;
    };

    // What the search for a group's constants came to.
    struct Pick {
        Truth truth = Truth::Unknown;
        Gap gap;
        std::vector<Value> values;
    };

    const AxiomReading& reading();
    const AxiomReading& readingOf(const Snapshot& snapshot, const Term* demand);
    void adopt(Snapshot snapshot, std::vector<ConstantValue> picked);
    const Instance& instanceOf(const Term* reference);
    const Pick& pick(const ConstantGroup& group);

    Compiler& compiler_;
    Machine& machine_;
    const checker::Definitions& definitions_;
    std::map<std::pair<const checker::Constant*, std::vector<const checker::Type*>>, Instance> instances_;
    std::map<std::vector<const void*>, AxiomReading> readings_; // by the demand, and a snapshot's sets and constants
    const AxiomReading* reading_ = nullptr;
    std::unordered_map<const ConstantGroup*, Pick> picks_;
    std::vector<ConstantValue> picked_;
};

} // namespace zrule::animator
