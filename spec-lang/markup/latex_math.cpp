#include "spec-lang/markup/latex_math.hpp"

#include "spec-lang/diagnostics/codes.hpp"
#include "spec-lang/source/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::lang {
namespace {

using namespace rules;

struct EscapedUnderscore : string<'\\', '_'> {};

struct Alphanumerics : plus<alnum> {};

struct AsciiStroke : sor<one<'\'', '!', '?'>, seq<one<'_'>, digit>> {};

struct SymbolRun : plus<one<'+', '-', '*', '.', '=', '<', '>'>> {};

struct TabDepth : sor<Digits, seq<one<'{'>, Digits, one<'}'>>> {};

struct HardSpace : sor<one<'~'>, seq<one<'\\'>, one<';', ':', ',', ' ', '!'>>> {};

struct DollarString : seq<string<'$', '"'>, star<not_one<'"', '\n'>>, one<'"'>> {};

struct EnvironmentCommand : sor<TAO_PEGTL_STRING("\\begin"), TAO_PEGTL_STRING("\\end")> {};

struct EnvironmentName : seq<one<'{'>, plus<alpha>, one<'}'>> {};

struct NextIsName : seq<star<AsciiStroke>, plus<sor<one<'\n'>, Blank>>, alnum> {};

// ISO Z lets a word have a subscript that is not a stroke, as in `x_{max}`.
struct WordSubscript
    : seq<one<'_'>, sor<alpha, seq<not_at<one<'{'>, digit, one<'}'>>, one<'{'>, plus<alnum>, one<'}'>>>> {};

bool isGreekLetter(std::string_view command) {
    static constexpr auto letters = std::to_array<std::string_view>(
        {"\\alpha", "\\beta",  "\\gamma",  "\\delta", "\\epsilon", "\\zeta",    "\\eta", "\\iota", "\\kappa", "\\nu",
         "\\xi",    "\\pi",    "\\rho",    "\\sigma", "\\tau",     "\\upsilon", "\\phi", "\\chi",  "\\psi",   "\\omega",
         "\\Gamma", "\\Theta", "\\Lambda", "\\Pi",    "\\Sigma",   "\\Upsilon", "\\Phi", "\\Psi",  "\\Omega"});
    return std::ranges::find(letters, command) != letters.end();
}

} // namespace

LatexMath::LatexMath(const LexerContext& context, Scanner& scanner) : context_(context), scanner_(scanner) {
    punctuation_.fill({TokenKind::Stray});
    for (const char character : std::string_view("@|()[];,/")) {
        punctuation_[character] = context.lexicon.read({&character, 1});
    }
}

bool LatexMath::holdsZ(std::string_view environment) const {
    if (environment == "zsection" || environment == "theorem") {
        return !isSpivey();
    }
    return environment == "schema" || environment == "zed" || environment == "axdef" || environment == "gendef" ||
           environment == "syntax";
}

std::string_view LatexMath::takeEnvironmentName() {
    if (!isSpivey()) {
        scanner_.take<Blanks>();
    }
    const char* start = scanner_.here();
    if (!scanner_.take<EnvironmentName>()) {
        return {};
    }
    return {start + 1, scanner_.here() - 1};
}

bool LatexMath::seesEnvironment() {
    const char* start = scanner_.here();
    const bool found = scanner_.take<EnvironmentCommand>() && holdsZ(takeEnvironmentName());
    scanner_.returnTo(start);
    return found;
}

LatexMath::Stop LatexMath::read(std::vector<Token>& tokens, bool isDirective, bool hasHead) {
    tokens_ = &tokens;
    inDirective_ = isDirective;
    hasHead_ = hasHead;
    closers_.clear();
    while (!scanner_.atEnd()) {
        const char next = scanner_.peek();
        if (next == '\n' && isDirective) {
            return Stop::EndOfLine;
        }
        if (next == ' ' || next == '\n') {
            scanner_.skip(1);
        } else if (next == '\\' && seesEnvironment()) {
            return Stop::Environment;
        } else {
            readToken();
        }
    }
    return Stop::EndOfSource;
}

