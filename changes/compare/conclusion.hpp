#pragma once

#include "proofs/obligations/obligation.hpp"

namespace zrule::changes::compare {

// A verdict on each of the two designs.
struct Verdicts {
    proofs::Verdict first = proofs::Verdict::Unknown;
    proofs::Verdict second = proofs::Verdict::Unknown;

    // Of an assertion: the second design implies it, and the first does not.
    [[nodiscard]] bool isGain() const { return first == proofs::Verdict::Refuted && second == proofs::Verdict::Proved; }

    [[nodiscard]] bool isLoss() const { return first == proofs::Verdict::Proved && second == proofs::Verdict::Refuted; }
};

// How verifiable the second design is, beside the first.
enum class Conclusion : std::uint8_t { Better, Equal, Worse, Incomparable, Undecided };

std::string_view nameOf(Conclusion conclusion);

// It is Undecided unless both designs are shown to have a model, since one without implies everything, and unless it
// would be the same however the verdicts that are bounded or unknown came out.
Conclusion conclude(Verdicts consistency, std::span<const Verdicts> assertions);

} // namespace zrule::changes::compare
