// The text notation. It yields the blocks and tokens that the same paragraphs have in LaTeX.

#include "spec-lang/diagnostics/codes.hpp"
#include "spec-lang/markup/lexer.hpp"
#include "spec-lang/markup/lexical_rules.hpp"
#include "spec-lang/markup/symbols.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

namespace zrule::lang {
namespace {

using namespace rules;

struct Comment : seq<two<'-'>, RestOfLine> {};

struct LongArrow : seq<two<'-'>, one<'>'>> {};

struct LineEnd : seq<Blanks, opt<Comment>, eolf> {};

struct BlankLines : star<not_at<eof>, LineEnd> {};

// A blank line, or a line of prose from LaTeX, perhaps after comments.
struct GapInText : until<seq<Blanks, sor<eolf, string<'-', '-', '|'>>>, LineEnd> {};

// `$name` is the LaTeX command of that name, and any other word can stand between backquotes.
struct CommandWord : seq<one<'$'>, plus<alpha>> {};

struct QuotedWord : seq<one<'`'>, plus<not_one<'`', '\n'>>, one<'`'>> {};

struct QuotedString : seq<one<'"'>, star<not_one<'"', '\n'>>, one<'"'>> {};

struct NewSymbol : plus<sor<one<'+', '-', '*', '.', '=', '<', '>', '|', '^', '~', '#', '%', '/', '&', ':', '@'>,
                            seq<not_at<sor<WideBlank, WideLetter>>, utf8::range<0x80, 0x10FFFF>>>> {};

struct Field : plus<not_at<sor<Blank, two<'-'>>>, not_one<'\n', ','>> {};

// A directive goes on after a comma, if the next line is indented.
struct GoesOn : seq<one<','>, LineEnd, star<Blanks, Comment, eol>, plus<Blank>, Field> {};

struct Label : plus<not_at<Blank>, not_one<'\n', ':', '['>> {};

// After one of these, a keyword such as `section` can only be a name.
struct UsedAsName : seq<Blanks, sor<one<'=', '\'', '?', '!', '('>, string<':', ':', '='>>> {};

class TextLexer final : public Lexer {
public:
    TextLexer(const LexerContext& context, std::vector<std::string_view> parts)
        : context_(context), parts_(std::move(parts)) {}

    bool next(Block& block) override {
        block.tokens.clear();
        block.label = {};
        tokens_ = &block.tokens;
        while (!scanner_ || (scanner_->take<seq<BlankLines, Blanks>>() && scanner_->atEnd())) {
            if (nextPart_ == parts_.size()) {
                return false;
            }
            scanner_.emplace(context_.source, parts_[nextPart_++]);
        }
        const char* start = scanner_->here();
        const std::string_view keyword = takeKeyword();
        if (keyword == "schema" || keyword == "axdef" || keyword == "gendef") {
            readBox(block, keyword, start);
        } else if (keyword == "require" || keyword == "allow" || keyword == "pragma") {
            readDirective(block, keyword);
        } else {
            scanner_->returnTo(start);
            readLines(block);
        }
        block.span = scanner_->spanSince(start);
        return true;
    }

    void readTerm(Block& block) override {
        tokens_ = &block.tokens;
        scanner_.emplace(context_.source, context_.source.text);
        while (!scanner_->atEnd()) {
            readLine();
            takeNewline();
        }
        block.span = context_.source.span();
    }

private:
    NameTable& names() { return context_.lexicon.names(); }

    void emit(Lexeme lexeme, const char* start) {
        tokens_->push_back({lexeme.kind, lexeme.name, scanner_->spanSince(start)});
    }

    void takeNewline() {
        const char* start = scanner_->here();
        if (scanner_->take<one<'\n'>>()) {
            emit({TokenKind::Newline}, start);
        }
    }

    // Takes a paragraph's keyword, if one comes next.
    std::string_view takeKeyword() {
        const char* start = scanner_->here();
        scanner_->take<TextWord>();
        const std::string_view word = scanner_->since(start);
        const bool isKeyword = word == "end"
                                   ? scanner_->sees<LineEnd>()
                                   : std::ranges::find(paragraphKeywords(), word) != paragraphKeywords().end() &&
                                         !scanner_->sees<UsedAsName>();
        if (!isKeyword) {
            scanner_->returnTo(start);
        }
        return isKeyword ? word : std::string_view();
    }

    std::string_view peekKeyword() {
        const char* start = scanner_->here();
        scanner_->take<Blanks>();
        const std::string_view keyword = takeKeyword();
        scanner_->returnTo(start);
        return keyword;
    }

