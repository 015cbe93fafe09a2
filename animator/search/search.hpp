#pragma once

#include "animator/evaluate/compiler.hpp"
#include "animator/plan/agenda.hpp"

namespace zrule::animator {

// Is called for each solution, with the unknowns in their slots, and answers whether to go on.
using Sink = Callback<bool()>;

// One pass of a backtracking search.
struct Search {
    Machine& machine;
    Horizon horizon;
    Sink sink;
    bool keepsValues = false; // whether the sink may hold on to what it sees
    std::uint64_t found = 0;
    bool stopped = false;   // by the sink
    std::optional<Gap> gap; // of a candidate that is neither a solution nor ruled out

    bool emit() {
        ++found;
        stopped = !sink();
        return !stopped;
    }

    // A search within this one that has found nothing yet.
    [[nodiscard]] Search inner(Sink innerSink) const {
        return {
            .machine = machine, .horizon = horizon.at(horizon.depth()), .sink = innerSink, .keepsValues = keepsValues};
    }

    // Takes over what an inner search left open.
    void absorb(const Search& other);

    // Whether it has shown that there is no solution.
    [[nodiscard]] bool isRefutation() const { return found == 0 && !gap && !horizon.isCut(); }

    // Goes on from a conjunct that is neither true nor false. No solution lies that way, but the gap counts unless the
    // rest is false: that is Kleene's conjunction.
    bool doubt(const Gap& cause, Callback<bool(Search&)> rest);
};

// One stage of a plan: it tests or binds, and runs the next stage for each way in which it succeeds.
class Step {
public:
    virtual ~Step() = default;

    // False if the search is to stop.
    virtual bool run(Search& search) const = 0;
};

// The steps for an agenda. Each is planned when it is first reached, so that a query with many disjunctions costs only
// the branches that it takes.
class Plan {
public:
    Plan(Compiler& compiler, Agenda agenda)
        : compiler_(&compiler), follows_(compiler.machine().loggedStep), agenda_(std::move(agenda)) {}

    bool run(Search& search) const { return (step_ ? *step_ : planned()).run(search); }

    // For Search::doubt.
    bool operator()(Search& search) const { return run(search); }

private:
    const Step& planned() const;

    Compiler* compiler_;
    std::optional<std::size_t> follows_; // in the log of the plan
    mutable Agenda agenda_;
    mutable std::unique_ptr<Step> step_;
};

// Visits the members of a set as candidates for an unknown of the type. Throws Gap.
// The unnamed elements of an open given set are interchangeable, so one stands for all, and the search stays exact.
bool forEachCandidate(Search& search, const Value& set, const checker::Type* type, Visitor visit);

} // namespace zrule::animator
