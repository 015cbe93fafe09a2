#include "proofs/encode/encoding.hpp"

#include "proofs/encode/cardinality.hpp"

namespace zrule::proofs::encode {
namespace {

// About a second of work. Z3 does not finish on formulas of that size anyway.
constexpr std::size_t maxSteps = 400'000;
// A guess must not hold up the proof of a claim that is true.
constexpr std::size_t maxStepsOfGuess = maxSteps / 3;

} // namespace

Encoding::Encoding(smt::Context& z3, checker::Builder& builder, Mode mode, Declarations declarations)
    : z3_(z3), builder_(builder), mode_(std::move(mode)), declarations_(std::move(declarations)),
      universe_(*this,
                [this](const checker::Branch* branch) { return declarations_.setOf(declarations_.domainOf(branch)); }) {
}

Set Encoding::keep(View view) {
    spend(1);
    view.encoding = this;
    return &views_.emplace_back(std::move(view));
}

void Encoding::assume(Expr axiom) {
    const Expr closed = z3_.forall(z3_.openVariables(axiom), axiom);
    if (!closed.isTrue() && isNew(closed)) {
        axioms_.push_back(closed);
    }
}

bool Encoding::isNew(Expr term) {
    return offered_.insert(term.id()).second;
}

void Encoding::later(std::function<void()> task) {
    tasks_.push_back(std::move(task));
}

std::string Encoding::symbolFor(const Type* element, Expr pattern) {
    const auto [place, added] = symbols_.try_emplace({element, pattern.id()});
    if (added) {
        place->second = z3_.uniqueName("set");
    }
    return place->second;
}

void Encoding::noteCounted(Set set, bool isAbstract) {
    (isAbstract ? abstractCounts_ : knownCounts_).push_back(set);
}

void Encoding::prefer(int rank, Expr formula) {
    preferences_.emplace(rank, formula);
}

Exprs Encoding::preferences() const {
    Exprs ordered;
    for (const auto& [rank, formula] : preferences_) {
        ordered.push_back(formula);
    }
    return ordered;
}

void Encoding::spend(std::size_t steps) {
    steps_ += steps;
    if (steps_ > (mode_.isGuess ? maxStepsOfGuess : maxSteps)) {
        throw Unsupported("a formula of this size");
    }
}

void Encoding::runTasks() {
    while (!tasks_.empty()) {
        const std::function<void()> task = std::move(tasks_.front());
        tasks_.pop_front();
        task();
    }
}

Exprs Encoding::finish() {
    runTasks();
    if (!mode_.isGrounded()) {
        // Copies, because relating counts may count further sets.
        relateCounts(std::vector(abstractCounts_), std::vector(knownCounts_));
        runTasks();
    }
    return axioms_;
}

} // namespace zrule::proofs::encode