    void readBox(Block& block, std::string_view keyword, const char* start) {
        const Span opening = scanner_->spanSince(start);
        block.kind = keyword == "schema"  ? BlockKind::Schema
                     : keyword == "axdef" ? BlockKind::Axioms
                                          : BlockKind::Generics;
        while (true) {
            readLine();
            const char* lineEnd = scanner_->here();
            takeNewline();
            const std::string_view next = peekKeyword();
            if (next == "end") {
                scanner_->take<Blanks>();
                const char* closing = scanner_->here();
                takeKeyword();
                emit({TokenKind::End}, closing);
                readLine();
                return;
            }
            // A component may be called `schema`, but a box that begins in the margin is the next one.
            const bool nextBox = next == "schema" && scanner_->sees<seq<TextWord, plus<Blank>, TextWord, LineEnd>>();
            if (scanner_->atEnd() || nextBox) {
                report(context_.diagnostics, codes::unclosedBox, opening,
                       fmt::format("this `{}` is never closed", keyword))
                    .suggest("add a line with `end` alone on it");
                scanner_->returnTo(lineEnd);
                emit({TokenKind::End}, lineEnd);
                return;
            }
        }
    }

    void readDirective(Block& block, std::string_view keyword) {
        block.kind = BlockKind::Directive;
        block.label = keyword;
        if (keyword == "pragma") {
            scanner_->take<Blanks>();
            const char* start = scanner_->here();
            scanner_->take<TextWord>();
            block.label = scanner_->since(start);
        }
        if (block.label == "type" || block.label == "tame" || block.label == "pname") {
            readLine();
            std::erase_if(block.tokens, [](const Token& token) { return token.kind == TokenKind::Comma; });
            return;
        }
        for (skipToField(); scanner_->sees<Field>(); skipToField()) {
            const char* start = scanner_->here();
            scanner_->take<Field>();
            emit({TokenKind::String, names().word(scanner_->since(start))}, start);
        }
        readLine();
    }

    void skipToField() {
        while (scanner_->take<Blanks>() && scanner_->sees<one<','>>()) {
            const bool goesOn = scanner_->sees<GoesOn>();
            scanner_->take<one<','>>();
            while (goesOn && scanner_->sees<LineEnd>() && readLine()) {
                scanner_->take<eol>();
            }
        }
    }

    // Paragraphs that are not boxes, up to a box, a directive, or a blank line that no indented line follows.
    void readLines(Block& block) {
        block.kind = BlockKind::Paragraphs;
        const bool indented = !scanner_->atLineStart();
        while (true) {
            scanner_->take<Blanks>();
            const bool isHeader = peekKeyword() == "section";
            readParagraphKeyword();
            readLine();
            const char* lineEnd = scanner_->here();
            scanner_->take<one<'\n'>>();
            const bool gap = scanner_->sees<GapInText>();
            scanner_->take<BlankLines>();
            const std::string_view next = peekKeyword();
            const bool isContinued = !indented && scanner_->sees<Blank>();
            const bool endsBlock = scanner_->atEnd() || ((gap || isHeader) && !isContinued) ||
                                   (!next.empty() && next != "theorem" && next != "operator" && !isContinued);
            scanner_->returnTo(lineEnd);
            if (endsBlock) {
                emit({TokenKind::End}, lineEnd);
                return;
            }
            do {
                takeNewline();
            } while (scanner_->sees<LineEnd>() && readLine());
        }
    }

    void readParagraphKeyword() {
        const char* start = scanner_->here();
        const std::string_view keyword = takeKeyword();
        if (keyword == "theorem") {
            scanner_->take<Blanks>();
            const char* label = scanner_->here();
            scanner_->take<Label>();
            emit({TokenKind::Theorem, names().word(scanner_->since(label))}, start);
        } else if (keyword == "section") {
            emit({TokenKind::Section}, start);
            readSectionNames();
        } else if (keyword == "operator") {
            readTemplate();
        } else {
            scanner_->returnTo(start);
        }
    }

    // A section may have any name, that of a symbol too.
    void readSectionNames() {
        while (scanner_->take<Blanks>() && scanner_->sees<sor<TextWord, one<','>>>()) {
            const char* start = scanner_->here();
            scanner_->take<sor<TextWord, one<','>>>();
            const std::string_view word = scanner_->since(start);
            const TokenKind kind = word == ","         ? TokenKind::Comma
                                   : word == "parents" ? TokenKind::Parents
                                                       : TokenKind::Word;
            emit({kind, names().word(word)}, start);
        }
    }

    void readTemplate() {
        static constexpr std::array<std::pair<std::string_view, TokenKind>, 5> keywords{{
            {"function", TokenKind::Function},
            {"generic", TokenKind::Generic},
            {"relation", TokenKind::Relation},
            {"left", TokenKind::LeftAssociative},
            {"right", TokenKind::RightAssociative},
        }};
        bool inShape = false;
        while (scanner_->take<Blanks>() && !scanner_->sees<LineEnd>()) {
            const char* start = scanner_->here();
            if (!inShape && scanner_->take<TextWord>()) {
                const auto* keyword =
                    std::ranges::find(keywords, scanner_->since(start), &decltype(keywords)::value_type::first);
                emit(keyword == keywords.end() ? context_.lexicon.read(scanner_->since(start))
                                               : Lexeme{keyword->second},
                     start);
                continue;
            }
            if (scanner_->take<NewSymbol>() && context_.lexicon.find(scanner_->since(start)) == nullptr) {
                context_.lexicon.define(scanner_->since(start),
                                        {TokenKind::Word, names().word(scanner_->since(start))});
            }
            scanner_->returnTo(start);
            inShape = inShape || scanner_->peek() == '(';
            readToken();
        }
    }

