#include "spec-lang/grammar/token_filter.hpp"

#include "spec-lang/diagnostics/codes.hpp"

namespace zrule::lang {
namespace {

using enum TokenKind;

// A line may break on either side of these in every dialect.
bool isInfix(const ParseContext& context, const Token& token) {
    switch (token.kind) {
    case Semicolon:
    case Comma:
    case Colon:
    case Bar:
    case Spot:
    case DefinedAs:
    case SchemaDefinedAs:
    case FreeTypeDefinedAs:
    case Ampersand:
    case And:
    case Or:
    case Implies:
    case Iff:
    case Then:
    case Else:
    case Equal:
    case In:
    case Cross:
    case Hide:
    case Project:
    case Compose:
    case Pipe:
    case Parents:
        return true;
    case FollowingWord:
        return context.operators.roleOf(token.name).op->isInfix();
    default:
        return false;
    }
}

bool needsMore(const ParseContext& context, const Token& token) {
    switch (token.kind) {
    case Where:
    case Turnstile:
    case Conjecture:
    case Not:
    case Forall:
    case Exists:
    case ExistsOne:
    case Lambda:
    case Mu:
    case Let:
    case If:
    case Theta:
    case Power:
    case Precondition:
    case Unchanged:
    case Slash:
    case Section:
        return true;
    case LeadingWord:
    case FollowingWord:
    case InnerWord:
        return context.operators.roleOf(token.name).gap() != Gap::None;
    default:
        return opensBracket(token.kind);
    }
}

bool continuesPhrase(const Token& token) {
    return closesBracket(token.kind) || token.kind == FollowingWord || token.kind == InnerWord ||
           token.kind == OpenData || token.kind == Turnstile || token.kind == Slash;
}

TokenKind classify(const ParseContext& context, const Token& token) {
    const WordRole role = token.kind == Word ? context.operators.roleOf(token.name) : WordRole{};
    if (role.op == nullptr) {
        return token.kind;
    }
    if (role.position > 0) {
        return InnerWord;
    }
    return role.op->hasLeftOperand ? FollowingWord : LeadingWord;
}

// Whether the line break between two tokens divides two items.
bool keepsBreak(const ParseContext& context, const Token* before, Span lineBreak, const Token& after) {
    if (after.kind == End || after.kind == Where) {
        return false;
    }
    const bool besideInfix = isInfix(context, after) || (before != nullptr && isInfix(context, *before));
    if (!besideInfix && before != nullptr && !needsMore(context, *before) && !continuesPhrase(after)) {
        return true;
    }
    if (!besideInfix && context.dialect == Dialect::Spivey) {
        report(context.diagnostics, codes::notSpivey, lineBreak, "Spivey's Z does not allow a line break here")
            .suggest("break a line between two items, or beside an infix symbol");
    }
    if (before != nullptr && before->kind != Where) {
        context.breaks.push_back(lineBreak);
    }
    return false;
}

// An ampersand joins free types; anywhere else it aligns columns.
bool joinsFreeTypes(std::span<const Token> following) {
    std::size_t at = 0;
    while (at < following.size() && following[at].kind == Newline) {
        ++at;
    }
    return at + 1 < following.size() && following[at].kind == Word && following[at + 1].kind == FreeTypeDefinedAs;
}

} // namespace

std::size_t filterTokens(const ParseContext& context, const Block& block, std::size_t from, FilteredTokens& result) {
    result.tokens.clear();
    result.tokens.reserve(block.tokens.size() - from + 1);
    const Token* lineBreak = nullptr;
    bool inTemplate = false;
    std::size_t at = from;
    for (bool stop = false; !stop && at < block.tokens.size(); ++at) {
        Token token = block.tokens[at];
        if (token.kind == Newline) {
            lineBreak = lineBreak == nullptr ? &block.tokens[at] : lineBreak;
            continue;
        }
        if (token.kind == Ampersand &&
            (result.tokens.empty() || !joinsFreeTypes(std::span(block.tokens).subspan(at + 1)))) {
            continue;
        }
        token.kind = classify(context, token);
        const Token* before = result.tokens.empty() ? nullptr : &result.tokens.back();
        if (lineBreak != nullptr && keepsBreak(context, before, lineBreak->span, token)) {
            result.tokens.push_back(*lineBreak);
        }
        lineBreak = nullptr;
        result.tokens.push_back(token);
        inTemplate = inTemplate || token.kind == Function || token.kind == Generic || token.kind == Relation;
        stop = inTemplate && token.kind == CloseParen && block.kind == BlockKind::Paragraphs;
    }
    if (result.tokens.empty() || result.tokens.back().kind != End) {
        const std::uint32_t end = result.tokens.empty() ? block.span.end : result.tokens.back().span.end;
        result.tokens.push_back({End, {}, {end, end}});
    }
    result.kinds.resize(result.tokens.size());
    std::ranges::transform(result.tokens, result.kinds.begin(),
                           [](const Token& token) { return static_cast<char>(token.kind); });
    return at;
}

} // namespace zrule::lang
