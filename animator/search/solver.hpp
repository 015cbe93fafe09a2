#pragma once

#include "animator/snapshot/snapshot.hpp"
#include "animator/value/gap.hpp"

namespace zrule::animator {

// A search that the animator could not finish.
struct Problem {
    const Snapshot* model = nullptr;          // the given sets, the constants and the names of elements
    const checker::Term* predicate = nullptr; // its schemas are expanded
    Bindings known;
    std::vector<const checker::Variable*> unknowns;
    std::vector<std::vector<Value>> excluded; // the solutions that are known already
    double seconds = 0;                       // the time left; 0 for no limit
};

struct Solution {
    Truth exists = Truth::Unknown; // False needs a proof
    std::vector<Value> values;     // if True, one for each unknown
};

// Another engine, which the animator asks where its own search would not end. It checks each solution before using it.
class Solver {
public:
    virtual ~Solver() = default;

    virtual Solution solve(const Problem& problem) = 0;
};

} // namespace zrule::animator
