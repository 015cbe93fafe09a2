#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace zrule::lang {

// A file as editors save it, as UTF-8 with '\n' line ends. Reads UTF-8, and UTF-16 and UTF-32 in either byte order,
// with or without a byte-order mark; a byte that is not UTF-8 is taken as Windows-1252, which contains Latin-1.
std::string decode(std::string bytes);

// The number of code points in UTF-8 text.
std::size_t countCharacters(std::string_view text);

void appendUtf8(std::string& text, char32_t codePoint);

} // namespace zrule::lang
