#pragma once

#include "animator/animator.hpp"
#include "animator/snapshot/format.hpp"

namespace zrule::animator {

// Operations on one state, as a transition system.
// Invariant: there is an operation, and each has the components of `layout.state`, though as variables of its own.
struct System {
    std::vector<checker::Operation> operations;
    Layout layout; // without inputs
};

// Whether the two lists have the same names with the same types, in any order.
bool isSameState(checker::Variables one, checker::Variables other);

// The values, each bound to the variable that has its name, in the order of `variables`.
Bindings rebind(const Bindings& bindings, checker::Variables variables);

// Whether the values outlive Animator::load, which a set that is not listed does not.
bool isLasting(const Value& value);
bool isLasting(const Bindings& bindings);

// The named operations, or else those that are not part of another. Their state is `state` if that is not empty, and
// otherwise the widest that an operation has. Throws lang::Failure if there are none, or a named one does not fit.
System findSystem(checker::Specification& specification, const std::vector<std::string>& names,
                  checker::Variables state = {});

// The initial states that the schema `name` gives, or if that is empty, the one with a conventional name.
// Throws lang::Failure if there is no such schema.
checker::Initialisation initialisationOf(checker::Specification& specification, const System& system,
                                         const std::string& name);

// Up to `limit` initial states in the loaded snapshot's model, as outcomes on the system's state.
Run initialise(Animator& animator, const System& system, const checker::Initialisation& initialisation,
               std::size_t limit);

// The loaded snapshot's given sets and constants, with those that were picked, and no variables.
Snapshot modelOf(const Animator& animator);

// Whether some inputs give the operation an outcome from the loaded state.
struct Enabling {
    Truth truth = Truth::Unknown;
    Bindings inputs;        // if True: an example
    std::optional<Gap> gap; // if Undefined or Unknown
};

Enabling findEnabling(Animator& animator, const checker::Operation& operation);

// Why no inputs do, for each branch.
Explanation explainDisabled(checker::Builder& builder, Animator& animator, const checker::Operation& operation);

} // namespace zrule::animator
