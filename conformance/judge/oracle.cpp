#include "conformance/judge/oracle.hpp"

#include "conformance/edit/values.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::conformance {
namespace {

using animator::Binding;
using animator::Bindings;
using animator::RunStatus;
using animator::Truth;

constexpr std::size_t maxConjunctsExplained = 3;

std::string refusalOf(const animator::Run& run) {
    switch (run.status) {
    case RunStatus::NoOutcome:
        return "the call is outside the precondition";
    case RunStatus::Undefined:
        return "the call hangs on an undefined term";
    case RunStatus::BrokenAxioms:
        return "the given sets and constants break the axioms";
    case RunStatus::BrokenInvariant:
        return "the state breaks the invariant";
    case RunStatus::BrokenInputs:
        return "an input breaks its declaration";
    default:
        return run.gap ? run.gap->cause : "a limit was reached";
    }
}

bool holdsSymbolic(const Call& call) {
    const auto isSymbolic = [](const auto& binding) { return !isFullyListed(binding.value); };
    return std::ranges::any_of(call.snapshot.constants, isSymbolic) ||
           std::ranges::any_of(call.snapshot.inputs, isSymbolic) ||
           std::ranges::any_of(call.expected.state, isSymbolic) ||
           std::ranges::any_of(call.expected.outputs, isSymbolic);
}

} // namespace

bool areSame(const Bindings& one, const Bindings& other) {
    try {
        return std::ranges::equal(one, other, std::equal_to(), &Binding::value, &Binding::value);
    } catch (const animator::Gap&) {
        return false;
    }
}

Oracle::Oracle(checker::Specification& specification, checker::Operation operation, const animator::Options& options)
    : specification_(specification), operation_(std::move(operation)), options_(options),
      format_(specification, operation_), branches_(branchesOf(specification.builder(), operation_)),
      animator_(specification, options) {}

Oracle::Admission Oracle::admit(animator::Snapshot snapshot, animator::Animator& animator) const {
    animator.load(std::move(snapshot));
    animator::Run run = animator.run(operation_, {.explain = false});
    Call call{.snapshot = animator.snapshot()};
    if (run.status != RunStatus::Outcomes) {
        return {run.status, std::move(call), refusalOf(run)};
    }
    call.expected = std::move(run.outcomes.front());
    call.isUnique = run.more == false;
    // A symbolic value lasts only until the animator's next snapshot, unless it is read from JSON.
    if (holdsSymbolic(call)) {
        try {
            call = format_.read("a call", format_.write(call));
        } catch (const lang::Failure& failure) {
            return {RunStatus::Unknown, {.snapshot = call.snapshot}, failure.diagnostic().message};
        }
    }
    return {RunStatus::Outcomes, std::move(call)};
}

bool Oracle::allows(const animator::Snapshot& snapshot, const animator::Outcome& actual) {
    animator_.load(snapshot);
    return animator_.checkAxioms().truth == Truth::True && animator_.allows(operation_, actual).truth == Truth::True;
}

// Of the branches whose guard holds, the one that the outcome comes nearest to.
Oracle::Blame Oracle::blame(const Bindings& results) {
    Blame nearest;
    for (const Branch& branch : branches_) {
        if (animator_.evaluate(branch.guard).truth != Truth::True) {
            continue;
        }
        Blame candidate{&branch};
        std::ranges::copy_if(branch.duties, std::back_inserter(candidate.broken), [&](const checker::Term* duty) {
            return animator_.evaluate(duty, results).truth == Truth::False;
        });
        if (!candidate.broken.empty() && (nearest.broken.empty() || candidate.broken.size() < nearest.broken.size())) {
            nearest = std::move(candidate);
        }
    }
    return nearest;
}

Verdict Oracle::judge(const Call& call, animator::Outcome actual) {
    Verdict verdict{.actual = std::move(actual)};
    if (areSame(call.expected.state, verdict.actual->state) &&
        areSame(call.expected.outputs, verdict.actual->outputs)) {
        return verdict;
    }
    animator_.load(call.snapshot);
    const animator::Judgement judgement = animator_.allows(operation_, *verdict.actual);
    if (judgement.truth == Truth::True) {
        return verdict;
    }
    if (judgement.truth == Truth::Unknown || (judgement.truth == Truth::Undefined && !call.isUnique)) {
        verdict.kind = Verdict::Kind::Undecided;
        verdict.message = "it is not known whether the outcome is allowed";
        verdict.message += judgement.gap ? ": " + judgement.gap->cause : "";
        return verdict;
    }
    verdict.kind = Verdict::Kind::Mismatch;
    verdict.message = "the specification does not allow the outcome";
    if (const Blame blamed = blame(animator::resultsIn(*verdict.actual, operation_)); blamed.branch != nullptr) {
        const std::vector<const checker::Term*>& duties = blamed.branch->duties;
        verdict.message = blamed.branch->name + " does not allow the outcome";
        verdict.symptom = fmt::format("{}/{}", blamed.branch->name,
                                      std::ranges::find(duties, blamed.broken.front()) - duties.begin());
    }
    return verdict;
}

animator::Explanation Oracle::explain(const Call& call, const animator::Outcome& actual) {
    animator_.load(call.snapshot);
    const Bindings results = animator::resultsIn(actual, operation_);
    Blame blamed = blame(results);
    if (blamed.branch == nullptr) {
        return animator_.allows(operation_, actual).why;
    }
    blamed.broken.resize(std::min(blamed.broken.size(), maxConjunctsExplained));
    return animator_.check(specification_.builder().conjunction(blamed.broken), results).why;
}

animator::Explanation Oracle::explainRefusal(const animator::Snapshot& snapshot) {
    animator_.load(snapshot);
    return animator_.run(operation_).why;
}

std::optional<std::size_t> Oracle::branchOf(const Call& call) {
    if (branches_.size() == 1) {
        return 0;
    }
    animator_.load(call.snapshot);
    const Bindings results = animator::resultsIn(call.expected, operation_);
    for (std::size_t position = 0; position < branches_.size(); ++position) {
        if (animator_.evaluate(branches_[position].guard).truth == Truth::True &&
            animator_.evaluate(branches_[position].effect, results).truth == Truth::True) {
            return position;
        }
    }
    return std::nullopt;
}

} // namespace zrule::conformance