    // Reads up to the end of the line, and says whether another follows.
    bool readLine() {
        while (scanner_->take<Blanks>() && !scanner_->sees<eolf>()) {
            const char* start = scanner_->here();
            if (!scanner_->atLineStart() && scanner_->sees<LongArrow>()) {
                scanner_->take<LongArrow>();
                report(context_.diagnostics, codes::markup, scanner_->spanSince(start),
                       "`-->` is no arrow, and would begin a comment")
                    .suggest("a total function is `->`; for a comment, put a blank after `--`");
                scanner_->returnTo(start + 1);
            } else if (scanner_->take<Comment>()) {
                context_.comments.push_back(scanner_->spanSince(start));
            } else {
                readToken();
            }
        }
        return !scanner_->atEnd();
    }

    void readToken() {
        const char* start = scanner_->here();
        if (scanner_->take<TextWord>()) {
            finishWord(context_.lexicon.read(scanner_->since(start)), start);
        } else if (scanner_->take<Digits>()) {
            emit({TokenKind::Number, names().word(scanner_->since(start))}, start);
        } else if (scanner_->take<CommandWord>()) {
            finishWord({TokenKind::Word, names().word(fmt::format("\\{}", scanner_->since(start + 1)))}, start);
        } else if (scanner_->take<QuotedWord>()) {
            finishWord({TokenKind::Word, names().word({start + 1, scanner_->here() - 1})}, start);
        } else if (scanner_->take<QuotedString>()) {
            emit({TokenKind::String, names().word({start + 1, scanner_->here() - 1})}, start);
        } else if (takeStrokes()) {
            emit({TokenKind::Strokes, addStrokes(names(), {}, strokes_, scanner_->spanSince(start))}, start);
        } else {
            readSymbol();
        }
    }

    void readSymbol() {
        const char* start = scanner_->here();
        // A minus sign that begins a line and touches its operand does not continue the line before.
        if (!tokens_->empty() && tokens_->back().kind == TokenKind::Newline &&
            scanner_->take<seq<one<'-'>, not_at<sor<Blank, one<'>', '+', '\n'>>>>>()) {
            emit({TokenKind::Word, names().word(negationWord)}, start);
            return;
        }
        const std::string_view rest = scanner_->rest();
        for (std::size_t length = std::min(rest.size(), context_.lexicon.longestSymbol()); length > 0; --length) {
            if (const Lexeme* symbol = context_.lexicon.find(rest.substr(0, length))) {
                scanner_->skip(length);
                finishWord(*symbol, start);
                return;
            }
        }
        readStray();
    }

    void readStray() {
        const char* start = scanner_->here();
        if (!scanner_->take<sor<LatexCommand, utf8::any>>()) {
            scanner_->skip(1);
        }
        Diagnostic& diagnostic = report(context_.diagnostics, codes::markup, scanner_->spanSince(start),
                                        "this has no meaning in the text notation");
        if (const Symbol* symbol = findSymbol(scanner_->since(start)); symbol != nullptr && !symbol->ascii.empty()) {
            diagnostic.suggest(fmt::format("write `{}`", symbol->ascii));
        }
        emit({TokenKind::Stray}, start);
    }

    bool takeStrokes() {
        strokes_.clear();
        while (true) {
            // In `x!=y` the mark belongs to the name, as it does in `x! = y`.
            if (scanner_->take<one<'\'', '?', '!'>>()) {
                strokes_ += scanner_->here()[-1];
            } else if (!takeWideStroke(*scanner_, strokes_)) {
                return !strokes_.empty();
            }
        }
    }

    void finishWord(Lexeme lexeme, const char* start) {
        if (lexeme.kind != TokenKind::Word) {
            emit(lexeme, start);
            return;
        }
        if (takeStrokes()) {
            lexeme.name = addStrokes(names(), lexeme.name, strokes_, scanner_->spanSince(start));
        }
        if (!tokens_->empty() && tokens_->back().kind == TokenKind::Greek) {
            joinGreek(names(), tokens_->back(), lexeme.name, scanner_->spanSince(start));
        } else {
            emit(lexeme, start);
        }
    }

    LexerContext context_;
    std::vector<std::string_view> parts_;
    std::size_t nextPart_ = 0;
    std::optional<Scanner> scanner_;
    std::vector<Token>* tokens_ = nullptr;
    std::string strokes_;
};

} // namespace

std::unique_ptr<Lexer> makeTextLexer(const LexerContext& context, std::vector<std::string_view> parts) {
    return std::make_unique<TextLexer>(context, std::move(parts));
}

} // namespace zrule::lang
