#pragma once

#include "spec-lang/source/source_set.hpp"

#include <cstdint>

namespace zrule::machines {

// No symbol holds a NUL, which a component's line or a string in generated code could not carry. Throws lang::Failure.
void refuseNul(const lang::Source& source);

// Reads the tokens that the formats of machines share. It passes over blanks, and over comments in the manner of C,
// C++ and the shell. A fault is a lang::Failure with its place.
class Scanner {
public:
    static constexpr std::size_t maxNesting = 200;

    explicit Scanner(const lang::Source& source) : source_(source), text_(source.text) {}

    // These look at the next token.
    bool isAtEnd();
    bool sees(char character);
    bool take(std::string_view text);
    void expect(std::string_view text, std::string_view purpose);

    // Letters, digits, dots and underscores, perhaps after a sign. Empty if there are none.
    std::string_view word();

    // The next word if it is this one, in any case.
    bool takeKeyword(std::string_view keyword);

    std::uint64_t number(std::string_view purpose);

    // The text between the quotes that come next, with any backslashes. With `hasEscapes`, one shields a quote.
    std::string_view quoted(bool hasEscapes);

    // The text between the balanced angle brackets that come next.
    std::string_view angled();

    // The text from just here up to `closing`, which it passes too.
    std::string_view upTo(std::string_view closing);

    [[nodiscard]] std::string_view restOfLine() const { return text_.substr(at_, text_.find('\n', at_) - at_); }

    void skip(std::size_t bytes) { at_ += bytes; }

    // Where the next token begins.
    std::size_t position();

    // From there to the end of the last token.
    [[nodiscard]] lang::Span spanSince(std::size_t start) const;

    [[noreturn]] void failExpecting(std::string_view wanted);
    [[noreturn]] static void fail(lang::Span span, std::string message);

    // Throws past maxNesting.
    void requireShallow(std::size_t depth);

private:
    void skipBlanks();
    [[nodiscard]] lang::Span spanAt(std::size_t start, std::size_t size) const;

    const lang::Source& source_;
    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t tokenEnd_ = 0;
};

} // namespace zrule::machines
