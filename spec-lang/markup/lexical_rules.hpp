#pragma once

// The PEGTL rules that the lexers share. Only units of spec-lang/markup include this.

#include "spec-lang/source/source_set.hpp"

#include <tao/pegtl/ascii.hpp>
#include <tao/pegtl/memory_input.hpp>
#include <tao/pegtl/parse.hpp>
#include <tao/pegtl/rules.hpp>
#include <tao/pegtl/utf8.hpp>

#include <string_view>

namespace zrule::lang {

namespace rules {

using namespace tao::pegtl;

// Word processors and web pages leave no-break, thin and zero-width spaces behind.
struct WideBlank : sor<utf8::one<0xA0, 0x202F, 0x205F, 0x2060, 0x3000, 0xFEFF>, utf8::range<0x2000, 0x200D>> {};

struct Blank : sor<one<' ', '\t', '\f', '\v'>, WideBlank> {};

struct Blanks : star<Blank> {};

struct Spaces : star<sor<one<'\n'>, Blank>> {};

struct RestOfLine : star<not_one<'\n'>> {};

struct Digits : plus<digit> {};

// The letters of other scripts, less the signs and Greek letters that are symbols of Z.
struct WideLetter : seq<not_at<utf8::one<U'×', U'÷', U'λ', U'μ', U'θ', U'Δ', U'Ξ'>>,
                        utf8::ranges<0xC0, 0x2AF, 0x300, 0x1FFF, 0x3040, 0xD7FF>> {};

struct TextWord : seq<sor<alpha, WideLetter>, star<sor<alnum, seq<one<'_'>, not_at<one<'{'>>>, WideLetter>>> {};

struct LatexCommand : seq<one<'\\'>, plus<alpha>> {};

struct BracedSubscript : seq<one<'_'>, one<'{'>, digit, one<'}'>> {};

struct UnicodeSubscript : utf8::range<U'₀', U'₉'> {};

// Editors that curl quotes turn a prime into the first of these.
struct UnicodePrime : utf8::one<U'’', U'′'> {};

} // namespace rules

// A position in a source, from which rules are tried.
class Scanner {
public:
    Scanner(const Source& source, std::string_view part)
        : source_(source), input_(part.data(), part.data() + part.size(), "") {}

    template <typename Rule>
    bool take() {
        return tao::pegtl::parse<Rule, tao::pegtl::nothing, tao::pegtl::normal, tao::pegtl::apply_mode::nothing,
                                 tao::pegtl::rewind_mode::required>(input_);
    }

    template <typename Rule>
    bool sees() {
        return take<tao::pegtl::at<Rule>>();
    }

    [[nodiscard]] bool atEnd() const { return input_.empty(); }

    [[nodiscard]] char peek() const { return atEnd() ? '\0' : input_.peek_char(); }

    [[nodiscard]] const char* here() const { return input_.current(); }

    [[nodiscard]] bool atLineStart() const { return here() == source_.text.data() || here()[-1] == '\n'; }

    [[nodiscard]] std::string_view rest() const { return {here(), input_.size()}; }

    [[nodiscard]] std::string_view since(const char* start) const { return {start, here()}; }

    [[nodiscard]] Span spanSince(const char* start) const { return {position(start), position(here())}; }

    void skip(std::size_t bytes) { input_.bump_in_this_line(bytes); }

    void returnTo(const char* start) { input_.iterator() = start; }

private:
    [[nodiscard]] std::uint32_t position(const char* at) const {
        return source_.start + static_cast<std::uint32_t>(at - source_.text.data());
    }

    const Source& source_;
    tao::pegtl::memory_input<tao::pegtl::tracking_mode::lazy, tao::pegtl::eol::lf, const char*> input_;
};

template <typename Rule>
bool matchesWhole(std::string_view text) {
    tao::pegtl::memory_input<tao::pegtl::tracking_mode::lazy> input(text.data(), text.size(), "");
    return tao::pegtl::parse<tao::pegtl::seq<Rule, tao::pegtl::eof>>(input);
}

// Takes one stroke in a spelling that every markup but Spivey's LaTeX allows, and adds it to `strokes`.
inline bool takeWideStroke(Scanner& scanner, std::string& strokes) {
    if (scanner.take<rules::BracedSubscript>()) {
        strokes += {'_', scanner.here()[-2]};
    } else if (scanner.take<rules::UnicodeSubscript>()) {
        strokes += {'_', static_cast<char>('0' + (scanner.here()[-1] & 0xF))};
    } else if (scanner.take<rules::UnicodePrime>()) {
        strokes += '\'';
    } else {
        return false;
    }
    return true;
}

} // namespace zrule::lang
