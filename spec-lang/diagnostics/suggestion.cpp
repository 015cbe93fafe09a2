#include "spec-lang/diagnostics/suggestion.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <vector>

namespace zrule::lang {
namespace {

bool sameLetter(char one, char other) {
    return std::tolower(static_cast<unsigned char>(one)) == std::tolower(static_cast<unsigned char>(other));
}

// Edits between two words, where swapping neighbours is one edit and case is free.
std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> twoBack(to.size() + 1);
    std::vector<std::size_t> previous(to.size() + 1);
    std::vector<std::size_t> current(to.size() + 1);
    std::iota(current.begin(), current.end(), 0);
    for (std::size_t row = 1; row <= from.size(); ++row) {
        std::swap(twoBack, previous);
        std::swap(previous, current);
        current[0] = row;
        for (std::size_t column = 1; column <= to.size(); ++column) {
            const std::size_t change = sameLetter(from[row - 1], to[column - 1]) ? 0 : 1;
            current[column] = std::min({previous[column] + 1, current[column - 1] + 1, previous[column - 1] + change});
            if (row > 1 && column > 1 && from[row - 1] == to[column - 2] && from[row - 2] == to[column - 1]) {
                current[column] = std::min(current[column], twoBack[column - 2] + 1);
            }
        }
    }
    return current.back();
}

} // namespace

std::optional<std::string> closestSpelling(std::string_view typed, std::span<const std::string> candidates) {
    constexpr std::size_t longestCompared = 100;
    if (typed.size() > longestCompared) {
        return std::nullopt;
    }
    std::size_t best = std::min<std::size_t>(typed.size() / 3, 3) + 1;
    std::optional<std::string> closest;
    for (const std::string& candidate : candidates) {
        const std::size_t gap = std::max(candidate.size(), typed.size()) - std::min(candidate.size(), typed.size());
        if (gap >= best || candidate == typed) {
            continue;
        }
        if (const std::size_t distance = editDistance(typed, candidate); distance < best) {
            best = distance;
            closest = candidate;
        }
    }
    return closest;
}

} // namespace zrule::lang
