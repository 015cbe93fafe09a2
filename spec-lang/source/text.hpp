#pragma once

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

// Without blanks, tabs and line ends at either end.
std::string_view trimmed(std::string_view text);

// There is one more part than there are separators.
std::vector<std::string_view> splitAt(std::string_view text, std::string_view separator);

} // namespace zrule::lang
