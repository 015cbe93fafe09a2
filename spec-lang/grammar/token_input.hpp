#pragma once

// The input and the combinators of the one grammar that serves every markup. Only units of spec-lang/grammar include
// this. PEGTL runs over one byte a token; rules that match leave their terms on a stack. A rule that builds terms
// commits at its first token, and choices are made by looking ahead over tokens alone, so nothing is parsed twice.

#include "spec-lang/grammar/token_filter.hpp"

#include <tao/pegtl/ascii.hpp>
#include <tao/pegtl/memory_input.hpp>
#include <tao/pegtl/parse.hpp>
#include <tao/pegtl/rules.hpp>

namespace zrule::lang {

// Thrown once a syntax error is reported, and caught at the item that holds it.
struct SyntaxError {};

class TokenInput : public tao::pegtl::memory_input<tao::pegtl::tracking_mode::lazy, tao::pegtl::eol::lf, const char*> {
public:
    // Where a phrase began.
    struct Mark {
        std::size_t stackHeight;
        std::uint32_t position;
    };

    TokenInput(const ParseContext& context, const FilteredTokens& filtered);

    template <typename Rule>
    bool take() {
        return tao::pegtl::parse<Rule, tao::pegtl::nothing, tao::pegtl::normal, tao::pegtl::apply_mode::nothing,
                                 tao::pegtl::rewind_mode::required>(*this);
    }

    template <typename Rule>
    bool sees() {
        return take<tao::pegtl::at<Rule>>();
    }

    [[nodiscard]] const ParseContext& context() const { return context_; }

    [[nodiscard]] NameTable& names() const { return context_.document.names; }

    [[nodiscard]] bool isSpivey() const { return context_.dialect == Dialect::Spivey; }

    [[nodiscard]] std::size_t index() const { return static_cast<std::size_t>(current() - begin()); }

    [[nodiscard]] const Token& token() const { return tokens_[index()]; }

    [[nodiscard]] const Token& tokenAt(std::size_t at) const { return tokens_[at]; }

    [[nodiscard]] TokenKind kind() const { return static_cast<TokenKind>(*current()); }

    const Token& advance() {
        bump_in_this_line(1);
        return tokens_[index() - 1];
    }

    void moveTo(std::size_t at) { iterator() = begin() + at; }

    [[nodiscard]] Mark here() const { return {stack_.size(), token().span.begin}; }

    [[nodiscard]] Span spanSince(Mark mark) const;

    // Replaces the terms made since the mark by one that has them as operands.
    Term& reduce(Kind kind, Mark mark);

    // Takes the terms made since the mark off the stack.
    Terms collect(Mark mark);

    void push(Term* term) { stack_.push_back(term); }

    [[nodiscard]] Term& top() const { return *stack_.back(); }

    Term* pop() {
        Term* term = stack_.back();
        stack_.pop_back();
        return term;
    }

    void discard(Mark mark) { stack_.resize(mark.stackHeight); }

    // Reports that the next token is not what the grammar needs, and throws SyntaxError.
    [[noreturn]] void fail(std::string_view expected);
    [[noreturn]] void fail(TokenKind expected);
    [[noreturn]] void failAt(Span span, std::string message, std::string help = {});

    // Counts a phrase inside another for as long as it lives.
    class Nesting {
    public:
        explicit Nesting(TokenInput& input);
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;

        ~Nesting() { --input_.nesting_; }

    private:
        TokenInput& input_;
    };

private:
    Diagnostic* reportUnexpected(std::string_view expected);

    const ParseContext& context_;
    std::span<const Token> tokens_;
    std::vector<Term*> stack_;
    std::uint32_t nesting_ = 0;
};

// Each leaves one term on the stack, or throws.
void parseTerm(TokenInput& input, std::uint32_t leastPrecedence);
void parseLines(TokenInput& input);
void parseDeclaration(TokenInput& input);
void parseDeclaredName(TokenInput& input);

// The parts of parseTerm that need no precedence table. The first says whether a phrase of its kind begins here.
bool parsePrimary(TokenInput& input);
void parseBracketsAfter(TokenInput& input, TokenInput::Mark operand);

namespace grammar {

using namespace tao::pegtl;

template <TokenKind... Kinds>
struct Is : one<static_cast<char>(Kinds)...> {};

// A rule made of a function.
template <auto Function>
struct Call {
    using rule_t = Call;
    using subs_t = empty_list;

    static bool match(TokenInput& input) {
        Function(input);
        return true;
    }
};

template <TokenKind Kind>
struct Expect {
    using rule_t = Expect;
    using subs_t = empty_list;

    static bool match(TokenInput& input) {
        if (input.kind() != Kind) {
            input.fail(Kind);
        }
        input.advance();
        return true;
    }
};

// Makes a term whose operands are those that the rules leave.
template <Kind TermKind, typename... Rules>
struct Node {
    using rule_t = Node;
    using subs_t = empty_list;

    static bool match(TokenInput& input) {
        const TokenInput::Mark mark = input.here();
        if (!input.take<seq<Rules...>>()) {
            return false;
        }
        input.reduce(TermKind, mark);
        return true;
    }
};

// Makes a term of one token.
template <Kind TermKind, TokenKind... Kinds>
struct Leaf {
    using rule_t = Leaf;
    using subs_t = empty_list;

    static bool match(TokenInput& input) {
        if (((input.kind() != Kinds) && ...)) {
            return false;
        }
        const TokenInput::Mark mark = input.here();
        const Name name = input.advance().name;
        input.reduce(TermKind, mark).name = name;
        return true;
    }
};

inline void parseAnyTerm(TokenInput& input) {
    parseTerm(input, 0);
}

struct AnyTerm : Call<parseAnyTerm> {};

struct DeclaredName : Call<parseDeclaredName> {};

struct Comma : Is<TokenKind::Comma> {};

struct Separator : Is<TokenKind::Semicolon, TokenKind::Newline> {};

struct DeclaredNames : list<DeclaredName, Comma> {};

// The shapes below only look ahead.

struct AnyWord : Is<TokenKind::Word, TokenKind::LeadingWord, TokenKind::FollowingWord, TokenKind::InnerWord> {};

struct OperandPlace : Is<TokenKind::Underscore, TokenKind::ListPlace> {};

struct NamedRelationShape : seq<Is<TokenKind::InRelation>, Is<TokenKind::OpenGroup, TokenKind::OpenSet>, AnyWord,
                                Is<TokenKind::CloseGroup, TokenKind::CloseSet>> {};

struct BareNameShape : plus<sor<AnyWord, OperandPlace, NamedRelationShape>> {};

struct NameShape : sor<BareNameShape, seq<Is<TokenKind::OpenParen>, BareNameShape, Is<TokenKind::CloseParen>>> {};

struct OperatorNameShape : seq<star<AnyWord>, OperandPlace> {};

struct DeclarationShape : seq<list<NameShape, Comma>, Is<TokenKind::Colon>> {};

struct DefinitionShape : seq<NameShape, Is<TokenKind::DefinedAs>> {};

} // namespace grammar

} // namespace zrule::lang
