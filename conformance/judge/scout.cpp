#include "conformance/judge/scout.hpp"

#include "conformance/edit/values.hpp"

#include <algorithm>

namespace zrule::conformance {
namespace {

using animator::Binding;
using animator::Bindings;
using animator::RunStatus;
using animator::Truth;

constexpr std::chrono::duration<double> timeForEachTry{0.25};
constexpr std::uint64_t patience = 1'000;
constexpr std::size_t firstAppeals = 3;

bool hasExactIntegers(const Call& call) {
    const auto isExact = [](const auto& binding) { return hasOnlyExactIntegers(binding.value); };
    return std::ranges::all_of(call.snapshot.state, isExact) && std::ranges::all_of(call.snapshot.inputs, isExact) &&
           std::ranges::all_of(call.expected.state, isExact) && std::ranges::all_of(call.expected.outputs, isExact);
}

} // namespace

Scout::Scout(Oracle& oracle)
    : oracle_(oracle),
      animator_(oracle.specification(),
                {.timeout = timeForEachTry.count(), .patience = patience, .interrupted = oracle.options().interrupted}),
      anyState_(oracle.operation()), appeals_(firstAppeals) {
    anyState_.predicate = oracle.specification().builder().truth(true);
}

template <typename Work>
auto Scout::timed(Work work) {
    const auto start = std::chrono::steady_clock::now();
    auto result = work();
    timeouts_ += std::chrono::steady_clock::now() - start >= timeForEachTry ? 1 : 0;
    return result;
}

std::optional<Call> Scout::admit(const animator::Snapshot& snapshot) {
    const std::size_t earlierTimeouts = timeouts_;
    Oracle::Admission admission = timed([&] { return oracle_.admit(snapshot, animator_); });
    if (admission.status == RunStatus::Unknown && timeouts_ == earlierTimeouts && appeals_ > 0) {
        admission = timed([&] { return oracle_.admit(snapshot); });
        if (admission.status == RunStatus::Outcomes) {
            ++appeals_;
        } else if (admission.status == RunStatus::Unknown) {
            --appeals_;
        }
    }
    if (admission.status != RunStatus::Outcomes || !hasExactIntegers(admission.call)) {
        return std::nullopt;
    }
    return std::move(admission.call);
}

bool Scout::isWellFormed() {
    return timed([&] {
        return animator_.checkAxioms().truth == Truth::True &&
               animator_.allows(anyState_, {.state = animator_.snapshot().state}).truth == Truth::True;
    });
}

bool Scout::holds(const checker::Term* predicate, const Bindings& bindings) {
    return timed([&] { return animator_.evaluate(predicate, bindings).truth == Truth::True; });
}

animator::Value Scout::valueOf(const checker::Term* expression) {
    const animator::Value value = timed([&] { return animator_.evaluate(expression).value; });
    return value && isFullyListed(value) ? value : animator::Value();
}

std::vector<Bindings> Scout::solve(const checker::Term* predicate, checker::Variables unknowns, std::size_t limit,
                                   const Bindings& bindings) {
    const animator::Solutions solutions = timed([&] { return animator_.solve(predicate, unknowns, limit, bindings); });
    std::vector<Bindings> listed;
    for (const std::vector<animator::Value>& values : solutions.found) {
        if (std::ranges::all_of(values, [](const animator::Value& value) { return isFullyListed(value); })) {
            Bindings& solution = listed.emplace_back();
            for (std::size_t position = 0; position < unknowns.size(); ++position) {
                solution.push_back({unknowns[position], values[position]});
            }
        }
    }
    return listed;
}

std::optional<animator::Snapshot> asStateOf(const checker::Operation& operation, const animator::Snapshot& snapshot) {
    if (operation.before.size() != snapshot.state.size()) {
        return std::nullopt;
    }
    animator::Snapshot state{snapshot.elements, snapshot.given, snapshot.constants};
    for (const checker::Variable* variable : operation.before) {
        const auto namesake = std::ranges::find_if(snapshot.state, [&](const Binding& binding) {
            return binding.variable->name == variable->name && binding.variable->type == variable->type;
        });
        if (namesake == snapshot.state.end()) {
            return std::nullopt;
        }
        state.state.push_back({variable, namesake->value});
    }
    return state;
}

animator::Snapshot snapshotAfter(const Call& call, const animator::Outcome& outcome) {
    return {call.snapshot.elements, call.snapshot.given, call.snapshot.constants, outcome.state};
}

} // namespace zrule::conformance
