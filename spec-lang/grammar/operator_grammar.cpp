// Operators, by precedence climbing: their table changes as a document is read, so no fixed rule can hold them.

#include "spec-lang/grammar/precedence.hpp"
#include "spec-lang/grammar/token_input.hpp"

#include <boost/container/small_vector.hpp>
#include <fmt/core.h>

namespace zrule::lang {
namespace {

using namespace grammar;
using T = TokenKind;
using Mark = TokenInput::Mark;

struct RelationName : seq<Is<T::OpenGroup, T::OpenSet>, DeclaredName, Is<T::CloseGroup, T::CloseSet>> {};

struct HiddenNames : seq<Expect<T::OpenParen>, DeclaredNames, Expect<T::CloseParen>> {};

void parseListOperand(TokenInput& input) {
    input.take<Node<Kind::SeqDisplay, opt<not_at<Is<T::InnerWord>>, list<AnyTerm, Comma>>>>();
    input.top().kind = Kind::List;
}

// From an operator's first word to its last operand. A left operand is on the stack already.
void parseOperation(TokenInput& input, Mark mark, Name firstWord) {
    const OperatorTable& operators = input.context().operators;
    WordRole role = operators.roleOf(firstWord);
    boost::container::small_vector<OperatorWord, 2> words{{firstWord, role.gap()}};
    while (!role.isLast()) {
        if (role.gap() == Gap::List) {
            parseListOperand(input);
        } else {
            input.take<AnyTerm>();
        }
        if (input.kind() != T::InnerWord) {
            const Name next = role.op->words[role.position + 1].word;
            input.fail(fmt::format("`{}`", input.names()[next].spelling(input.context().notation)));
        }
        const Name word = input.advance().name;
        role = operators.roleOf(word);
        words.push_back({word, role.gap()});
    }
    const Operator* op = operators.find(joinWords(input.names(), {words.data(), words.size()}));
    if (op == nullptr) {
        input.failAt(input.spanSince(mark), "these words belong to different operators");
    }
    if (op->hasRightOperand()) {
        const std::uint32_t own = precedence::of(*op, input.context().dialect);
        const bool takesItsOwnKind =
            op->category != OperatorCategory::Relation && (op->rightAssociative || !op->isInfix());
        parseTerm(input, takesItsOwnKind ? own : own + 1);
    }
    Term& term = input.reduce(Kind::Operation, mark);
    term.op = op;
    term.name = input.names().decorate(op->name, input.names()[words.back().word].decoration);
}

bool beginsArgument(TokenInput& input) {
    switch (input.kind()) {
    case T::Word:
    case T::Number:
    case T::OpenParen:
    case T::OpenSet:
    case T::OpenSequence:
    case T::OpenBag:
    case T::OpenBinding:
    case T::Theta:
        return true;
    case T::LeadingWord: {
        const Operator& op = *input.context().operators.roleOf(input.token().name).op;
        return !op.hasRightOperand() && op.category != OperatorCategory::Relation;
    }
    default:
        return false;
    }
}

void parseOperand(TokenInput& input) {
    if (parsePrimary(input)) {
        return;
    }
    const Mark mark = input.here();
    NameTable& names = input.names();
    const Identifier word = names[input.token().name];
    if (input.kind() == T::FollowingWord && word.word == "-") {
        const Name negation = names.intern({negationWord, word.decoration});
        if (input.context().operators.find(negation) != nullptr) {
            input.advance();
            parseOperation(input, mark, negation);
            return;
        }
    }
    if (input.kind() != T::LeadingWord) {
        input.fail("an expression or a predicate");
    }
    // To Spivey, \# is an ordinary function, which may stand alone.
    const bool mayStandAlone = word.word == "\\#" && input.context().dialect == Dialect::Mixed;
    if (mayStandAlone && input.sees<seq<any, Is<T::CloseParen, T::FollowingWord, T::Comma, T::End>>>()) {
        input.take<Leaf<Kind::Name, T::LeadingWord>>();
    } else {
        parseOperation(input, mark, input.advance().name);
    }
}

bool seesRelation(TokenInput& input) {
    if (input.kind() == T::FollowingWord) {
        return input.context().operators.roleOf(input.token().name).op->category == OperatorCategory::Relation;
    }
    return input.sees<Is<T::Equal, T::In, T::InRelation>>();
}

void parseRelation(TokenInput& input, Mark mark) {
    const Token& symbol = input.advance();
    if (symbol.kind == T::FollowingWord) {
        parseOperation(input, mark, symbol.name);
        return;
    }
    if (symbol.kind == T::InRelation && !input.take<RelationName>()) {
        input.fail("a name in braces");
    }
    parseTerm(input, precedence::relation + 1);
    input.reduce(symbol.kind == T::Equal ? Kind::Equal
                 : symbol.kind == T::In  ? Kind::Member
                                         : Kind::NamedRelation,
                 mark);
}

void parseRelations(TokenInput& input, Mark mark) {
    parseRelation(input, mark);
    const auto endsInOperand = [&] { return input.top().op == nullptr || input.top().op->hasRightOperand(); };
    if (!seesRelation(input) || !endsInOperand()) {
        return;
    }
    do {
        const Term* shared = input.top().lastOperand();
        const Mark link{input.here().stackHeight, shared->span.begin};
        // The link only reads the term that it shares.
        input.push(const_cast<Term*>(shared));
        parseRelation(input, link);
    } while (seesRelation(input) && endsInOperand());
    input.reduce(Kind::Chain, mark);
}

void parseSelection(TokenInput& input, Mark mark) {
    input.advance();
    if (input.take<Leaf<Kind::Number, T::Number>>()) {
        input.reduce(Kind::SelectIndex, mark);
    } else if (input.kind() == T::Theta) {
        parsePrimary(input);
        input.reduce(Kind::SelectTheta, mark);
    } else {
        if (!input.take<Leaf<Kind::Name, T::Word>>()) {
            parseDeclaredName(input);
        }
        input.reduce(Kind::Select, mark);
    }
}

// Takes one more operator, with its other operands, if it binds at least as tightly as `least`.
class Extender {
public:
    Extender(TokenInput& input, Mark mark, std::uint32_t least) : input_(input), mark_(mark), least_(least) {}

