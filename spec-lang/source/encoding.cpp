#include "spec-lang/source/encoding.hpp"

#include "spec-lang/source/text.hpp"

#include <tao/pegtl/ascii.hpp>
#include <tao/pegtl/memory_input.hpp>
#include <tao/pegtl/parse.hpp>
#include <tao/pegtl/rules.hpp>
#include <tao/pegtl/utf8.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <optional>

namespace zrule::lang {
namespace {

namespace pegtl = tao::pegtl;
using namespace std::string_view_literals;

constexpr char32_t replacementCharacter = 0xFFFD;
constexpr std::string_view utf8Mark = "\xEF\xBB\xBF";

struct WideEncoding {
    std::size_t unitBytes;
    bool bigEndian;
};

// For each place in a group of four bytes, `0` if most of the groups have a zero there, and otherwise `x`.
std::string patternOfZeros(std::string_view sample) {
    std::array<std::size_t, 4> zeros{};
    for (std::size_t at = 0; at < sample.size(); ++at) {
        zeros.at(at % zeros.size()) += sample[at] == '\0' ? 1 : 0;
    }
    std::string pattern;
    for (const std::size_t count : zeros) {
        pattern += 2 * count > sample.size() / zeros.size() ? '0' : 'x';
    }
    return pattern;
}

std::optional<WideEncoding> detectWideEncoding(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
        return WideEncoding{4, bytes[0] == '\0'};
    }
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return WideEncoding{2, bytes[0] == '\xFE'};
    }
    // Without a mark, the many ASCII characters leave zeros in a pattern. A stretch that is all zeros has none.
    const std::string pattern = patternOfZeros(bytes.substr(0, 512));
    if (pattern == "x0x0" || pattern == "0x0x") {
        return WideEncoding{2, pattern.front() == '0'};
    }
    if (pattern == "x000" || pattern == "000x") {
        return WideEncoding{4, pattern.front() == '0'};
    }
    return std::nullopt;
}

std::string decodeWide(std::string_view bytes, WideEncoding encoding) {
    const auto unitAt = [&](std::size_t at) {
        char32_t unit = 0;
        for (std::size_t index = 0; index < encoding.unitBytes; ++index) {
            const std::size_t byte = encoding.bigEndian ? index : encoding.unitBytes - 1 - index;
            unit = (unit << 8U) | static_cast<unsigned char>(bytes[at + byte]);
        }
        return unit;
    };
    std::string text;
    for (std::size_t at = 0; at + encoding.unitBytes <= bytes.size(); at += encoding.unitBytes) {
        char32_t point = unitAt(at);
        const bool leadsPair = encoding.unitBytes == 2 && (point & 0xFC00U) == 0xD800U && at + 4 <= bytes.size();
        if (leadsPair && (unitAt(at + 2) & 0xFC00U) == 0xDC00U) {
            at += 2;
            point = 0x10000 + ((point & 0x3FFU) << 10U) + (unitAt(at) & 0x3FFU);
        }
        const bool valid = point <= 0x10FFFF && (point < 0xD800 || point > 0xDFFF);
        appendUtf8(text, valid ? point : replacementCharacter);
    }
    return text;
}

bool isAscii(std::string_view bytes) {
    std::uint64_t seen = 0;
    std::size_t at = 0;
    for (; at + sizeof seen <= bytes.size(); at += sizeof seen) {
        std::uint64_t chunk = 0;
        std::memcpy(&chunk, bytes.data() + at, sizeof chunk);
        seen |= chunk;
    }
    for (; at < bytes.size(); ++at) {
        seen |= static_cast<unsigned char>(bytes[at]);
    }
    return (seen & 0x8080808080808080U) == 0;
}

char32_t fromWindows1252(unsigned char byte) {
    constexpr std::u32string_view from0x80 = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
    return byte < 0xA0 ? from0x80[byte - 0x80U] : byte;
}

std::string repairUtf8(std::string_view bytes) {
    std::string text;
    text.reserve(bytes.size());
    while (!bytes.empty()) {
        pegtl::memory_input<pegtl::tracking_mode::lazy> input(bytes.data(), bytes.size(), "");
        pegtl::parse<pegtl::star<pegtl::utf8::any>>(input);
        const auto valid = static_cast<std::size_t>(input.current() - bytes.data());
        text += bytes.substr(0, valid);
        bytes.remove_prefix(valid);
        if (!bytes.empty()) {
            appendUtf8(text, fromWindows1252(static_cast<unsigned char>(bytes.front())));
            bytes.remove_prefix(1);
        }
    }
    return text;
}

void normaliseLineEnds(std::string& text) {
    std::size_t kept = text.find('\r');
    if (kept == std::string::npos) {
        return;
    }
    for (std::size_t at = kept; at < text.size(); ++at) {
        if (text[at] != '\r') {
            text[kept++] = text[at];
        } else if (at + 1 == text.size() || text[at + 1] != '\n') {
            text[kept++] = '\n';
        }
    }
    text.resize(kept);
}

} // namespace

std::string decode(std::string bytes) {
    if (const auto encoding = detectWideEncoding(bytes)) {
        bytes = decodeWide(bytes, *encoding);
    } else if (!isAscii(bytes)) {
        bytes = repairUtf8(bytes);
    }
    if (bytes.starts_with(utf8Mark)) {
        bytes.erase(0, utf8Mark.size());
    }
    normaliseLineEnds(bytes);
    // Old DOS editors end a file with Ctrl-Z.
    if (bytes.ends_with('\x1A')) {
        bytes.pop_back();
    }
    return bytes;
}

std::size_t countCharacters(std::string_view text) {
    return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continuesCharacter));
}

void appendUtf8(std::string& text, char32_t codePoint) {
    if (codePoint < 0x80) {
        text += static_cast<char>(codePoint);
        return;
    }
    const unsigned following = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
    text += static_cast<char>((0xFF80U >> following) | (codePoint >> (6 * following)));
    for (unsigned index = following; index-- > 0;) {
        text += static_cast<char>(0x80U | ((codePoint >> (6 * index)) & 0x3FU));
    }
}

} // namespace zrule::lang
