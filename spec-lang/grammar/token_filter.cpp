#include "spec-lang/grammar/token_filter.hpp"

#include "spec-lang/diagnostics/codes.hpp"

namespace zrule::lang {
namespace {

// A line may break on either side of these in every dialect.
bool isInfix(const ParseContext& context, const Token& token) {
    switch (token.kind) {
    case TokenKind::Semicolon:
    case TokenKind::Comma:
    case TokenKind::Colon:
    case TokenKind::Bar:
    case TokenKind::Spot:
    case TokenKind::DefinedAs:
    case TokenKind::SchemaDefinedAs:
    case TokenKind::FreeTypeDefinedAs:
    case TokenKind::Ampersand:
    case TokenKind::And:
    case TokenKind::Or:
    case TokenKind::Implies:
    case TokenKind::Iff:
    case TokenKind::Then:
    case TokenKind::Else:
    case TokenKind::Equal:
    case TokenKind::In:
    case TokenKind::Cross:
    case TokenKind::Hide:
    case TokenKind::Project:
    case TokenKind::Compose:
    case TokenKind::Pipe:
    case TokenKind::Parents:
        return true;
    case TokenKind::FollowingWord:
        return context.operators.roleOf(token.name).op->isInfix();
    default:
        return false;
    }
}

bool needsMore(const ParseContext& context, const Token& token) {
    switch (token.kind) {
    case TokenKind::Where:
    case TokenKind::Turnstile:
    case TokenKind::Conjecture:
    case TokenKind::Not:
    case TokenKind::Forall:
    case TokenKind::Exists:
    case TokenKind::ExistsOne:
    case TokenKind::Lambda:
    case TokenKind::Mu:
    case TokenKind::Let:
    case TokenKind::If:
    case TokenKind::Theta:
    case TokenKind::Power:
    case TokenKind::Precondition:
    case TokenKind::Unchanged:
    case TokenKind::Slash:
    case TokenKind::Section:
        return true;
    case TokenKind::LeadingWord:
    case TokenKind::FollowingWord:
    case TokenKind::InnerWord:
        return context.operators.roleOf(token.name).gap() != Gap::None;
    default:
        return opensBracket(token.kind);
    }
}

bool continuesPhrase(const Token& token) {
    return closesBracket(token.kind) || token.kind == TokenKind::FollowingWord || token.kind == TokenKind::InnerWord ||
           token.kind == TokenKind::OpenData || token.kind == TokenKind::Turnstile || token.kind == TokenKind::Slash;
}

TokenKind classify(const ParseContext& context, const Token& token) {
    const WordRole role = token.kind == TokenKind::Word ? context.operators.roleOf(token.name) : WordRole{};
    if (role.op == nullptr) {
        return token.kind;
    }
    if (role.position > 0) {
        return TokenKind::InnerWord;
    }
    return role.op->hasLeftOperand ? TokenKind::FollowingWord : TokenKind::LeadingWord;
}

// Whether the line break between two tokens divides two items.
bool keepsBreak(const ParseContext& context, const Token* before, Span lineBreak, const Token& after) {
    if (after.kind == TokenKind::End || after.kind == TokenKind::Where) {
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
    if (before != nullptr && before->kind != TokenKind::Where) {
        context.breaks.push_back(lineBreak);
    }
    return false;
}

// An ampersand joins free types; anywhere else in LaTeX it aligns columns.
bool joinsFreeTypes(std::span<const Token> following) {
    std::size_t at = 0;
    while (at < following.size() && following[at].kind == TokenKind::Newline) {
        ++at;
    }
    return at + 1 < following.size() && following[at].kind == TokenKind::Word &&
           following[at + 1].kind == TokenKind::FreeTypeDefinedAs;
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
        if (token.kind == TokenKind::Newline) {
            lineBreak = lineBreak == nullptr ? &block.tokens[at] : lineBreak;
            continue;
        }
        if (token.kind == TokenKind::Ampersand && context.notation == Notation::Latex &&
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
        inTemplate = inTemplate || token.kind == TokenKind::Function || token.kind == TokenKind::Generic ||
                     token.kind == TokenKind::Relation;
        stop = inTemplate && token.kind == TokenKind::CloseParen && block.kind == BlockKind::Paragraphs;
    }
    if (result.tokens.empty() || result.tokens.back().kind != TokenKind::End) {
        const std::uint32_t end = result.tokens.empty() ? block.span.end : result.tokens.back().span.end;
        result.tokens.push_back({TokenKind::End, {}, {end, end}});
    }
    result.kinds.resize(result.tokens.size());
    std::ranges::transform(result.tokens, result.kinds.begin(),
                           [](const Token& token) { return static_cast<char>(token.kind); });
    return at;
}

} // namespace zrule::lang
