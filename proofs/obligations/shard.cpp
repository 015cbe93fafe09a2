#include "proofs/obligations/shard.hpp"

#include "spec-lang/source/digest.hpp"

#include <charconv>

namespace zrule::proofs {
namespace {

// 0 if the text is not a number.
std::uint64_t numberIn(std::string_view text, int base = 10) {
    std::uint64_t number = 0;
    const char* begin = std::to_address(text.begin());
    const char* end = std::to_address(text.end());
    return std::from_chars(begin, end, number, base).ptr == end ? number : 0;
}

} // namespace

std::optional<Shard> Shard::read(std::string_view text) {
    const std::size_t stroke = text.find('/');
    if (stroke == std::string_view::npos) {
        return std::nullopt;
    }
    const Shard shard{numberIn(text.substr(0, stroke)), numberIn(text.substr(stroke + 1))};
    return shard.number >= 1 && shard.number <= shard.count ? std::optional(shard) : std::nullopt;
}

bool Shard::holds(const Obligation& obligation) const {
    constexpr int hexadecimal = 16;
    return numberIn(lang::Digest().add(obligation.id()).hex().substr(0, hexadecimal), hexadecimal) % count ==
           number - 1;
}

} // namespace zrule::proofs
