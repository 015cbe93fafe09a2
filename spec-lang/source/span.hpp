#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>

namespace zrule::lang {

// A half-open range of positions. Each text of a SourceSet has its own stretch of positions, from 1 up, so a span
// also identifies its file. The default span is nowhere.
struct Span {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    [[nodiscard]] bool isKnown() const { return begin != 0; }

    [[nodiscard]] bool contains(Span other) const { return begin <= other.begin && other.end <= end; }

    friend auto operator<=>(Span, Span) = default;
};

// The least span that covers both.
inline Span cover(Span one, Span other) {
    if (!one.isKnown() || !other.isKnown()) {
        return one.isKnown() ? one : other;
    }
    return {std::min(one.begin, other.begin), std::max(one.end, other.end)};
}

} // namespace zrule::lang
