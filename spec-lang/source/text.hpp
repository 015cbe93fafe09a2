#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

// The parts of a decoded text.
namespace zrule::lang {

inline bool isAsciiLetter(char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

// Whether a byte of UTF-8 is not the first of its character.
inline bool continuesCharacter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

inline bool isAmong(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) > 0;
}

struct Character {
    char32_t code = 0;
    std::size_t bytes = 0;
};

// The text is UTF-8, and not empty.
Character firstCharacter(std::string_view text);

// Without blanks, tabs and line ends at either end.
std::string_view trimmed(std::string_view text);

// There is one more part than there are separators.
std::vector<std::string_view> splitAt(std::string_view text, std::string_view separator);

} // namespace zrule::lang
