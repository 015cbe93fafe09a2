#include "animator/animator.hpp"

#include "animator/axioms/constants.hpp"
#include "animator/evaluate/constructors.hpp"
#include "animator/explain/conflict.hpp"
#include "animator/plan/operation_plan.hpp"
#include "animator/watch/profile.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"

#include <set>
#include <stdexcept>

namespace zrule::animator {
namespace {

// Gathers distinct solutions from one or more queries, and looks for one beyond the limit.
class Collector {
public:
    Collector(Compiler& compiler, const VariableList& unknowns, std::size_t limit)
        : machine_(compiler.machine()), slots_(compiler.slots(unknowns)), limit_(limit) {}

    // False if the query has no further solution, and True if the limit is passed; otherwise `lastGap` says why not.
    Truth add(const Query& query) {
        lastGap.reset();
        try {
            const Truth truth = query.run(machine_, [&] { return keep(); });
            if (!isDefinite(truth)) {
                keepGraver(lastGap, machine_.gap);
            }
        } catch (const Exhausted& exhausted) {
            keepGraver(lastGap, {.cause = exhausted.cause});
        }
        if (hasMore_) {
            return Truth::True;
        }
        if (lastGap) {
            keepGraver(gap_, *lastGap);
        }
        return lastGap ? lastGap->truth : Truth::False;
    }

    Solutions take() {
        if (hasMore_ || !gap_) {
            return {.found = std::move(found_), .more = truthOf(hasMore_)};
        }
        return {.found = std::move(found_), .more = gap_->truth, .gap = gap_};
    }

    std::optional<Gap> lastGap;

private:
    bool keep() {
        std::vector<Value> values;
        try {
            for (const Slot* slot : slots_) {
                values.push_back(settled(*slot));
            }
        } catch (const Gap& gap) {
            keepGraver(lastGap, gap);
            return true;
        }
        if (!seen_.insert(values).second) {
            return true;
        }
        hasMore_ = found_.size() == limit_;
        if (!hasMore_) {
            found_.push_back(std::move(values));
        }
        return !hasMore_;
    }

    Machine& machine_;
    std::vector<Slot*> slots_;
    std::size_t limit_;
    std::set<std::vector<Value>> seen_;
    std::vector<std::vector<Value>> found_;
    bool hasMore_ = false;
    std::optional<Gap> gap_;
};

Outcome outcomeOf(const checker::Operation& operation, const std::vector<Value>& values) {
    Outcome outcome;
    auto value = values.begin();
    for (const Variable* variable : operation.before) {
        outcome.state.push_back({variable, *value++});
    }
    for (const Variable* variable : operation.outputs) {
        outcome.outputs.push_back({variable, *value++});
    }
    return outcome;
}

} // namespace

Bindings resultsIn(const Outcome& outcome, const checker::Operation& operation) {
    Bindings results = outcome.outputs;
    for (std::size_t i = 0; i < operation.before.size(); ++i) {
        results.push_back({operation.after[i], valueOf(outcome.state, operation.before[i])});
    }
    return results;
}

struct Animator::State {
    State(checker::Specification& specification, Options options) : options(options), compiler(specification) {
        machine.solver = options.solver;
        machine.planLog = options.planLog;
        machine.profile = options.profile;
    }

    // Runs one call of the interface: within the limits, and with the variables bound.
    template <typename Result, typename Work>
    Result call(const Bindings& bindings, Work work) {
        machine.budget.start(options.timeout, options.patience, options.interrupted);
        machine.beyondSolver.clear();
        const Profile::Charge charge(machine.profile, nullptr);
        if (!bindings.empty()) {
            machine.universe.pinAllFresh();
        }
        ScopedSlots scope;
        const Snapshot& snapshot = machine.universe.snapshot();
        for (const Bindings* list : {&snapshot.state, &snapshot.inputs, &bindings}) {
            for (const Binding& binding : *list) {
                scope.bind(compiler.slot(binding.variable), binding.value);
            }
        }
        Gap gap;
        try {
            machine.budget.checkClock();
            return work();
        } catch (const Exhausted& exhausted) {
            gap.cause = exhausted.cause;
        } catch (const Gap& escaped) {
            gap = {.term = escaped.term, .cause = escaped.cause};
        } catch (const std::bad_alloc&) {
            gap.cause = "memory ran out";
        }
        Result unknown;
        if constexpr (requires { unknown.gap; }) {
            unknown.gap = std::move(gap);
        }
        return unknown;
    }

    const Term* prepare(const Term* term, const VariableList& unknowns = {}) {
        const Term* expanded = compiler.expanded(term);
        for (const Variable* variable : compiler.facts().freeIn(expanded)) {
            if (!has(unknowns, variable) && !*compiler.slot(variable)) {
                throw std::invalid_argument("the variable " + variable->name.plain() + " has no value");
            }
        }
        return expanded;
    }