    bool extend() {
        switch (input_.kind()) {
        case T::And:
            return binary(Kind::And, precedence::conjunction);
        case T::Or:
            return binary(Kind::Or, precedence::disjunction);
        case T::Implies:
            return binary(Kind::Implies, precedence::implies);
        case T::Iff:
            return binary(Kind::Iff, precedence::iff);
        case T::Compose:
            return binary(Kind::Compose, precedence::schemaOperator(Kind::Compose, dialect()));
        case T::Pipe:
            return binary(Kind::Pipe, precedence::schemaOperator(Kind::Pipe, dialect()));
        case T::Project:
            return binary(Kind::Project, precedence::schemaOperator(Kind::Project, dialect()));
        case T::Hide:
            return hiding();
        case T::Equal:
        case T::In:
        case T::InRelation:
            return relations();
        case T::FollowingWord:
            return seesRelation(input_) ? relations() : operation();
        case T::Cross:
            return product();
        case T::OpenSuperscript:
            return iteration();
        case T::Dot:
            parseSelection(input_, mark_);
            return true;
        case T::Strokes:
            return decoration();
        case T::OpenBracket:
            parseBracketsAfter(input_, mark_);
            return true;
        default:
            return application();
        }
    }

private:
    [[nodiscard]] Dialect dialect() const { return input_.context().dialect; }

    bool binary(Kind kind, std::uint32_t own) {
        if (own < least_) {
            return false;
        }
        input_.advance();
        parseTerm(input_, kind == Kind::Implies ? own : own + 1);
        input_.reduce(kind, mark_);
        return true;
    }

    bool hiding() {
        if (precedence::schemaOperator(Kind::Hide, dialect()) < least_) {
            return false;
        }
        input_.take<seq<any, HiddenNames>>();
        input_.reduce(Kind::Hide, mark_);
        return true;
    }

    bool relations() {
        if (precedence::relation < least_) {
            return false;
        }
        parseRelations(input_, mark_);
        return true;
    }

    bool operation() {
        if (precedence::of(*input_.context().operators.roleOf(input_.token().name).op, dialect()) < least_) {
            return false;
        }
        parseOperation(input_, mark_, input_.advance().name);
        return true;
    }

    bool product() {
        if (precedence::product < least_) {
            return false;
        }
        while (input_.take<Is<T::Cross>>()) {
            parseTerm(input_, precedence::product + 1);
        }
        input_.reduce(Kind::Product, mark_);
        return true;
    }

    bool iteration() {
        if (precedence::postfix(dialect()) < least_) {
            return false;
        }
        input_.take<seq<any, AnyTerm, Expect<T::CloseSuperscript>>>();
        input_.reduce(Kind::Iterate, mark_);
        return true;
    }

    bool decoration() {
        const Name strokes = input_.advance().name;
        input_.reduce(Kind::Decorate, mark_).name = strokes;
        return true;
    }

    bool application() {
        if (precedence::application < least_ || !beginsArgument(input_)) {
            return false;
        }
        parseTerm(input_, precedence::application + 1);
        input_.reduce(Kind::Apply, mark_);
        return true;
    }

    TokenInput& input_;
    Mark mark_;
    std::uint32_t least_;
};

} // namespace

void parseTerm(TokenInput& input, std::uint32_t leastPrecedence) {
    const TokenInput::Nesting nesting(input);
    Extender extender(input, input.here(), leastPrecedence);
    parseOperand(input);
    while (extender.extend()) {
    }
}

} // namespace zrule::lang
