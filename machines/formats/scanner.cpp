#include "machines/formats/scanner.hpp"

#include "machines/codes.hpp"
#include "spec-lang/diagnostics/codes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace zrule::machines {
namespace {

constexpr std::string_view noBreakSpace = "\u00A0";

bool isInWord(char character) {
    const auto byte = static_cast<unsigned char>(character);
    return std::isalnum(byte) != 0 || byte == '_' || byte == '.' || byte >= 0x80;
}

} // namespace

void refuseNul(const lang::Source& source) {
    if (const std::size_t at = source.text.find('\0'); at != std::string::npos) {
        const auto position = static_cast<std::uint32_t>(source.start + at);
        throw lang::Failure(codes::badSymbols, {position, position + 1},
                            "this is a NUL character, which no text holds");
    }
}

bool Scanner::isAtEnd() {
    return position() == text_.size();
}

bool Scanner::sees(char character) {
    return !isAtEnd() && text_[at_] == character;
}

bool Scanner::take(std::string_view text) {
    if (!text_.substr(position()).starts_with(text)) {
        return false;
    }
    tokenEnd_ = at_ += text.size();
    return true;
}

void Scanner::expect(std::string_view text, std::string_view purpose) {
    if (!take(text)) {
        failExpecting(fmt::format("`{}` {}", text, purpose));
    }
}

std::string_view Scanner::word() {
    const std::size_t start = position();
    if (start + 1 < text_.size() && (text_[start] == '-' || text_[start] == '+') && isInWord(text_[start + 1])) {
        ++at_;
    }
    while (at_ < text_.size() && isInWord(text_[at_]) && !text_.substr(at_).starts_with(noBreakSpace)) {
        tokenEnd_ = ++at_;
    }
    return text_.substr(start, at_ - start);
}

bool Scanner::takeKeyword(std::string_view keyword) {
    const std::pair before(position(), tokenEnd_);
    if (std::ranges::equal(word(), keyword, {}, [](unsigned char letter) { return std::tolower(letter); })) {
        return true;
    }
    std::tie(at_, tokenEnd_) = before;
    return false;
}

std::uint64_t Scanner::number(std::string_view purpose) {
    const std::size_t start = position();
    const std::string_view digits = word();
    std::uint64_t value = 0;
    const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc() || stop != digits.data() + digits.size()) {
        at_ = start;
        failExpecting(purpose);
    }
    return value;
}

std::string_view Scanner::quoted(bool hasEscapes) {
    const std::size_t start = position();
    for (at_ = start + 1; at_ < text_.size(); at_ += hasEscapes && text_[at_] == '\\' ? 2 : 1) {
        if (text_[at_] == '"') {
            tokenEnd_ = ++at_;
            return text_.substr(start + 1, at_ - start - 2);
        }
    }
    fail(spanAt(start, 1), "this quote is never closed");
}

std::string_view Scanner::angled() {
    const std::size_t start = position();
    for (std::size_t depth = 0; at_ < text_.size();) {
        const char character = text_[at_++];
        depth += character == '<' ? 1 : 0;
        if (character == '>' && --depth == 0) {
            tokenEnd_ = at_;
            return text_.substr(start + 1, at_ - start - 2);
        }
    }
    fail(spanAt(start, 1), "this `<` is never closed");
}

std::string_view Scanner::upTo(std::string_view closing) {
    const std::size_t start = at_;
    const std::size_t end = text_.find(closing, start);
    if (end == std::string_view::npos) {
        fail(spanAt(start - 1, 1), fmt::format("no `{}` closes this", closing));
    }
    tokenEnd_ = at_ = end + closing.size();
    return text_.substr(start, end - start);
}

std::size_t Scanner::position() {
    skipBlanks();
    return at_;
}

lang::Span Scanner::spanSince(std::size_t start) const {
    return spanAt(start, std::max(tokenEnd_, start) - start);
}

void Scanner::failExpecting(std::string_view wanted) {
    if (isAtEnd()) {
        fail(spanAt(tokenEnd_, 0), fmt::format("expected {}, but the file ends", wanted));
    }
    const std::size_t start = at_;
    const std::size_t size = std::max<std::size_t>(word().size(), 1);
    constexpr std::size_t longestShown = 40;
    fail(spanAt(start, size), size > longestShown
                                  ? fmt::format("expected {}", wanted)
                                  : fmt::format("expected {}, but found `{}`", wanted, text_.substr(start, size)));
}

void Scanner::fail(lang::Span span, std::string message) {
    throw lang::Failure(codes::badMachine, span, std::move(message));
}

void Scanner::requireShallow(std::size_t depth) {
    if (depth > maxNesting) {
        throw lang::Failure(lang::codes::inputLimit, spanAt(position(), 0),
                            fmt::format("this is nested more than {} deep", maxNesting));
    }
}

void Scanner::skipBlanks() {
    constexpr char endOfFileInDos = '\x1A';
    while (at_ < text_.size()) {
        const std::string_view rest = text_.substr(at_);
        if (std::isspace(static_cast<unsigned char>(rest.front())) != 0 || rest.front() == endOfFileInDos) {
            ++at_;
        } else if (rest.starts_with(noBreakSpace)) {
            at_ += noBreakSpace.size();
        } else if (rest.starts_with('#') || rest.starts_with("//")) {
            at_ += restOfLine().size();
        } else if (rest.starts_with("/*")) {
            const std::size_t end = rest.find("*/", 2);
            if (end == std::string_view::npos) {
                fail(spanAt(at_, 2), "this comment is never closed");
            }
            at_ += end + 2;
        } else {
            return;
        }
    }
}

lang::Span Scanner::spanAt(std::size_t start, std::size_t size) const {
    return {static_cast<std::uint32_t>(source_.start + start),
            static_cast<std::uint32_t>(source_.start + start + size)};
}

} // namespace zrule::machines
