#pragma once

#include "animator/search/search.hpp"

namespace zrule::animator {

// A search for all the ways to meet an agenda. A solution may be given more than once.
class Query {
public:
    // `blame` is the term that is named if the search has no end; it may be null.
    Query(Compiler& compiler, const Term* blame, Agenda agenda);

    // True if the sink stopped it, and False if it has seen every solution. Otherwise the machine's gap says why some
    // candidate is undefined, or why there may be more.
    Truth run(Machine& machine, Sink sink) const;

    Truth exists(Machine& machine) const;

    // The solutions within one horizon. True if the sink stopped it.
    bool pass(Machine& machine, Horizon& horizon, std::optional<Gap>& gap, Sink sink) const;

private:
    Truth askSolver(Machine& machine, Sink sink) const;

    Compiler& compiler_;
    const Term* blame_;
    Agenda agenda_;
    Plan plan_;
};

} // namespace zrule::animator
