#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace zrule::languages {

// Both count from 1.
struct Position {
    std::size_t line = 0;
    std::size_t column = 0;
};

// What a column counts. A tab is one of either, and so is a byte that is not UTF-8.
enum class ColumnUnit : std::uint8_t { Character, Utf16 };

// Converts between offsets and positions in a text, which must outlive it. A line ends at LF, CRLF or CR, and a
// byte-order mark comes before the first column.
class Lines {
public:
    explicit Lines(std::string_view text);

    [[nodiscard]] std::size_t count() const { return starts_.size(); }

    [[nodiscard]] Position positionOf(std::size_t offset, ColumnUnit unit = ColumnUnit::Character) const;

    // None if there is no such line. A column past the end of its line stands for that end.
    [[nodiscard]] std::optional<std::uint32_t> offsetOf(Position position,
                                                        ColumnUnit unit = ColumnUnit::Character) const;

private:
    std::string_view text_;
    std::vector<std::uint32_t> starts_;
};

} // namespace zrule::languages
