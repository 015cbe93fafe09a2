#pragma once

#include "checker/specification.hpp"

#include <functional>
#include <optional>
#include <vector>

namespace zrule::checker {

// A schema with a pair of components x and x'. Its terms have their schemas expanded, and their only free variables are
// the schema's components.
// Invariant: before[i] and after[i] are one pair, and the four lists partition the components.
struct Operation {
    const Schema* schema = nullptr;
    std::vector<const Variable*> before;
    std::vector<const Variable*> after;
    std::vector<const Variable*> inputs;
    std::vector<const Variable*> outputs;    // also every component that is neither state nor input
    std::vector<const Schema*> stateSchemas; // those that it includes both plain and primed, outermost ones only
    const Term* predicate = nullptr;
    const Term* invariant = nullptr;         // on `before`: the state schemas; where those leave a gap, declarations
    const Term* inputDeclarations = nullptr; // on `inputs`, and on `before` where a declaration mentions it
    bool isComposition = false;              // \semi or \pipe takes part in it
};

// What a call is given: the before-state, then the inputs.
std::vector<const Variable*> givensOf(const Operation& operation);

// What it gives back: the after-state, then the outputs.
std::vector<const Variable*> resultsOf(const Operation& operation);

// The component that has the name with further strokes; null if there is none.
const Variable* findComponent(const Schema* schema, Identifier name, std::string_view strokes);

// Visits once each reference to a schema that the predicate asserts in some branch, and looks inside those for which
// `visit` answers true.
void forEachInclusion(Builder& builder, const Term* predicate, const std::function<bool(const Term*)>& visit);

// Nothing for a schema that is generic or has no pair of components.
std::optional<Operation> asOperation(Builder& builder, const Schema* schema);

// All operations, in order of definition. A schema named \Delta S or \Xi S is a convention and not among them.
std::vector<Operation> findOperations(Specification& specification);

// Throws lang::Failure, naming the operations that there are, unless `name` is one.
Operation findOperation(Specification& specification, std::string_view name);

// One way through an operation's disjunctions.
struct OperationBranch {
    std::vector<const Schema*> path;    // the named schemas chosen at each disjunction, outermost first
    std::vector<const Term*> conjuncts; // in the order written, without repeats
    std::vector<const Term*> guard;     // those that mention only the before-state, inputs and constants
};

// Splits each disjunction that mentions the after-state or an output, or that is a schema operator; any other is a
// condition within one branch. Throws lang::Failure (undecided) past a few thousand branches.
std::vector<OperationBranch> splitBranches(Builder& builder, const Operation& operation);

// The initial states of a state schema: `predicate` has its schemas expanded, includes the state's invariant, and
// speaks of `state` (one variable for each of the state schema's components, in their order) and of `others`.
struct Initialisation {
    const Schema* stateSchema = nullptr;
    const Schema* schema = nullptr;
    std::vector<const Variable*> state;
    std::vector<const Variable*> others; // inputs, outputs and any further components
    const Term* predicate = nullptr;
};

// `InitS` and `SInit`, for the state schema `S`.
std::vector<std::string> initialisationNamesOf(std::string_view state);

// The name that serves any state.
inline constexpr std::string_view plainInitialisationName = "Init";

// From `InitS`, `SInit` or `Init`, primed or not, or from the schema `named` if that is given; nothing if none fits.
std::optional<Initialisation> findInitialisation(Specification& specification, const Schema* stateSchema,
                                                 const Schema* named = nullptr);

} // namespace zrule::checker
