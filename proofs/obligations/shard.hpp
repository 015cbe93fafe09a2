#pragma once

#include "proofs/obligations/obligation.hpp"

namespace zrule::proofs {

// One of several parts into which the obligations fall. An obligation's part depends on its id alone, so it is the same
// on every machine and after any edit.
// Invariant: 1 <= number <= count.
struct Shard {
    std::uint64_t number = 1;
    std::uint64_t count = 1;

    // From `I/N`; nothing if the text is not that.
    static std::optional<Shard> read(std::string_view text);

    [[nodiscard]] bool holds(const Obligation& obligation) const;
};

} // namespace zrule::proofs
