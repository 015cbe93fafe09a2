#include "spec-lang/grammar/token_input.hpp"

#include "spec-lang/diagnostics/codes.hpp"
#include "spec-lang/markup/symbols.hpp"

#include <fmt/core.h>

namespace zrule::lang {
namespace {

// What to do about a token that commonly stands where it cannot.
std::string adviceFor(const ParseContext& context, const Token& found) {
    const bool latex = context.notation == Notation::Latex;
    switch (found.kind) {
    case TokenKind::OpenGroup:
    case TokenKind::CloseGroup:
        return "the braces of a set are `\\{` and `\\}`";
    case TokenKind::Colon:
        return latex ? "declarations need `\\\\` or `;` between them, and stand before `\\where`"
                     : "declarations stand before `where`, one a line or with `;` between them";
    case TokenKind::DefinedAs:
    case TokenKind::SchemaDefinedAs:
    case TokenKind::FreeTypeDefinedAs:
        return latex ? "a definition stands in a `zed` box, with `\\\\` or `\\also` before it if it is not the first"
                     : "a definition stands outside any box, on a line of its own";
    case TokenKind::Slash:
        return fmt::format("division is `{}`", spellSymbol("\\div", context.notation));
    default:
        return {};
    }
}

} // namespace

TokenInput::TokenInput(const ParseContext& context, const FilteredTokens& filtered)
    : memory_input(filtered.kinds.data(), filtered.kinds.size(), ""), context_(context), tokens_(filtered.tokens) {
    stack_.reserve(32);
}

Span TokenInput::spanSince(Mark mark) const {
    return {mark.position, index() == 0 ? mark.position : std::max(mark.position, tokens_[index() - 1].span.end)};
}

Terms TokenInput::collect(Mark mark) {
    const Terms terms = context_.document.arena.copy(Terms(stack_.data(), stack_.size()).subspan(mark.stackHeight));
    discard(mark);
    return terms;
}

Term& TokenInput::reduce(Kind kind, Mark mark) {
    const Terms operands = Terms(stack_.data(), stack_.size()).subspan(mark.stackHeight);
    Term* term = makeTerm(context_.document.arena, kind, spanSince(mark), operands);
    if (term->height > maxTermHeight) {
        throw Failure(codes::inputLimit, token().span,
                      fmt::format("this phrase chains more than the limit of {} operators", maxTermHeight));
    }
    discard(mark);
    stack_.push_back(term);
    return *term;
}

Diagnostic* TokenInput::reportUnexpected(std::string_view expected) {
    const Token& found = token();
    if (found.kind == TokenKind::Stray) {
        return nullptr;
    }
    std::string description = fmt::format("`{}`", context_.sources.phrase(found.span));
    if (found.kind == TokenKind::Newline && context_.notation != Notation::Latex) {
        description = "the end of the line";
    } else if (found.span.begin == found.span.end) {
        description = "nothing more";
    }
    return &report(context_.diagnostics, codes::syntax, found.span,
                   fmt::format("expected {}, but found {}", expected, description))
                .suggest(adviceFor(context_, found));
}

void TokenInput::fail(std::string_view expected) {
    reportUnexpected(expected);
    throw SyntaxError{};
}

void TokenInput::fail(TokenKind expected) {
    Diagnostic* diagnostic = reportUnexpected(fmt::format("`{}`", spellToken(expected, context_.notation)));
    std::size_t closed = 0;
    for (std::size_t at = index(); diagnostic != nullptr && closesBracket(expected) && at-- > 0;) {
        if (closesBracket(tokens_[at].kind)) {
            ++closed;
        } else if (opensBracket(tokens_[at].kind) && closed-- == 0) {
            diagnostic->note(tokens_[at].span, "to close this");
            break;
        }
    }
    throw SyntaxError{};
}

void TokenInput::failAt(Span span, std::string message, std::string help) {
    report(context_.diagnostics, codes::syntax, span, std::move(message)).suggest(std::move(help));
    throw SyntaxError{};
}

TokenInput::Nesting::Nesting(TokenInput& input) : input_(input) {
    if (input.nesting_ == maxNesting) {
        throw Failure(codes::inputLimit, input.token().span,
                      fmt::format("phrases nest deeper than the limit of {} here", maxNesting));
    }
    ++input.nesting_;
}

} // namespace zrule::lang
