#include "cli/page/html.hpp"

#include "spec-lang/source/encoding.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::cli::page {
namespace {

// Control characters become their pictures, such as ␛. File names and programs need not be UTF-8.
std::string readable(std::string_view bytes) {
    constexpr char32_t firstPicture = 0x2400;
    const auto isControl = [](unsigned char byte) { return byte < ' ' && byte != '\n' && byte != '\t'; };
    std::string text;
    while (!bytes.empty()) {
        const auto length = static_cast<std::size_t>(std::ranges::find_if(bytes, isControl) - bytes.begin());
        // The blank keeps the first bytes from being taken for a byte-order mark.
        text += lang::decode(" " + std::string(bytes.substr(0, length))).substr(1);
        if (length < bytes.size() && !bytes.substr(length).starts_with("\r\n")) {
            lang::appendUtf8(text, firstPicture + static_cast<char32_t>(bytes[length]));
        }
        bytes.remove_prefix(std::min(length + 1, bytes.size()));
    }
    return text;
}

// The embedding, override or isolate with which the text starts, or 0. These would reorder what the reader sees.
unsigned directionMarkAt(std::string_view text) {
    if (text.size() < 3 || text[0] != '\xE2') {
        return 0;
    }
    const auto bitsOf = [&](std::size_t at) { return static_cast<unsigned char>(text[at]) & 0x3FU; };
    const unsigned point = 0x2000U | (bitsOf(1) << 6U) | bitsOf(2);
    return (point >= 0x202A && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069) ? point : 0;
}

} // namespace

Html::Html(std::string_view text) {
    const std::string clean = readable(text);
    for (std::size_t at = 0; at < clean.size(); ++at) {
        if (const unsigned mark = directionMarkAt(std::string_view(clean).substr(at)); mark != 0) {
            markup_ += fmt::format("[U+{:04X}]", mark);
            at += 2;
        } else if (std::string_view("<>&\"").find(clean[at]) != std::string_view::npos) {
            markup_ += fmt::format("&#{};", static_cast<int>(clean[at]));
        } else {
            markup_ += clean[at];
        }
    }
}

Html operator+(Html first, const Html& second) {
    first += second;
    return first;
}

Html element(const char* tag, const Attributes& attributes, const Html& content) {
    Html whole;
    whole.markup_ = fmt::format("<{}", tag);
    for (const auto& [name, value] : attributes) {
        whole.markup_ += fmt::format(R"( {}="{}")", name, Html(value).markup_);
    }
    whole.markup_ += fmt::format(">{}</{}>", content.markup_, tag);
    return whole;
}

Html element(const char* tag, const Html& content) {
    return element(tag, {}, content);
}

Html styled(const char* tag, std::string classes, const Html& content) {
    return element(tag, {{"class", std::move(classes)}}, content);
}

Html link(const std::string& id, const Html& content) {
    return element("a", {{"href", "#" + id}}, content);
}

Html foldable(std::string classes, const Html& summary, const Html& body, bool isOpen) {
    Attributes attributes{{"class", std::move(classes)}};
    if (isOpen) {
        attributes.emplace_back("open", "");
    }
    return element("details", attributes, element("summary", summary) + body);
}

Html badge(Standing standing, const Html& words) {
    switch (standing) {
    case Standing::Holds:
        return styled("span", "badge holds", "✓ " + words);
    case Standing::Fails:
        return styled("span", "badge fails", "✗ " + words);
    case Standing::Undecided:
        return styled("span", "badge undecided", "? " + words);
    case Standing::Warns:
        return styled("span", "badge warns", "! " + words);
    default:
        return styled("span", "badge neutral", words);
    }
}

} // namespace zrule::cli::page
