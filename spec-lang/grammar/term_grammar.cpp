// The forms of a term that begin with a keyword or a bracket, and declarations.

#include "spec-lang/diagnostics/codes.hpp"
#include "spec-lang/grammar/precedence.hpp"
#include "spec-lang/grammar/token_input.hpp"

#include <fmt/core.h>

namespace zrule::lang {
namespace {

using namespace grammar;
using T = TokenKind;

void parseSchemaText(TokenInput& input);
void parseParenthesised(TokenInput& input);
void parseBraces(TokenInput& input);
void parseSequence(TokenInput& input);

template <std::uint32_t Least>
void parseAbove(TokenInput& input) {
    parseTerm(input, Least + 1);
}

void parsePreconditionOperand(TokenInput& input) {
    parseTerm(input, precedence::schemaOperator(Kind::Precondition, input.context().dialect));
}

void parseDecoration(TokenInput& input);

// ---- The grammar ----

struct Declaration : Call<parseDeclaration> {};

struct SchemaText : Call<parseSchemaText> {};

struct Body : seq<Expect<T::Spot>, AnyTerm> {};

struct OptionalBody : opt<Is<T::Spot>, AnyTerm> {};

template <T Close>
struct Items : seq<opt<not_at<Is<Close>>, list<AnyTerm, Comma>>, Expect<Close>> {};

template <T Keyword, Kind Binder>
struct Quantified : Node<Binder, Is<Keyword>, SchemaText, Body> {};

template <T Operator>
struct BindingField : Node<Kind::Definition, DeclaredName, Expect<Operator>, AnyTerm> {};

struct Renaming : seq<DeclaredName, Expect<T::Slash>, DeclaredName> {};

struct RenamingShape : seq<Is<T::OpenBracket>, NameShape, Is<T::Slash>> {};

struct Renamings : seq<Is<T::OpenBracket>, list<Renaming, Comma>, Expect<T::CloseBracket>> {};

struct Conditional : Node<Kind::Conditional, Is<T::If>, AnyTerm, Expect<T::Then>, AnyTerm, Expect<T::Else>,
                          Call<parseAbove<precedence::conditional>>> {};

struct BindingDisplay
    : Node<Kind::BindingDisplay, Is<T::OpenBinding>,
           opt<not_at<Is<T::CloseBinding>>, list<BindingField<T::DefinedAs>, Comma>>, Expect<T::CloseBinding>> {};

struct SpiveyBindingDisplay : Node<Kind::BindingDisplay, Is<T::OpenSequence>, at<NameShape, Is<T::Bind>>,
                                   list<BindingField<T::Bind>, Comma>, Expect<T::CloseSequence>> {};

struct Primary : sor<Leaf<Kind::Name, T::Word>, seq<at<Is<T::OpenParen>>, Call<parseParenthesised>>,
                     seq<at<Is<T::OpenSet>>, Call<parseBraces>>, Leaf<Kind::Number, T::Number>,
                     seq<at<Is<T::OpenSequence>>, Call<parseSequence>>, Quantified<T::Forall, Kind::Forall>,
                     Quantified<T::Exists, Kind::Exists>, Quantified<T::ExistsOne, Kind::ExistsOne>,
                     Quantified<T::Lambda, Kind::Lambda>, Quantified<T::Let, Kind::Let>,
                     Node<Kind::Mu, Is<T::Mu>, SchemaText, OptionalBody>,
                     Node<Kind::Not, Is<T::Not>, Call<parseAbove<precedence::negation - 1>>>,
                     Node<Kind::Power, Is<T::Power>, Call<parseAbove<precedence::prefix - 1>>>,
                     Node<Kind::Precondition, Is<T::Precondition>, Call<parsePreconditionOperand>>,
                     Node<Kind::Theta, Is<T::Theta>, Call<parseDecoration>>,
                     Node<Kind::Construction, Is<T::OpenBracket>, SchemaText, Expect<T::CloseBracket>>,
                     Node<Kind::BagDisplay, Is<T::OpenBag>, Items<T::CloseBag>>, BindingDisplay, Conditional,
                     Node<Kind::Unchanged, Is<T::Unchanged>, DeclaredNames>, Leaf<Kind::True, T::True>,
                     Leaf<Kind::False, T::False>> {};

// ---- Where the grammar must choose after it has read a term ----

// The operand of \theta: a schema with its actuals, decoration and renaming, but no selection.
void parseDecoration(TokenInput& input) {
    const TokenInput::Nesting nesting(input);
    const TokenInput::Mark mark = input.here();
    if (!parsePrimary(input)) {
        input.fail("a schema");
    }
    while (input.sees<Is<T::OpenBracket, T::Strokes>>()) {
        if (input.kind() == T::Strokes) {
            const Name strokes = input.advance().name;
            input.reduce(Kind::Decorate, mark).name = strokes;
        } else {
            parseBracketsAfter(input, mark);
        }
    }
}

bool takeSeparatorInText(TokenInput& input) {
    if (input.kind() == T::Newline && input.isSpivey()) {
        report(input.context().diagnostics, codes::notSpivey, input.token().span,
               "outside a box's own lines, Spivey's Z does not take a line break as a separator")
            .suggest("write `;` between declarations, and `\\land` between predicates");
    }
    return input.take<Separator>();
}

// The rest of a schema text whose first declaration, if it has any, is on the stack.
void finishSchemaText(TokenInput& input, TokenInput::Mark mark) {
    while (takeSeparatorInText(input)) {
        parseDeclaration(input);
    }
    input.reduce(Kind::List, mark);
    const TokenInput::Mark predicates = input.here();
    if (input.take<Is<T::Bar, T::Where>>()) {
        do {
            input.take<AnyTerm>();
        } while (takeSeparatorInText(input));
    }
    input.reduce(Kind::List, predicates);
    input.reduce(Kind::SchemaText, mark);
}

bool seesNoDeclarations(TokenInput& input) {
    return input.sees<Is<T::Bar, T::Spot, T::CloseBracket>>();
}

void parseSchemaText(TokenInput& input) {
    const TokenInput::Mark mark = input.here();
    if (!seesNoDeclarations(input)) {
        parseDeclaration(input);
    }
    finishSchemaText(input, mark);
}

// Reads a schema text or terms between commas, which can begin alike. Says whether it was a schema text.
bool parseTextOrItems(TokenInput& input) {
    if (seesNoDeclarations(input) || input.sees<sor<DeclarationShape, DefinitionShape>>()) {
        parseSchemaText(input);
        return true;
    }
    const TokenInput::Mark mark = input.here();
    input.take<AnyTerm>();
    if (input.sees<sor<Is<T::Bar, T::Spot>, Separator>>()) {
        finishSchemaText(input, mark);
        return true;
    }
    input.take<star<Comma, AnyTerm>>();
    return false;
}

void parseBraces(TokenInput& input) {
    const TokenInput::Mark mark = input.here();
    input.advance();
    const TokenInput::Mark inside = input.here();
    bool isText = input.kind() != T::CloseSet && parseTextOrItems(input);
    // To Spivey, `\{ S \}` is the set of S's bindings.
    const bool likeSpivey = input.context().notation == Notation::Latex && input.context().dialect != Dialect::Standard;
    if (!isText && likeSpivey && input.here().stackHeight == inside.stackHeight + 1 && input.top().parentheses == 0 &&
        isSchemaReference(input.context(), input.top())) {
        finishSchemaText(input, inside);
        isText = true;
    }
    if (isText) {
        input.take<OptionalBody>();
    }
    input.take<Expect<T::CloseSet>>();
    input.reduce(isText ? Kind::Comprehension : Kind::SetDisplay, mark);
}

void parseSequence(TokenInput& input) {
    input.take<sor<SpiveyBindingDisplay, Node<Kind::SeqDisplay, Is<T::OpenSequence>, Items<T::CloseSequence>>>>();
}

void parseParenthesised(TokenInput& input) {
    if (input.sees<seq<Is<T::OpenParen>, sor<OperatorNameShape, seq<Is<T::FollowingWord>, Is<T::CloseParen>>>>>()) {
        parseDeclaredName(input);
        return;
    }
    const TokenInput::Mark mark = input.here();
    input.advance();
    parseLines(input);
    if (input.take<seq<plus<Comma, AnyTerm>, Expect<T::CloseParen>>>()) {
        input.reduce(Kind::Tuple, mark);
        return;
    }
    input.take<Expect<T::CloseParen>>();
    Term& inner = input.top();
    inner.span = input.spanSince(mark);
    inner.parentheses = static_cast<std::uint8_t>(std::min(inner.parentheses + 1, 255));
}

// A name such as `\_ + \_`, which must have the shape of an operator in scope.
void parseOperatorName(TokenInput& input) {
    const TokenInput::Mark mark = input.here();
    NameTable& names = input.names();
    const bool hasLeftOperand = input.take<Is<T::Underscore>>();
    if (input.take<seq<Is<T::InRelation>, any>>()) {
        const Name relation = input.advance().name;
        input.take<seq<any, Expect<T::Underscore>>>();
        input.reduce(Kind::Name, mark).name = relation;
        return;
    }
    std::vector<OperatorWord> words;
    while (input.sees<AnyWord>() && (words.empty() || words.back().gap != Gap::None)) {
        const Name word = input.advance().name;
        words.push_back({word, input.take<Is<T::Underscore>>()  ? Gap::Operand
                               : input.take<Is<T::ListPlace>>() ? Gap::List
                                                                : Gap::None});
    }
    if (words.empty()) {
        input.fail("an operator");
    }
    const std::string_view strokes = names[words.back().word].decoration;
    if (!hasLeftOperand && words.size() == 1 && names[words[0].word].word == "-") {
        words[0] = {names.word(negationWord), Gap::Operand};
    }
    const Operator* op = input.context().operators.find(joinWords(names, words));
    const Span span = input.spanSince(mark);
    if (op == nullptr) {
        input.failAt(span, "no operator has this name",
                     input.isSpivey() ? "a directive such as `%%inop` or `%%inrel` must come first"
                                      : "an operator template must come first");
    }
    if (op->hasLeftOperand != hasLeftOperand ||
        !std::ranges::equal(op->words, words, {}, &OperatorWord::gap, &OperatorWord::gap)) {
        input.failAt(span, "an operator's name has an underscore in the place of each operand",
                     input.context().notation == Notation::Latex
                         ? ""
                         : "to use the word as an ordinary name, put it in backquotes");
    }
    Term& term = input.reduce(Kind::Name, mark);
    term.name = names.decorate(op->name, strokes);
    term.op = op;
}

} // namespace

void parseDeclaredName(TokenInput& input) {
    if (input.sees<seq<Is<T::Word>, not_at<OperandPlace>>>()) {
        input.take<Leaf<Kind::Name, T::Word>>();
    } else if (const TokenInput::Mark mark = input.here(); input.take<Is<T::OpenParen>>()) {
        parseOperatorName(input);
        input.take<Expect<T::CloseParen>>();
        input.top().span = input.spanSince(mark);
        input.top().parentheses = 1;
    } else if (input.sees<BareNameShape>()) {
        parseOperatorName(input);
    } else {
        input.fail("a name");
    }
}

void parseDeclaration(TokenInput& input) {
    input.take<sor<Node<Kind::Declaration, at<DeclarationShape>, DeclaredNames, Expect<T::Colon>, AnyTerm>,
                   seq<at<DefinitionShape>, BindingField<T::DefinedAs>>, AnyTerm>>();
}

void parseLines(TokenInput& input) {
    const TokenInput::Mark mark = input.here();
    input.take<AnyTerm>();
    if (input.take<plus<Separator, AnyTerm>>()) {
        input.reduce(Kind::Lines, mark);
    }
}

bool parsePrimary(TokenInput& input) {
    return input.take<Primary>();
}

void parseBracketsAfter(TokenInput& input, TokenInput::Mark operand) {
    if (input.take<seq<at<RenamingShape>, Renamings>>()) {
        input.reduce(Kind::Rename, operand);
        return;
    }
    const Term& name = input.top();
    const bool takesActuals = name.kind == Kind::Name && name.operandCount == 0;
    const TokenInput::Mark brackets = input.here();
    input.advance();
    const TokenInput::Mark inside = input.here();
    if (!takesActuals) {
        parseSchemaText(input);
    }
    const bool isText = !takesActuals || parseTextOrItems(input);
    input.take<Expect<T::CloseBracket>>();
    if (isText) {
        input.reduce(Kind::Construction, brackets);
        input.reduce(Kind::Apply, operand);
        return;
    }
    Term& instance = input.reduce(Kind::Name, inside);
    instance.name = name.name;
    instance.op = name.op;
    instance.span = input.spanSince(operand);
    input.discard(operand);
    input.push(&instance);
}

bool isSchemaReference(const ParseContext& context, const Term& term) {
    if (term.kind == Kind::Rename || term.kind == Kind::Decorate) {
        return isSchemaReference(context, *term.operand(0));
    }
    if (term.kind != Kind::Name) {
        return false;
    }
    const NameTable& names = context.document.names;
    return context.schemaWords.at(names.base(term.name)) != 0 || names[term.name].isDeltaOrXi();
}

} // namespace zrule::lang
