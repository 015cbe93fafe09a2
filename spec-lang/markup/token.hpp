#pragma once

#include "spec-lang/source/span.hpp"
#include "spec-lang/tree/names.hpp"

#include <string_view>
#include <vector>

namespace zrule::lang {

// The lexers of all markups yield these. The grammar reads one byte for each.
enum class TokenKind : char {
    End = 1,
    Word,
    Number,
    Strokes,
    String,
    Newline,
    Stray, // something that has been reported already, or that no rule takes

    // A Word becomes one of these where it is part of an operator.
    LeadingWord,   // the first word, with no operand before it
    FollowingWord, // the first word, after an operand
    InnerWord,     // any later word

    Semicolon,
    Comma,
    Colon,
    Bar,
    Spot,
    Dot,
    Slash,
    Underscore,
    ListPlace,
    DefinedAs,
    SchemaDefinedAs,
    FreeTypeDefinedAs,
    Ampersand,
    Where,
    Bind,
    Turnstile,
    Conjecture,

    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    OpenSet,
    CloseSet,
    OpenSequence,
    CloseSequence,
    OpenBag,
    CloseBag,
    OpenBinding,
    CloseBinding,
    OpenData,
    CloseData,
    OpenSuperscript,
    CloseSuperscript,
    OpenGroup,
    CloseGroup,

    True,
    False,
    Not,
    And,
    Or,
    Implies,
    Iff,
    Forall,
    Exists,
    ExistsOne,
    Lambda,
    Mu,
    Let,
    If,
    Then,
    Else,
    Theta,
    Equal,
    In,
    InRelation,
    Power,
    Cross,
    Hide,
    Project,
    Compose,
    Pipe,
    Precondition,
    Unchanged,

    Section,
    Parents,
    Function,
    Generic,
    Relation,
    LeftAssociative,
    RightAssociative,
    Theorem, // `name` holds its label

    // Only a lexer sees these.
    Ignored,
    Greek, // \Delta or \Xi, which joins the word after it
};

struct Token {
    TokenKind kind = TokenKind::End;
    Name name;
    Span span;
};

enum class BlockKind : std::uint8_t { Paragraphs, Axioms, Generics, Schema, Theorem, Directive, Include };

// A LaTeX environment or directive; in text, a box or a run of lines.
struct Block {
    BlockKind kind = BlockKind::Paragraphs;
    Span span;
    std::string_view label; // Directive: its name. Include: the file. Theorem: its name as written
    std::vector<Token> tokens;
};

constexpr bool opensBracket(TokenKind kind) {
    return kind >= TokenKind::OpenParen && kind <= TokenKind::CloseGroup &&
           (static_cast<int>(kind) - static_cast<int>(TokenKind::OpenParen)) % 2 == 0;
}

constexpr bool closesBracket(TokenKind kind) {
    return kind >= TokenKind::OpenParen && kind <= TokenKind::CloseGroup && !opensBracket(kind);
}

} // namespace zrule::lang
