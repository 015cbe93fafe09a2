#pragma once

#include "animator/search/query.hpp"

namespace zrule::animator {

// Constants that have no definition, with all the conjuncts that link them. It may also have no constants.
struct ConstantGroup {
    std::vector<const checker::Constant*> constants;
    VariableList variables; // stand for the constants in the conjuncts
    TermList conjuncts;
    bool readsPicks = false; // it uses a recursive definition that depends on picked values
    std::unique_ptr<Query> query;
};

// How the axioms give each constant its value, given which sets are closed and which constants the snapshot has.
struct AxiomReading {
    std::unordered_map<const checker::Constant*, const Term*> definitions;
    std::vector<const checker::Constant*> byRules; // those of the definitions that were put together from rules
    std::vector<ConstantGroup> groups;
    TermList tentative; // about infinite sets that equations define: these can be found false, but seldom true
    TermList assumed;   // about recursive definitions, and so not evaluated
};

// A `demand` is a further predicate that the groups are to meet. Its free variables must be bound when they are
// searched.
AxiomReading readAxioms(Compiler& compiler, const checker::Definitions& definitions, const Snapshot& snapshot,
                        const Term* demand = nullptr);

// The definition of a generic constant, in terms of its box's formals.
const Term* genericDefinition(Compiler& compiler, const checker::Constant* constant);

} // namespace zrule::animator
