#pragma once

#include "animator/axioms/trust.hpp"
#include "animator/explain/explanation.hpp"
#include "checker/analysis/operation.hpp"

#include <atomic>

namespace zrule::animator {

class Profile;
class Solver;
struct PlanLog;

struct Options {
    double timeout = 0;       // seconds for each call; 0 for no limit
    Solver* solver = nullptr; // a replay leaves this null, so that a solver never vouches for itself
    // The candidates that a call may draw from sets that have no end, before each such search gives up.
    std::uint64_t patience = 1'000'000;
    const std::atomic<bool>* interrupted = nullptr; // while this is true, every call soon ends as Unknown
    PlanLog* planLog = nullptr;                     // if not null, it gains each step that is planned
    Profile* profile = nullptr;                     // if not null, it gains the time of each term
};

// What a term comes to. Unknown means that a limit cut something short on which the answer hangs.
struct Evaluation {
    Truth truth = Truth::Unknown; // of an expression: True if it has a value
    Value value;                  // of an expression. It is Symbolic only if the set is infinite or too large to list
    std::optional<Gap> gap;       // if Undefined or Unknown
};

// Whether something holds, and if it does not, why.
struct Judgement {
    Truth truth = Truth::Unknown;
    Explanation why;        // if False or Undefined
    std::optional<Gap> gap; // if Undefined or Unknown
};

struct Solutions {
    std::vector<std::vector<Value>> found; // distinct, each with a value for each unknown
    // Whether there is one beyond those found. Undefined: no further candidate is true, but one is undefined.
    Truth more = Truth::Unknown;
    std::optional<Gap> gap; // if `more` is Undefined or Unknown
};

enum class RunStatus : std::uint8_t {
    Outcomes,        // at least one
    NoOutcome,       // definitely none
    Undefined,       // whether there is one, or whether the snapshot is valid, hangs on an undefined term
    BrokenAxioms,    // the given sets and constants are no model of the axioms
    BrokenInvariant, // the state breaks a declaration or the invariant
    BrokenInputs,    // an input is outside its declared set
    Unknown,         // a limit was reached first
};

struct RunOptions {
    std::size_t limit = 1; // the most outcomes to give. With 0, the search only settles `more`
    bool explain = true;   // false leaves `why` empty, which saves time
};

struct Run {
    RunStatus status = RunStatus::Unknown;
    std::vector<Outcome> outcomes;
    std::optional<bool> more; // whether there are others; nothing if that is undecided
    Explanation why;          // unless the status is Outcomes or Unknown
    std::optional<Gap> gap;   // if the status is Undefined or Unknown, or `more` is undecided
};

// The outcome as values of the operation's after-state and outputs.
Bindings resultsIn(const Outcome& outcome, const checker::Operation& operation);

// Gives meaning to the terms of one specification, in one snapshot at a time. A term is compiled when it is first met
// and the result is kept, so one Animator should serve many snapshots. Terms may hold schema references.
// No method throws for an undefined term or a limit. A Symbolic value is valid until the next `load`.
class Animator {
public:
    // Starts with an empty snapshot, in which every given set is open.
    explicit Animator(checker::Specification& specification, Options options = {});
    ~Animator();
    Animator(const Animator&) = delete;
    Animator& operator=(const Animator&) = delete;

    void load(Snapshot snapshot);

    // Replaces the inputs alone, and keeps all that has been worked out about the rest.
    void setInputs(Bindings inputs);

    // The loaded snapshot. Its `constants` also gain each loose constant for which a value has been picked.
    [[nodiscard]] const Snapshot& snapshot() const;

    // The loose constants for which the snapshot had no value, so that one was picked.
    [[nodiscard]] std::vector<ConstantValue> pickedConstants() const;

    // Whether the snapshot's given sets and constants extend to a model of the axioms; picks the missing constants.
    // What cannot be checked in full counts as true, and goes into `trust` if that is given.
    Judgement checkAxioms(Trust* trust = nullptr);

    // The term's free variables must be bound by `bindings`, or else by the snapshot's state or inputs.
    Evaluation evaluate(const checker::Term* term, const Bindings& bindings = {});

    // A generic theorem is tried on infinite sets, so it can be found false but never true.
    Evaluation evaluate(const checker::Theorem& theorem);

    // The same for a predicate, with a conflict for each conjunct that fails.
    Judgement check(const checker::Term* predicate, const Bindings& bindings = {});

    // Up to `limit` ways to give the unknowns values that make the predicate true. They hide the snapshot's bindings.
    Solutions solve(const checker::Term* predicate, checker::Variables unknowns, std::size_t limit,
                    const Bindings& bindings = {});

    // Why `solve` finds nothing: an irreducible set of the predicate's conjuncts.
    Conflict explain(const checker::Term* predicate, checker::Variables unknowns, const Bindings& bindings = {});

    // Checks the axioms, the invariant and the inputs' declarations, and then looks for outcomes.
    // If the invariant does not allow the constants that were picked, others are picked that it does allow.
    // The snapshot must bind all of Operation::before and Operation::inputs.
    Run run(const checker::Operation& operation, const RunOptions& options = {});

    // Whether the operation allows this outcome from the snapshot's state and inputs.
    Judgement allows(const checker::Operation& operation, const Outcome& outcome);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace zrule::animator
