#pragma once

#include <cctype>
#include <string_view>
#include <vector>

namespace zrule::languages {

// As much of a language's spelling as tells layout from the white space that means something.
struct Lexicon {
    std::string_view lineComment;
    bool hasBlockComments = false; // /* and */
    bool hasDirectives = false;    // from `#` to the end of the line
    bool quotesNames = false;      // a function's name means the same in single quotes
    char characterPrefix = '\0';   // it makes a literal of the next character, which may be a blank or a quote
    std::string_view operators;    // those of several characters, with a blank before and after each
};

// Any character beyond ASCII counts as a letter.
inline bool isWordByte(unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '_' || byte >= 0x80;
}

// Two texts with the same tokens differ only in layout. A quoted literal is one token, and a comment is its words. The
// end of a line is a token where it ends a comment or a directive.
std::vector<std::string_view> tokensOf(std::string_view text, const Lexicon& lexicon);

} // namespace zrule::languages