    Evaluation evaluate(const Term* term) {
        Evaluation result;
        if (term->isPredicate()) {
            result.truth = compiler.predicate(term)->test(machine);
        } else {
            try {
                const Value value = machine.orThrow(compiler.expression(term)->evaluate(machine));
                result.value = value.isSymbolic() && extentOf(value) == Extent::Unsure ? listed(value) : settled(value);
            } catch (const Gap& gap) {
                machine.fail(gap, term);
            }
            result.truth = result.value ? Truth::True : machine.gap.truth;
        }
        if (!isDefinite(result.truth)) {
            result.gap = machine.gap;
        }
        return result;
    }

    Judgement check(const Term* predicate, bool explain) {
        TermList failing;
        std::optional<Gap> gap;
        const TermList conjuncts = checker::conjuncts(predicate);
        for (const Term* conjunct : conjuncts) {
            const Truth truth = compiler.predicate(conjunct)->test(machine);
            if (truth == Truth::False && !explain) {
                return {.truth = Truth::False};
            }
            if (truth == Truth::False) {
                failing.push_back(conjunct);
            } else if (truth != Truth::True) {
                keepGraver(gap, machine.gap);
            }
        }
        const Scoped unlogged(machine.planLog, nullptr);
        Judgement judgement{.truth = truthOf(failing.empty())};
        for (const Term* conjunct : failing) {
            judgement.why.push_back(explainConflict(compiler, {conjunct}, {}));
        }
        if (failing.empty() && gap) {
            judgement = {.truth = gap->truth, .gap = gap};
            if (gap->truth == Truth::Undefined && explain) {
                judgement.why.push_back(explainUndefined(compiler, conjuncts, {}, *gap));
            }
        }
        return judgement;
    }

    // Whether each value of the snapshot is one of its type.
    Judgement checkConstructors(const Bindings& bindings) {
        for (const Binding& binding : bindings) {
            if (std::optional<Reason> reason = findIllFormed(compiler, binding.value, binding.variable->type)) {
                return {.truth = Truth::False, .why = {{.reasons = {std::move(*reason)}}}};
            }
        }
        return {.truth = Truth::True};
    }

    Judgement checkAxioms(Trust* trust = nullptr) {
        const std::vector<ConstantValue> provided = machine.universe.snapshot().constants;
        for (const ConstantValue& constant : provided) {
            if (std::optional<Reason> reason = findIllFormed(compiler, constant.value, constant.constant->type)) {
                return {.truth = Truth::False, .why = {{.reasons = {std::move(*reason)}}}};
            }
        }
        Judgement judgement;
        Trust ignored;
        judgement.truth = compiler.constants().checkAxioms(judgement.why, trust != nullptr ? *trust : ignored);
        if (!isDefinite(judgement.truth)) {
            judgement.gap = machine.gap;
        }
        return judgement;
    }

    Judgement checkValues(const Bindings& bindings, const Term* predicate, bool explain) {
        Judgement judgement = checkConstructors(bindings);
        return judgement.truth == Truth::True ? check(prepare(predicate), explain) : judgement;
    }

    // A state is not to blame for the values that the loose constants happen to have been given.
    Judgement checkInvariant(const checker::Operation& operation, bool explain) {
        const Bindings& state = machine.universe.snapshot().state;
        Constants& constants = compiler.constants();
        if (constants.picked().empty()) {
            return checkValues(state, operation.invariant, explain);
        }
        if (Judgement judgement = checkValues(state, operation.invariant, false); judgement.truth == Truth::True) {
            return judgement;
        }
        if (constants.pickAgain(prepare(operation.invariant)) == Truth::Unknown) {
            return {.gap = machine.gap};
        }
        return checkValues(state, operation.invariant, explain);
    }

    // Nothing if the snapshot is valid.
    std::optional<Run> refuse(const checker::Operation& operation, bool explain) {
        const Snapshot& snapshot = machine.universe.snapshot();
        RunStatus status = RunStatus::BrokenAxioms;
        Judgement judgement = checkAxioms();
        if (judgement.truth == Truth::True) {
            status = RunStatus::BrokenInvariant;
            judgement = checkInvariant(operation, explain);
        }
        if (judgement.truth == Truth::True) {
            status = RunStatus::BrokenInputs;
            judgement = checkValues(snapshot.inputs, operation.inputDeclarations, explain);
        }
        if (judgement.truth == Truth::True) {
            return std::nullopt;
        }
        if (judgement.truth == Truth::False) {
            return Run{.status = status, .more = false, .why = std::move(judgement.why)};
        }
        return Run{.status = judgement.truth == Truth::Undefined ? RunStatus::Undefined : RunStatus::Unknown,
                   .why = std::move(judgement.why),
                   .gap = std::move(judgement.gap)};
    }

    const OperationPlan& planOf(const checker::Operation& operation) {
        auto found = operations.find(operation.predicate);
        if (found == operations.end()) {
            found = operations.emplace(operation.predicate, planOperation(compiler, operation)).first;
        }
        return found->second;
    }

