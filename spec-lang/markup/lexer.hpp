#pragma once

#include "spec-lang/diagnostics/diagnostic.hpp"
#include "spec-lang/markup/lexicon.hpp"

#include <memory>

namespace zrule::lang {

struct LexerContext {
    const Source& source;
    Lexicon& lexicon;
    Dialect dialect;
    Diagnostics& diagnostics;
    std::vector<Span>& comments;
    std::vector<Span>& ignored;
};

// Cuts a source into blocks of tokens, one at a time, since each block may change how the next is read.
class Lexer {
public:
    virtual ~Lexer() = default;

    // Fills the block with the next one; false at the end of the source.
    virtual bool next(Block& block) = 0;

    // All of the source as the tokens of one term.
    virtual void readTerm(Block& block) = 0;
};

std::unique_ptr<Lexer> makeLatexLexer(const LexerContext& context);

// Reads the given parts of the source, in order.
std::unique_ptr<Lexer> makeTextLexer(const LexerContext& context, std::vector<std::string_view> parts);

// The contents of a Markdown file's fenced `z` blocks.
std::vector<std::string_view> findFencedZ(std::string_view markdown);

// A name may not have more strokes than this, since each prefix of its decoration is interned.
inline constexpr std::size_t maxStrokes = 100;

// The name with the strokes that stand at `span`. Throws Failure past maxStrokes.
Name addStrokes(NameTable& names, Name name, std::string_view strokes, Span span);

// Turns the token of \Delta or \Xi into one word with the name that follows it at `span`.
void joinGreek(NameTable& names, Token& greek, Name schema, Span span);

} // namespace zrule::lang
