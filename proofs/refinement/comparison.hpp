#pragma once

#include "checker/analysis/operation.hpp"

namespace zrule::proofs::refinement {

// Where an operation's state starts. The predicate has its schemas expanded, and includes the invariant.
struct InitialStates {
    const checker::Schema* schema = nullptr;
    std::vector<const checker::Variable*> state;  // one for each of Operation::before, in that order
    std::vector<const checker::Variable*> others; // the schema's other components
    const checker::Term* predicate = nullptr;
};

// From the schema `named`, or else from the one with the usual name; nothing if that lacks some of the state.
std::optional<InitialStates> findInitialStates(checker::Specification& specification,
                                               const checker::Operation& operation,
                                               const checker::Schema* named = nullptr);

// The operation's schema need not be one of the specification's, as long as its builder made the terms.
struct Side {
    checker::Operation operation;
    std::optional<InitialStates> initial;

    [[nodiscard]] std::string name() const { return operation.schema->name.plain(); }
};

// Two operations, whose components correspond by name.
struct Comparison {
    Side first;
    Side second;
    const checker::Schema* retrieve = nullptr; // relates the two states; null if they are one state
};

// Throws lang::Failure unless the operations have the same inputs and outputs, and the same state or a retrieve schema
// that fits. All else here needs a comparison that has passed.
void requireComparable(const Comparison& comparison);

// One thing to prove about an abstract operation and a concrete one. The abstract one is the first, unless it is a
// converse.
struct Claim {
    enum class Kind : std::uint8_t {
        Inclusion,      // each concrete outcome is an abstract one
        Initialisation, // each initial concrete state stands for an initial abstract one
        Applicability,  // where the abstract operation has an outcome, so has the concrete one
        Correctness,    // and there, each concrete outcome stands for an abstract one
    };

    Kind kind = Kind::Inclusion;
    bool isConverse = false;

    [[nodiscard]] std::string id() const;

    [[nodiscard]] const Side& abstract(const Comparison& of) const { return isConverse ? of.second : of.first; }

    [[nodiscard]] const Side& concrete(const Comparison& of) const { return isConverse ? of.first : of.second; }

    // A counterexample is something that one side allows and the other refuses.
    [[nodiscard]] const Side& allowing(const Comparison& of) const {
        return kind == Kind::Applicability ? abstract(of) : concrete(of);
    }

    [[nodiscard]] const Side& refusing(const Comparison& of) const {
        return kind == Kind::Applicability ? concrete(of) : abstract(of);
    }
};

// That the second refines the first, or the converse, by forward simulation. Initialisation is among them if both sides
// have initial states.
std::vector<Claim> claimsOfRefinement(const Comparison& comparison, bool isConverse = false);

// That each refines the other. On one state, that is to say that they have the same outcomes.
std::vector<Claim> claimsOfEquivalence(const Comparison& comparison);

// Null if none has that name.
const checker::Variable* named(checker::Variables variables, checker::Identifier name);

} // namespace zrule::proofs::refinement
