#include "animator/search/query.hpp"

#include "animator/evaluate/constructors.hpp"
#include "animator/search/solver.hpp"
#include "animator/watch/plan_log.hpp"
#include "animator/watch/profile.hpp"

namespace zrule::animator {
namespace {

// A solver that has given this many solutions will not run out of them.
constexpr std::size_t maxSolverAnswers = 100;

Plan loggedPlan(Compiler& compiler, const Term* blame, Agenda agenda) {
    Machine& machine = compiler.machine();
    const std::optional<std::size_t> parent = machine.loggedStep;
    const Scoped planning(machine.loggedStep, std::nullopt);
    if (machine.planLog != nullptr) {
        machine.loggedStep = machine.planLog->steps.size();
        machine.planLog->steps.push_back(
            {PlannedStep::Action::Search, parent, agenda.unknowns, blame != nullptr ? TermList{blame} : TermList()});
    }
    return {compiler, std::move(agenda)};
}

// The term with its abbreviations written out, and a known variable for each other constant that is not generic.
// A solver thus needs no axioms, and so cannot assume the very one that is being checked.
const Term* withoutConstants(Compiler& compiler, const Term* whole, Bindings& known) {
    return rewrite(compiler.builder(), whole, [&](const Term* term) -> const Term* {
        if (term->op != Op::Constant) {
            return nullptr;
        }
        if (term->constant->definition != nullptr) {
            return withoutConstants(compiler, unfolded(compiler.builder(), term), known);
        }
        if (!term->operands.empty()) {
            return nullptr;
        }
        const Value value = compiler.expression(term)->evaluate(compiler.machine());
        known.push_back({compiler.temporary(term->type), value});
        return compiler.builder().reference(known.back().variable);
    });
}

bool areWellFormed(Compiler& compiler, const VariableList& variables, const std::vector<Value>& values) {
    try {
        return std::ranges::equal(variables, values, [&](const Variable* variable, const Value& value) {
            return !findIllFormed(compiler, value, variable->type);
        });
    } catch (const Gap&) {
        return false;
    }
}

} // namespace

Query::Query(Compiler& compiler, const Term* blame, Agenda agenda)
    : compiler_(compiler), blame_(blame), agenda_(agenda), plan_(loggedPlan(compiler, blame, std::move(agenda))) {}

bool Query::pass(Machine& machine, Horizon& horizon, std::optional<Gap>& gap, Sink sink) const {
    machine.budget.checkStack();
    const Profile::Charge charge(blame_ != nullptr && blame_->span.isKnown() ? machine.profile : nullptr, blame_);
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
    if (!finished && machine.solver != nullptr && std::ranges::count(machine.beyondSolver, this) == 0) {
        if (const Truth answer = askSolver(machine, sink); isDefinite(answer)) {
            return answer;
        }
        machine.beyondSolver.push_back(this);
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
    const Profile::Charge charge(machine.profile, blame_);
    const Term* predicate = compiler_.builder().conjunction(agenda_.conjuncts);
    Problem problem{.model = &machine.universe.snapshot(), .unknowns = agenda_.wanted};
    // The wanted ones come first, since a solution is new only if it differs in those.
    std::ranges::copy(agenda_.knowing(agenda_.wanted).unknowns, std::back_inserter(problem.unknowns));
    problem.predicate = withoutConstants(compiler_, predicate, problem.known);
    for (const Variable* variable : compiler_.facts().freeIn(predicate)) {
        if (!has(agenda_.unknowns, variable)) {
            problem.known.push_back({variable, *compiler_.slot(variable)});
        }
    }
    const std::vector<Slot*> slots = compiler_.slots(problem.unknowns);
    while (problem.excluded.size() < maxSolverAnswers) {
        problem.seconds = machine.budget.secondsLeft();
        Solution solution = machine.solver->solve(problem);
        if (solution.exists != Truth::True) {
            machine.budget.checkClock();
            return solution.exists;
        }
        machine.universe.pinAllFresh();
        const ScopedSlots scope(slots, solution.values);
        {
            const Scoped unaided(machine.solver, nullptr);
            if (!areWellFormed(compiler_, problem.unknowns, solution.values) ||
                compiler_.predicate(predicate)->test(machine) != Truth::True) {
                return Truth::Unknown;
            }
        }
        if (!sink()) {
            return Truth::True;
        }
        solution.values.resize(agenda_.wanted.size());
        problem.excluded.push_back(std::move(solution.values));
    }
    return Truth::Unknown;
}

} // namespace zrule::animator
