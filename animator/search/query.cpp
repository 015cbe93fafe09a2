#include "animator/search/query.hpp"

#include "animator/search/solver.hpp"

namespace zrule::animator {
namespace {

// A solver that has given this many solutions will not run out of them.
constexpr std::size_t maxSolverAnswers = 1'000;

} // namespace

Query::Query(Compiler& compiler, const Term* blame, Agenda agenda)
    : compiler_(compiler), blame_(blame), agenda_(agenda), plan_(compiler, std::move(agenda)) {}

bool Query::pass(Machine& machine, Horizon& horizon, std::optional<Gap>& gap, Sink sink) const {
    machine.budget.checkStack();
    Search search{.machine = machine, .horizon = horizon, .sink = sink, .keepsValues = !agenda_.wanted.empty()};
    try {
        plan_.run(search);
    } catch (Gap& escaped) {
        // The search was broken off, so whatever the cause, solutions may have been missed.
        escaped.truth = Truth::Unknown;
        keepGraver(search.gap, escaped);
    }
    horizon = search.horizon;
    if (search.gap) {
        search.gap->term = search.gap->term != nullptr ? search.gap->term : blame_;
        keepGraver(gap, *search.gap);
    }
    return search.stopped;
}

Truth Query::run(Machine& machine, Sink sink) const {
    bool stopped = false;
    std::optional<Gap> gap;
    const bool finished = deepen(machine.budget, [&](Horizon& horizon) {
        gap.reset();
        stopped = pass(machine, horizon, gap, sink);
        return stopped;
    });
    if (stopped || (finished && !gap)) {
        return truthOf(stopped);
    }
    if (!finished && machine.solver != nullptr) {
        if (const Truth answer = askSolver(machine, sink); isDefinite(answer)) {
            return answer;
        }
    }
    if (finished || (gap && gap->truth == Truth::Unknown)) {
        machine.gap = *gap;
    } else {
        machine.fail(Truth::Unknown, blame_, "the search has no end, and was given up");
    }
    return machine.gap.truth;
}

Truth Query::exists(Machine& machine) const {
    return run(machine, [] { return false; });
}

Truth Query::askSolver(Machine& machine, Sink sink) const {
    Problem problem{.model = &machine.universe.snapshot(),
                    .predicate = compiler_.builder().conjunction(agenda_.conjuncts),
                    .unknowns = agenda_.unknowns};
    for (const Variable* variable : compiler_.facts().freeIn(problem.predicate)) {
        if (!has(agenda_.unknowns, variable)) {
            problem.known.push_back({variable, *compiler_.slot(variable)});
        }
    }
    const std::vector<Slot*> slots = compiler_.slots(agenda_.unknowns);
    while (problem.excluded.size() < maxSolverAnswers) {
        problem.seconds = machine.budget.secondsLeft();
        Solution solution = machine.solver->solve(problem);
        if (solution.exists != Truth::True) {
            return solution.exists;
        }
        machine.universe.pinAllFresh();
        const ScopedSlots scope(slots, solution.values);
        {
            const Scoped unaided(machine.solver, nullptr);
            if (compiler_.predicate(problem.predicate)->test(machine) != Truth::True) {
                return Truth::Unknown;
            }
        }
        if (!sink()) {
            return Truth::True;
        }
        problem.excluded.push_back(std::move(solution.values));
    }
    return Truth::Unknown;
}

} // namespace zrule::animator
