#pragma once

#include "animator/snapshot/snapshot.hpp"
#include "animator/value/gap.hpp"

namespace zrule::animator {

// A search that the animator could not finish.
struct Problem {
    const Snapshot* model = nullptr;          // the given sets and the names of elements
    const checker::Term* predicate = nullptr; // it has no schemas, and no constants but generic ones
    Bindings known;                           // its other free variables; one may have no value
    std::vector<const checker::Variable*> unknowns;
    std::vector<std::vector<Value>> excluded; // the solutions that are known already, by their first few values
    double seconds = 0;                       // the time left; 0 for no limit
};

struct Solution {
    Truth exists = Truth::Unknown; // False needs a proof, also that no candidate is undefined
    std::vector<Value> values;     // if True, one for each unknown
};

// Another engine, which the animator asks where its own search would not end. It checks each solution before using it.
class Solver {
public:
    virtual ~Solver() = default;

    virtual Solution solve(const Problem& problem) = 0;
};

} // namespace zrule::animator