    Run run(const checker::Operation& operation, const RunOptions& runOptions) {
        if (std::optional<Run> refusal = refuse(operation, runOptions.explain)) {
            return std::move(*refusal);
        }
        const OperationPlan& plan = planOf(operation);
        prepare(operation.predicate, plan.unknowns);
        Collector collector(compiler, plan.unknowns, runOptions.limit);
        std::vector<std::optional<Gap>> gaps;
        for (const BranchPlan& branch : plan.branches) {
            if (collector.add(*branch.query) == Truth::True) {
                break;
            }
            gaps.push_back(collector.lastGap);
        }
        const Solutions solutions = collector.take();
        Run result{.gap = solutions.gap};
        for (const std::vector<Value>& values : solutions.found) {
            result.outcomes.push_back(outcomeOf(operation, values));
        }
        if (isDefinite(solutions.more)) {
            result.more = solutions.more == Truth::True;
        }
        if (!result.outcomes.empty() || solutions.more == Truth::True) {
            result.status = RunStatus::Outcomes;
        } else if (solutions.more != Truth::Unknown) {
            result.status = solutions.more == Truth::False ? RunStatus::NoOutcome : RunStatus::Undefined;
            result.why = runOptions.explain ? explainBranches(plan, gaps) : Explanation();
        }
        return result;
    }

    Explanation explainBranches(const OperationPlan& plan, const std::vector<std::optional<Gap>>& gaps) {
        const Scoped unlogged(machine.planLog, nullptr);
        Explanation why;
        for (const BranchPlan& branch : plan.branches) {
            const std::optional<Gap>& gap = gaps[why.size()];
            why.push_back(gap ? explainUndefined(compiler, branch.conjuncts, plan.unknowns, *gap)
                              : explainConflict(compiler, branch.conjuncts, plan.unknowns));
            why.back().path = branch.path;
        }
        return why;
    }

    Options options;
    Compiler compiler;
    Machine& machine = compiler.machine();
    std::unordered_map<const Term*, OperationPlan> operations;
    std::map<std::pair<const Term*, VariableList>, Query> queries;
};

Animator::Animator(checker::Specification& specification, Options options)
    : state_(std::make_unique<State>(specification, options)) {}

Animator::~Animator() = default;

void Animator::load(Snapshot snapshot) {
    state_->machine.universe.load(std::move(snapshot));
    ++state_->machine.epoch;
    state_->compiler.constants().reset();
}

void Animator::setInputs(Bindings inputs) {
    state_->machine.universe.pinAllFresh();
    state_->machine.universe.snapshot().inputs = std::move(inputs);
}

const Snapshot& Animator::snapshot() const {
    return state_->machine.universe.snapshot();
}

std::vector<ConstantValue> Animator::pickedConstants() const {
    return state_->compiler.constants().picked();
}

Judgement Animator::checkAxioms(Trust* trust) {
    return state_->call<Judgement>({}, [&] { return state_->checkAxioms(trust); });
}

Evaluation Animator::evaluate(const Term* term, const Bindings& bindings) {
    return state_->call<Evaluation>(bindings, [&] { return state_->evaluate(state_->prepare(term)); });
}

Evaluation Animator::evaluate(const checker::Theorem& theorem) {
    if (theorem.formals.empty()) {
        return evaluate(theorem.predicate);
    }
    Evaluation result = evaluate(checker::forAnySets(state_->compiler.builder(), theorem.predicate, theorem.formals));
    if (result.truth != Truth::True) {
        return result;
    }
    return {.gap = Gap{.term = theorem.predicate, .cause = "it holds for infinite sets, but is claimed for all sets"}};
}

Judgement Animator::check(const Term* predicate, const Bindings& bindings) {
    return state_->call<Judgement>(bindings, [&] { return state_->check(state_->prepare(predicate), true); });
}

Solutions Animator::solve(const Term* predicate, checker::Variables unknowns, std::size_t limit,
                          const Bindings& bindings) {
    return state_->call<Solutions>(bindings, [&] {
        const VariableList wanted(unknowns.begin(), unknowns.end());
        const Agenda agenda{wanted, wanted, {state_->prepare(predicate, wanted)}};
        Collector collector(state_->compiler, wanted, limit);
        collector.add(
            state_->queries.try_emplace({predicate, wanted}, state_->compiler, predicate, agenda).first->second);
        return collector.take();
    });
}

Conflict Animator::explain(const Term* predicate, checker::Variables unknowns, const Bindings& bindings) {
    return state_->call<Conflict>(bindings, [&] {
        const VariableList wanted(unknowns.begin(), unknowns.end());
        return explainConflict(state_->compiler, checker::conjuncts(state_->prepare(predicate, wanted)), wanted);
    });
}

Run Animator::run(const checker::Operation& operation, const RunOptions& options) {
    return state_->call<Run>({}, [&] { return state_->run(operation, options); });
}

Judgement Animator::allows(const checker::Operation& operation, const Outcome& outcome) {
    const Bindings after = resultsIn(outcome, operation);
    return state_->call<Judgement>(after, [&] { return state_->checkValues(after, operation.predicate, true); });
}

} // namespace zrule::animator
