#include "changes/compare/conclusion.hpp"

#include <algorithm>
#include <array>

namespace zrule::changes::compare {

using proofs::Verdict;

std::string_view nameOf(Conclusion conclusion) {
    constexpr std::array<std::string_view, 5> names{"better", "equal", "worse", "incomparable", "undecided"};
    return names.at(static_cast<std::size_t>(conclusion));
}

Conclusion conclude(Verdicts consistency, std::span<const Verdicts> assertions) {
    const bool gains = std::ranges::any_of(assertions, &Verdicts::isGain);
    const bool loses = std::ranges::any_of(assertions, &Verdicts::isLoss);
    const bool mayGain = std::ranges::any_of(
        assertions, [](Verdicts each) { return each.first != Verdict::Proved && each.second != Verdict::Refuted; });
    const bool mayLose = std::ranges::any_of(
        assertions, [](Verdicts each) { return each.first != Verdict::Refuted && each.second != Verdict::Proved; });
    if (consistency.first != Verdict::Proved || consistency.second != Verdict::Proved || gains != mayGain ||
        loses != mayLose) {
        return Conclusion::Undecided;
    }
    if (gains) {
        return loses ? Conclusion::Incomparable : Conclusion::Better;
    }
    return loses ? Conclusion::Worse : Conclusion::Equal;
}

} // namespace zrule::changes::compare
