// Finds the environments and directives among the prose of a LaTeX file.

#include "spec-lang/diagnostics/codes.hpp"
#include "spec-lang/markup/latex_math.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::lang {
namespace {

using namespace rules;

struct Prose : star<not_one<'\\', '%'>> {};

struct Begin : TAO_PEGTL_STRING("\\begin") {};

struct End : TAO_PEGTL_STRING("\\end") {};

struct Braced : seq<one<'{'>, star<not_one<'}', '\n'>>, one<'}'>> {};

struct IncludeCommand : seq<sor<TAO_PEGTL_STRING("\\input"), TAO_PEGTL_STRING("\\include")>, Blanks, at<Braced>> {};

// To fuzz and CZT, a line that begins like this is prose.
struct OwnDirective : seq<plus<Blank>, TAO_PEGTL_STRING("zrule:"), Blanks> {};

struct MarkupDirective : seq<one<'Z'>, star<lower>> {};

struct DirectiveField : plus<not_at<Blank>, not_one<'\n', ','>> {};

bool isSpiveyDirective(std::string_view name) {
    static constexpr auto names =
        std::to_array<std::string_view>({"inop", "postop", "inrel", "prerel", "ingen", "pregen", "type", "tame",
                                         "pname", "ignore", "line", "debug", "token", "unchecked"});
    return std::ranges::find(names, name) != names.end();
}

BlockKind blockKindOf(std::string_view environment) {
    if (environment == "schema") {
        return BlockKind::Schema;
    }
    if (environment == "axdef") {
        return BlockKind::Axioms;
    }
    if (environment == "gendef") {
        return BlockKind::Generics;
    }
    return environment == "theorem" ? BlockKind::Theorem : BlockKind::Paragraphs;
}

class LatexLexer final : public Lexer {
public:
    explicit LatexLexer(const LexerContext& context)
        : context_(context), scanner_(context.source, context.source.text), math_(context_, scanner_) {}

    bool next(Block& block) override {
        block.tokens.clear();
        block.label = {};
        while (scanner_.take<Prose>() && !scanner_.atEnd()) {
            const char* start = scanner_.here();
            if (scanner_.peek() == '%' ? readPercent(block) : readCommand(block)) {
                block.span = scanner_.spanSince(start);
                return true;
            }
        }
        return false;
    }

    void readTerm(Block& block) override {
        if (math_.read(block.tokens, false, false) == LatexMath::Stop::Environment) {
            const char* start = scanner_.here();
            scanner_.take<LatexCommand>();
            report(context_.diagnostics, codes::syntax, scanner_.spanSince(start), "a term cannot hold an environment");
        }
        block.span = context_.source.span();
    }

private:
    [[nodiscard]] bool isSpivey() const { return context_.dialect == Dialect::Spivey; }

    bool readPercent(Block& block) {
        const char* start = scanner_.here();
        if (!scanner_.atLineStart() || !scanner_.take<two<'%'>>()) {
            scanner_.take<RestOfLine>();
            return false;
        }
        const bool isOwn = scanner_.take<OwnDirective>();
        const char* nameStart = scanner_.here();
        if (!isOwn && !isSpivey() && scanner_.take<MarkupDirective>()) {
            block.label = scanner_.since(nameStart);
            return readFields(block);
        }
        scanner_.take<star<lower>>();
        block.label = scanner_.since(nameStart);
        // A warning's code after `ignore` is for whoever reports that warning.
        if (isOwn && block.label != "ignore") {
            return readFields(block);
        }
        if (isOwn || context_.dialect == Dialect::Standard) {
            scanner_.take<RestOfLine>();
        } else if (block.label == "unchecked") {
            skipping_ = true;
        } else if (isSpiveyDirective(block.label) && !skipping_) {
            block.kind = BlockKind::Directive;
            math_.read(block.tokens, true, false);
            return true;
        } else if (isSpivey() && !block.label.empty() && !skipping_) {
            report(context_.diagnostics, codes::badDirective, scanner_.spanSince(start), "there is no such directive")
                .suggest(
                    "a line that begins with `%%` and a word is a directive; for a comment, put a blank after `%%`");
            scanner_.take<RestOfLine>();
        }
        block.label = {};
        return false;
    }