void LatexMath::emit(Lexeme lexeme, const char* start) {
    afterHardSpace_ = lexeme.kind == TokenKind::Ignored;
    if (lexeme.kind != TokenKind::Ignored) {
        tokens_->push_back({lexeme.kind, lexeme.name, scanner_.spanSince(start)});
    } else if (lexeme.name != Name{}) {
        context_.ignored.push_back(scanner_.spanSince(start));
    }
}

void LatexMath::readToken() {
    const char* start = scanner_.here();
    const char next = scanner_.peek();
    if (isAsciiLetter(next)) {
        readName();
        return;
    }
    switch (next) {
    case '\\':
        readBackslash();
        break;
    case '%':
        readComment();
        break;
    case '{':
    case '}':
        readBrace();
        break;
    case '^':
        readSuperscript();
        break;
    case '&':
        // In a `syntax` box it only aligns. Between free types, ISO Z needs it, and the token filter tells which.
        scanner_.skip(1);
        emit({isSpivey() ? TokenKind::Ignored : TokenKind::Ampersand}, start);
        break;
    case '~':
    case '"':
        scanner_.skip(1);
        afterHardSpace_ = true;
        break;
    case ':':
        if (scanner_.take<string<':', ':', '='>>()) {
            emit({TokenKind::FreeTypeDefinedAs}, start);
        } else {
            scanner_.skip(1);
            emit({TokenKind::Colon}, start);
        }
        break;
    default:
        readSymbol();
    }
}

void LatexMath::readSymbol() {
    const char* start = scanner_.here();
    const auto next = static_cast<unsigned char>(scanner_.peek());
    if ((next == '.' || next == ',') && takeClosingPunctuation()) {
        return;
    }
    if (next < punctuation_.size() && punctuation_[next].kind != TokenKind::Stray) {
        scanner_.skip(1);
        emit(punctuation_[next], start);
    } else if (scanner_.take<SymbolRun>()) {
        finishWord(context_.lexicon.read(scanner_.since(start)), start);
    } else if (scanner_.take<Digits>()) {
        emit({TokenKind::Number, context_.lexicon.names().word(scanner_.since(start))}, start);
    } else if (scanner_.take<Blank>()) {
        return;
    } else if (scanner_.take<DollarString>()) {
        emit({TokenKind::String, context_.lexicon.names().word({start + 2, scanner_.here() - 1})}, start);
    } else if (!isSpivey() && scanner_.sees<WideLetter>()) {
        readName();
    } else {
        readStrokes();
    }
}

// A sentence may end with a box, so a full stop or comma there is prose.
bool LatexMath::takeClosingPunctuation() {
    const char* start = scanner_.here();
    scanner_.skip(1);
    scanner_.take<Spaces>();
    const bool closes = scanner_.peek() == '\\' && (scanner_.rest().starts_with("\\also") || seesEnvironment());
    scanner_.returnTo(closes ? start + 1 : start);
    return closes;
}

void LatexMath::readComment() {
    // fuzz reads a line that begins with %% although LaTeX does not.
    if (context_.dialect != Dialect::Standard && scanner_.atLineStart() && scanner_.take<two<'%'>>()) {
        return;
    }
    const char* start = scanner_.here();
    scanner_.take<RestOfLine>();
    context_.comments.push_back(scanner_.spanSince(start));
}

void LatexMath::readBackslash() {
    const char* start = scanner_.here();
    if (scanner_.take<LatexCommand>()) {
        readCommand(start);
    } else if (scanner_.take<two<'\\'>>()) {
        emit({TokenKind::Newline}, start);
    } else if (scanner_.take<seq<one<'\\'>, one<'{', '}', '_', '#'>>>()) {
        finishWord(context_.lexicon.read(scanner_.since(start)), start);
    } else if (scanner_.take<HardSpace>() || (!isSpivey() && scanner_.take<seq<one<'\\'>, at<one<'\n'>>>>())) {
        afterHardSpace_ = true;
    } else {
        readStray();
    }
}

void LatexMath::readCommand(const char* start) {
    const std::string_view command = scanner_.since(start);
    if (command == "\\t" && scanner_.take<TabDepth>()) {
        readTab(start);
        return;
    }
    if (context_.dialect == Dialect::Standard && isGreekLetter(command) && scanner_.take<seq<Blanks, at<alpha>>>()) {
        // Blanks mean nothing in ISO Z's LaTeX, so `\Phi Op` is one word.
        std::string word = std::string(command) + " ";
        while (takeWordPart(word)) {
        }
        finishWord({TokenKind::Word, context_.lexicon.names().word(word)}, start);
        return;
    }
    finishWord(context_.lexicon.read(command), start);
}

