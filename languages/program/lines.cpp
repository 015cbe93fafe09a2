#include "languages/program/lines.hpp"

#include <algorithm>
#include <bit>

namespace zrule::languages {
namespace {

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
constexpr std::size_t longestCharacter = 4;

std::size_t lengthOfFirstCharacter(std::string_view text) {
    const auto length = static_cast<std::size_t>(std::countl_one(static_cast<unsigned char>(text.front())));
    const auto continues = [](unsigned char byte) { return std::countl_one(byte) == 1; };
    const bool isSequence = length >= 2 && length <= std::min(longestCharacter, text.size()) &&
                            std::ranges::all_of(text.substr(1, length - 1), continues);
    return isSequence ? length : 1;
}

std::size_t columnsOf(std::size_t characterLength, ColumnUnit unit) {
    return unit == ColumnUnit::Utf16 && characterLength == longestCharacter ? 2 : 1;
}

} // namespace

Lines::Lines(std::string_view text) : text_(text) {
    starts_.push_back(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
    for (std::uint32_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at + 1).starts_with('\n'))) {
            starts_.push_back(at + 1);
        }
    }
}

Position Lines::positionOf(std::size_t offset, ColumnUnit unit) const {
    const auto line = std::max<std::size_t>(1, std::ranges::upper_bound(starts_, offset) - starts_.begin());
    Position position{line, 1};
    for (std::size_t at = starts_[line - 1]; at < std::min(offset, text_.size());) {
        const std::size_t length = lengthOfFirstCharacter(text_.substr(at));
        position.column += columnsOf(length, unit);
        at += length;
    }
    return position;
}

std::optional<std::uint32_t> Lines::offsetOf(Position position, ColumnUnit unit) const {
    if (position.line == 0 || position.line > starts_.size() || position.column == 0) {
        return std::nullopt;
    }
    std::uint32_t at = starts_[position.line - 1];
    for (std::size_t column = 1;
         column < position.column && at < text_.size() && text_[at] != '\n' && text_[at] != '\r';) {
        const std::size_t length = lengthOfFirstCharacter(text_.substr(at));
        column += columnsOf(length, unit);
        at += length;
    }
    return at;
}

} // namespace zrule::languages
