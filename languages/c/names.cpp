#include "languages/c/names.hpp"

#include "languages/edit/tokens.hpp"
#include "spec-lang/source/encoding.hpp"
#include "spec-lang/source/text.hpp"

#include <algorithm>
#include <array>

namespace zrule::languages::c {
namespace {

// clang-format off
constexpr auto reservedWords = std::to_array<std::string_view>({
    "alignas", "alignof", "asm", "auto", "bool", "break", "case", "char", "const", "constexpr", "continue", "default",
    "do", "double", "else", "enum", "extern", "false", "float", "for", "goto", "if", "inline", "int", "long",
    "nullptr", "register", "restrict", "return", "short", "signed", "sizeof", "static", "static_assert", "struct",
    "switch", "thread_local", "true", "typedef", "typeof", "typeof_unqual", "union", "unsigned", "void", "volatile",
    "while", "_Alignas", "_Alignof", "_Atomic", "_BitInt", "_Bool", "_Complex", "_Decimal128", "_Decimal32",
    "_Decimal64", "_Float16", "_Generic", "_Imaginary", "_Noreturn", "_Pragma", "_Static_assert", "_Thread_local",
    "__alignof__", "__asm", "__asm__", "__attribute", "__attribute__", "__auto_type", "__const", "__extension__",
    "__imag__", "__inline", "__inline__", "__int128", "__label__", "__real__", "__restrict", "__restrict__",
    "__signed__", "__thread", "__typeof", "__typeof__", "__volatile__", "__func__", "__FUNCTION__",
    "__PRETTY_FUNCTION__", "__COUNTER__", "__DATE__", "__FILE__", "__LINE__", "__TIME__", "__VA_ARGS__", "__VA_OPT__",
});
// clang-format on

// Whether a character beyond ASCII is one of the letters that C11 allows anywhere in an identifier (annex D). Only
// the alphabets and ideographs are taken, and no symbols or combining marks.
bool isExtendedLetter(char32_t point) {
    constexpr std::array<std::pair<char32_t, char32_t>, 8> ranges{{{0xC0, 0xD6},
                                                                   {0xD8, 0xF6},
                                                                   {0xF8, 0x2FF},
                                                                   {0x370, 0x167F},
                                                                   {0x1E00, 0x1FFF},
                                                                   {0x3041, 0x30FF},
                                                                   {0x3400, 0x9FFF},
                                                                   {0xAC00, 0xD7A3}}};
    return std::ranges::any_of(ranges,
                               [&](const auto& range) { return range.first <= point && point <= range.second; });
}

} // namespace

std::span<const std::string_view> keywords() {
    return reservedWords;
}

bool namesOwnFunction(std::string_view word) {
    return lang::isAmong(word, {"__func__", "__FUNCTION__", "__PRETTY_FUNCTION__", "__builtin_FUNCTION"});
}

bool isIdentifier(std::string_view name) {
    if (name.empty() || std::isdigit(static_cast<unsigned char>(name.front())) != 0 ||
        !std::ranges::all_of(name, isWordByte) || lang::decode(std::string(name)) != name) {
        return false;
    }
    while (!name.empty()) {
        const auto [code, bytes] = lang::firstCharacter(name);
        if (bytes > 1 && !isExtendedLetter(code)) {
            return false;
        }
        name.remove_prefix(bytes);
    }
    return true;
}

} // namespace zrule::languages::c