void LatexMath::readTab(const char* start) {
    const bool startsLine =
        tokens_->empty() || tokens_->back().kind == TokenKind::Newline || tokens_->back().kind == TokenKind::Where;
    if (isSpivey() && !startsLine) {
        report(context_.diagnostics, codes::notSpivey, scanner_.spanSince(start),
               "a tab command must come at the start of a line")
            .suggest("put `\\\\` before it");
    }
    afterHardSpace_ = true;
}

bool LatexMath::takeWordPart(std::string& word) {
    const char* start = scanner_.here();
    if (scanner_.take<EscapedUnderscore>()) {
        word += '_';
    } else if (scanner_.take<Alphanumerics>() || (!isSpivey() && scanner_.take<WideLetter>())) {
        word += scanner_.since(start);
    } else if (context_.dialect == Dialect::Standard && scanner_.take<WordSubscript>()) {
        const std::string_view subscript = scanner_.since(start + 1);
        word += subscript.front() == '{' ? fmt::format("_{}", subscript) : fmt::format("_{{{}}}", subscript);
    } else if (scanner_.take<seq<one<'_'>, at<alpha>>>()) {
        report(context_.diagnostics, codes::markup, scanner_.spanSince(start), "a bare underscore starts a subscript")
            .suggest("write `\\_` for an underscore in a name");
        word += '_';
    } else {
        return false;
    }
    return true;
}

void LatexMath::readName() {
    const char* start = scanner_.here();
    scanner_.take<Alphanumerics>();
    const char next = scanner_.peek();
    Lexeme lexeme;
    if (next == '\\' || next == '_' || static_cast<unsigned char>(next) >= 0x80) {
        std::string word(scanner_.since(start));
        while (takeWordPart(word)) {
        }
        lexeme = context_.lexicon.read(word);
    } else {
        lexeme = context_.lexicon.read(scanner_.since(start));
    }
    const bool runsIntoNext = isSpivey() && !inDirective_ && scanner_.sees<NextIsName>();
    if (runsIntoNext) {
        report(context_.diagnostics, codes::notSpivey, scanner_.spanSince(start),
               "LaTeX would print this name and the next as one")
            .suggest("put `~` between a function and its argument, or `\\\\` between two lines");
    }
    finishWord(lexeme, start);
    // Going on as if the line break were there spares a second message about the same slip.
    if (runsIntoNext && scanner_.sees<seq<Blanks, one<'\n'>>>()) {
        emit({TokenKind::Newline}, scanner_.here());
    }
}

bool LatexMath::takeStrokes() {
    strokes_.clear();
    while (true) {
        const char* start = scanner_.here();
        const std::size_t earlier = strokes_.size();
        if (scanner_.take<AsciiStroke>()) {
            strokes_ += scanner_.since(start);
        } else if (!takeWideStroke(scanner_, strokes_)) {
            return !strokes_.empty();
        } else if (isSpivey()) {
            const std::string_view stroke = std::string_view(strokes_).substr(earlier);
            report(context_.diagnostics, codes::notSpivey, scanner_.spanSince(start),
                   "Spivey's LaTeX does not have this spelling of a decoration")
                .suggest(fmt::format("write `{}`", stroke));
        }
    }
}

void LatexMath::finishWord(Lexeme lexeme, const char* start) {
    NameTable& names = context_.lexicon.names();
    const char* wordEnd = scanner_.here();
    const bool takesSubscript = lexeme.kind == TokenKind::Exists || lexeme.kind == TokenKind::Power;
    if (takesSubscript && takeStrokes()) {
        if (strokes_ == "_1") {
            lexeme = context_.lexicon.read(lexeme.kind == TokenKind::Exists ? "\\exists_1" : "\\power_1");
        } else {
            scanner_.returnTo(wordEnd);
        }
    } else if (lexeme.kind == TokenKind::Turnstile && !isSpivey() && scanner_.take<seq<Blanks, one<'?'>>>()) {
        lexeme.kind = TokenKind::Conjecture;
    } else if (lexeme.kind == TokenKind::Word && takeStrokes()) {
        lexeme.name = addStrokes(names, lexeme.name, strokes_, scanner_.spanSince(start));
    }
    if (lexeme.kind == TokenKind::Word && !tokens_->empty() && tokens_->back().kind == TokenKind::Greek) {
        joinGreek(names, tokens_->back(), lexeme.name, scanner_.spanSince(start));
        afterHardSpace_ = false;
        return;
    }
    emit(lexeme, start);
}

