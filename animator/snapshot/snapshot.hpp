#pragma once

#include "animator/value/elements.hpp"

namespace zrule::animator {

struct Binding {
    const checker::Variable* variable = nullptr;
    Value value;
};

using Bindings = std::vector<Binding>;

// No value if the variable is not among them.
Value valueOf(const Bindings& bindings, const checker::Variable* variable);

// A given set that is exactly these elements, which may be none.
struct ClosedSet {
    const checker::GivenSet* set = nullptr;
    Value members;
};

struct ConstantValue {
    const checker::Constant* constant = nullptr;
    Value value;
};

// A model of a specification's globals, and values for some variables. A given set that is not closed is open:
// infinite, with the elements that are named and as many fresh ones as are needed. Copies are cheap, and share names.
// Invariant: every element of a closed set that occurs in a value is among that set's members.
struct Snapshot {
    std::shared_ptr<Elements> elements = std::make_shared<Elements>();
    std::vector<ClosedSet> given;
    std::vector<ConstantValue> constants;
    Bindings state; // of an operation: on Operation::before
    Bindings inputs;
};

struct Outcome {
    Bindings state; // the after-state, bound to Operation::before, so that it can be the next Snapshot::state
    Bindings outputs;
};

} // namespace zrule::animator