    // The rest of the line as Strings, which blanks or commas divide.
    bool readFields(Block& block) {
        block.kind = BlockKind::Directive;
        while (scanner_.take<star<sor<Blank, one<','>>>>() && scanner_.sees<DirectiveField>()) {
            const char* start = scanner_.here();
            scanner_.take<DirectiveField>();
            const Name text = context_.lexicon.names().word(scanner_.since(start));
            block.tokens.push_back({TokenKind::String, text, scanner_.spanSince(start)});
        }
        return true;
    }

    bool readCommand(Block& block) {
        const char* start = scanner_.here();
        if (skipping_) {
            if (scanner_.take<End>()) {
                skipping_ = !math_.holdsZ(math_.takeEnvironmentName());
            } else {
                scanner_.skip(1);
            }
            return false;
        }
        if (scanner_.take<Begin>()) {
            return readEnvironment(block, start);
        }
        if (scanner_.take<IncludeCommand>()) {
            block.kind = BlockKind::Include;
            block.label = takeBraced();
            return true;
        }
        // fuzz takes the percent sign of `\%` for a comment.
        if (isSpivey() || !scanner_.take<seq<one<'\\'>, one<'%', '\\'>>>()) {
            scanner_.skip(1);
        }
        return false;
    }

    std::string_view takeBraced() {
        const char* start = scanner_.here();
        return scanner_.take<Braced>() ? std::string_view(start + 1, scanner_.here() - 1) : std::string_view();
    }

    // The text up to the end of an environment.
    [[nodiscard]] std::string_view contentOf(std::string_view environment) const {
        return scanner_.rest().substr(0, scanner_.rest().find(fmt::format("\\end{{{}}}", environment)));
    }

    bool readEnvironment(Block& block, const char* start) {
        const std::string_view environment = math_.takeEnvironmentName();
        // A theorem with no conjecture in it is the ordinary LaTeX kind.
        if (!math_.holdsZ(environment) ||
            (environment == "theorem" && contentOf(environment).find("\\vdash") == std::string::npos)) {
            return false;
        }
        const Span opening = scanner_.spanSince(start);
        block.kind = blockKindOf(environment);
        if (block.kind == BlockKind::Theorem) {
            scanner_.take<Blanks>();
            block.label = takeBraced();
        }
        math_.read(block.tokens, false, block.kind == BlockKind::Schema);
        if (environment == "syntax") {
            std::erase_if(block.tokens, [](const Token& token) { return token.kind == TokenKind::Ampersand; });
        }
        closeEnvironment(block, environment, opening);
        return true;
    }

    void closeEnvironment(Block& block, std::string_view environment, Span opening) {
        const char* start = scanner_.here();
        if (!scanner_.take<End>()) {
            report(context_.diagnostics, codes::unclosedBox, opening,
                   fmt::format("this `{}` is never closed", environment))
                .suggest(fmt::format("add `\\end{{{}}}`", environment));
            // What follows the box is likely prose, so nothing of it is checked.
            block.tokens.insert(block.tokens.begin() + static_cast<std::ptrdiff_t>(headLength(block)),
                                {TokenKind::Stray, {}, opening});
            std::erase_if(context_.diagnostics, [&](const Diagnostic& earlier) {
                return earlier.span.begin > opening.begin && context_.source.span().contains(earlier.span);
            });
            std::erase_if(block.tokens, [](const Token& token) {
                return token.kind == TokenKind::Newline || token.kind == TokenKind::Semicolon ||
                       token.kind == TokenKind::Where;
            });
        } else if (math_.takeEnvironmentName() != environment) {
            report(context_.diagnostics, codes::unclosedBox, scanner_.spanSince(start),
                   fmt::format("expected `\\end{{{}}}`", environment))
                .note(opening, "the box begins here");
        }
        block.tokens.push_back({TokenKind::End, {}, scanner_.spanSince(start)});
    }

    static std::size_t headLength(const Block& block) {
        const auto close = std::ranges::find(block.tokens, TokenKind::CloseGroup, &Token::kind);
        return block.kind != BlockKind::Schema || close == block.tokens.end() ? 0 : close - block.tokens.begin() + 1;
    }

    LexerContext context_;
    Scanner scanner_;
    LatexMath math_;
    bool skipping_ = false; // after %%unchecked, up to the end of the next box
};

} // namespace

std::unique_ptr<Lexer> makeLatexLexer(const LexerContext& context) {
    return std::make_unique<LatexLexer>(context);
}

} // namespace zrule::lang