void LatexMath::readStrokes() {
    const char* start = scanner_.here();
    if (!takeStrokes()) {
        readStray();
        return;
    }
    NameTable& names = context_.lexicon.names();
    const Span span = scanner_.spanSince(start);
    // In ISO Z, `S~'` decorates the schema S, while `S'` is a name.
    const bool standsApart = context_.dialect == Dialect::Standard && afterHardSpace_;
    const bool followsWord = !tokens_->empty() && tokens_->back().kind == TokenKind::Word;
    if (!standsApart && followsWord && (!isSpivey() || names[tokens_->back().name].decoration.empty())) {
        tokens_->back().name = addStrokes(names, tokens_->back().name, strokes_, span);
        tokens_->back().span.end = span.end;
    } else {
        emit({TokenKind::Strokes, addStrokes(names, {}, strokes_, span)}, start);
    }
}

void LatexMath::readBrace() {
    const char* start = scanner_.here();
    if (scanner_.take<string<'{', '}'>>()) {
        return;
    }
    const bool opens = scanner_.peek() == '{';
    scanner_.skip(1);
    if (opens) {
        const bool enclosesName =
            (hasHead_ && tokens_->empty()) || (!tokens_->empty() && tokens_->back().kind == TokenKind::InRelation);
        const bool matters = enclosesName || isSpivey();
        closers_.push_back(matters ? TokenKind::CloseGroup : TokenKind::Ignored);
        if (matters) {
            emit({TokenKind::OpenGroup}, start);
        }
    } else if (closers_.empty()) {
        emit({TokenKind::CloseGroup}, start);
    } else {
        if (closers_.back() != TokenKind::Ignored) {
            emit({closers_.back()}, start);
        }
        closers_.pop_back();
    }
}

void LatexMath::readSuperscript() {
    const char* start = scanner_.here();
    if (!isSpivey() && scanner_.take<seq<one<'^'>, sor<one<'+'>, string<'{', '+', '}'>>>>()) {
        finishWord(context_.lexicon.read("\\plus"), start);
    } else if (!isSpivey() && scanner_.take<seq<one<'^'>, sor<one<'*'>, string<'{', '*', '}'>>>>()) {
        finishWord(context_.lexicon.read("\\star"), start);
    } else if (scanner_.take<seq<one<'^'>, Spaces, one<'{'>>>()) {
        closers_.push_back(TokenKind::CloseSuperscript);
        emit({TokenKind::OpenSuperscript}, start);
    } else {
        scanner_.skip(1);
        report(context_.diagnostics, codes::markup, scanner_.spanSince(start),
               "a superscript needs braces, and iterates a relation")
            .suggest("closures are `\\plus` and `\\star`, the inverse is `\\inv`, and concatenation is `\\cat`");
        emit({TokenKind::Stray}, start);
    }
}

void LatexMath::readStray() {
    const char* start = scanner_.here();
    if (!scanner_.take<seq<opt<one<'\\'>, not_at<eolf>>, utf8::any>>()) {
        scanner_.skip(1);
    }
    const std::string_view text = scanner_.since(start);
    if (const Lexeme* symbol = context_.lexicon.find(text)) {
        finishWord(*symbol, start);
        return;
    }
    Diagnostic& diagnostic =
        report(context_.diagnostics, codes::markup, scanner_.spanSince(start), "this character has no meaning in Z");
    if (text == "_") {
        diagnostic.suggest("write `\\_` for an underscore; a subscript is one digit, as in `x_1`");
    } else if (text == "#") {
        diagnostic.suggest("write `\\#`");
    } else if (text == "$") {
        diagnostic.suggest("a box is in math mode already");
    }
    emit({TokenKind::Stray}, start);
}

} // namespace zrule::lang
