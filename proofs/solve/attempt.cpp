#include "proofs/solve/attempt.hpp"

#include "proofs/solve/model_reader.hpp"

#include <algorithm>

namespace zrule::proofs {
namespace {

// Nonlinear arithmetic outruns the count, so the clock has to stand in for it.
constexpr Deadline::Seconds timeForOneResource{2e-6};
constexpr unsigned resourcesForShrinking = 100'000;
constexpr int maxUndecidedShrinks = 8;

} // namespace

Attempt::Attempt(const Workspace& workspace, const rewrite::Problem& problem, const encode::Mode& mode, bool modelBased,
                 checker::Variables wanted)
    : workspace_(workspace), problem_(problem), mode_(mode), wanted_(wanted.begin(), wanted.end()),
      translator_(z3_, workspace.builder, problem, mode), solver_(z3_, modelBased) {
    if (mode.matchesDeeply) {
        solver_.matchDeeply();
    }
    for (const checker::Variable* variable : wanted_) {
        prepareToRead(translator_.valueOf(variable));
    }
    for (const smt::Expr formula : translator_.translate()) {
        solver_.add(formula);
    }
}

std::string Attempt::stage() const {
    if (mode_.isGrounded()) {
        return (mode_.isGuess ? "guess" : "scope") + std::to_string(mode_.bound);
    }
    return solver_.isModelBased() ? "mbqi" : "matching";
}

smt::Status Attempt::check(unsigned allowed) {
    if (workspace_.limits.transcribe) {
        workspace_.limits.transcribe(stage(), solver_.query());
    }
    const Deadline own(workspace_.deadline.share().count());
    const Deadline call(
        (solver_.isNonlinear() ? std::min(own.left(), timeForOneResource * allowed) : own.left()).count());
    const smt::Status status = solver_.check({allowed, call.left()});
    ranOutOfTime_ = status == smt::Status::Unknown && own.left() < std::chrono::milliseconds(2);
    if (workspace_.limits.observe) {
        workspace_.limits.observe(status, status == smt::Status::Unknown && call.left() < std::chrono::milliseconds(2));
    }
    if (status != smt::Status::Unsatisfiable && mode_.isGrounded()) {
        model_ = solver_.model();
    }
    return status;
}

bool Attempt::mayHaveModel(smt::Status status) const {
    return status == smt::Status::Satisfiable ||
           (status == smt::Status::Unknown && mode_.isGuess && !solver_.isModelBased());
}

// The result is that of granting each wish in turn if it can be. Most can, so they are tried in runs that grow with
// each success and shrink with each failure.
void Attempt::minimise() {
    const Deadline own(workspace_.deadline.share().count());
    const smt::Exprs wishes = translator_.encoding().preferences();
    int undecided = 0;
    std::size_t run = 1;
    for (auto next = wishes.begin(); next != wishes.end();) {
        if (!model_ || own.hasPassed() || undecided == maxUndecidedShrinks) {
            return;
        }
        if (model_->valueOf(*next).isTrue()) {
            solver_.add(*next++);
            continue;
        }
        const auto end = next + std::min<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(run), wishes.end() - next);
        const smt::Expr all = z3_.all({next, end});
        const smt::Status status = solver_.check({resourcesForShrinking, own.left()}, all);
        if (std::optional<smt::Model> smaller = mayHaveModel(status) ? solver_.model() : std::nullopt) {
            model_ = std::move(smaller);
            solver_.add(all);
            next = end;
            run *= 4;
        } else if (end - next > 1) {
            run = std::max<std::size_t>(run / 4, 1);
        } else {
            undecided += status == smt::Status::Unknown ? 1 : 0;
            ++next;
        }
    }
}

std::optional<Example> Attempt::example(const rewrite::Theory& theory) {
    if (!model_) {
        return std::nullopt;
    }
    Example example;
    ModelReader reader(translator_.encoding(), *model_, example.snapshot);
    for (const checker::Variable* variable : wanted_) {
        example.bindings.push_back({variable, reader.read(translator_.valueOf(variable))});
        if (!example.bindings.back().value) {
            return std::nullopt;
        }
    }
    // The animator works out any constant that is missing here from the axioms.
    std::vector<const checker::Variable*> globals = problem_.variables;
    for (const checker::Definition& definition : problem_.definitions) {
        if (!definition.variable->type->isSet()) {
            globals.push_back(definition.variable);
        }
    }
    for (const checker::Variable* variable : globals) {
        const checker::Constant* constant =
            std::ranges::count(mode_.ruled, variable) == 0 ? theory.constantOf(variable) : nullptr;
        if (const animator::Value value =
                constant != nullptr ? reader.read(translator_.valueOf(variable)) : animator::Value()) {
            example.snapshot.constants.push_back({constant, value});
        }
    }
    return example;
}

} // namespace zrule::proofs
