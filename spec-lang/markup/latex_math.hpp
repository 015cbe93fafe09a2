#pragma once

#include "spec-lang/markup/lexer.hpp"
#include "spec-lang/markup/lexical_rules.hpp"

#include <array>

namespace zrule::lang {

// Reads the tokens inside a LaTeX environment or directive.
class LatexMath {
public:
    LatexMath(const LexerContext& context, Scanner& scanner);

    enum class Stop : std::uint8_t { EndOfSource, EndOfLine, Environment };

    // Reads up to `\begin` or `\end` of a Z environment, or for a directive up to the end of the line.
    Stop read(std::vector<Token>& tokens, bool isDirective, bool hasHead);

    // Whether a LaTeX environment of this name holds Z.
    [[nodiscard]] bool holdsZ(std::string_view environment) const;

    // After `\begin` or `\end`, takes the braced name. Empty if none follows.
    std::string_view takeEnvironmentName();

private:
    [[nodiscard]] bool isSpivey() const { return context_.dialect == Dialect::Spivey; }

    void emit(Lexeme lexeme, const char* start);
    bool seesEnvironment();
    void readToken();
    void readComment();
    void readBackslash();
    void readCommand(const char* start);
    void readTab(const char* start);
    void readName();
    void readSymbol();
    void readBrace();
    void readSuperscript();
    void readStray();
    bool takeWordPart(std::string& word);
    void finishWord(Lexeme lexeme, const char* start);
    void readStrokes();
    bool takeStrokes();
    bool takeClosingPunctuation();

    const LexerContext& context_;
    Scanner& scanner_;
    std::vector<Token>* tokens_ = nullptr;
    bool inDirective_ = false;
    bool afterHardSpace_ = false;
    bool hasHead_ = false;           // the box begins with a name in braces
    std::vector<TokenKind> closers_; // what each open brace will close as
    std::string strokes_;
    std::array<Lexeme, 128> punctuation_;
};

} // namespace zrule::lang
