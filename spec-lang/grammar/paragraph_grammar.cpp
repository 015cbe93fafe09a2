// Boxes and paragraphs, and going on after an error in one.

#include "spec-lang/diagnostics/codes.hpp"
#include "spec-lang/grammar/precedence.hpp"
#include "spec-lang/grammar/token_input.hpp"

#include <fmt/core.h>

#include <charconv>

namespace zrule::lang {
namespace {

using namespace grammar;
using T = TokenKind;
using Mark = TokenInput::Mark;

struct PlainName : Leaf<Kind::Name, T::Word> {};

struct FormalsShape : seq<Is<T::OpenBracket>, list<Is<T::Word>, Comma>, Is<T::CloseBracket>> {};

struct Formals : opt<at<FormalsShape>, any, list<PlainName, Comma>, any> {};

struct GivenShape : seq<Is<T::OpenBracket>, list<NameShape, Comma>, Is<T::CloseBracket>, sor<Separator, Is<T::End>>> {};

struct HeadShape : seq<NameShape, opt<FormalsShape>, Is<T::DefinedAs, T::SchemaDefinedAs>> {};

struct OperationHeadShape : seq<AnyWord, plus<AnyWord>, Is<T::DefinedAs>> {};

struct FreeTypeShape : seq<NameShape, Is<T::FreeTypeDefinedAs>> {};

struct ConjectureShape : sor<Is<T::Theorem, T::Turnstile>, seq<opt<FormalsShape>, Is<T::Conjecture>>> {};

struct TemplateKeyword : Is<T::Function, T::Generic, T::Relation> {};

struct ParagraphShape : sor<GivenShape, HeadShape, FreeTypeShape, ConjectureShape, TemplateKeyword, Is<T::Section>> {};

// Text writes a constructor's domain in the brackets of a sequence.
struct BranchDomain : sor<seq<Is<T::OpenData>, AnyTerm, Expect<T::CloseData>>,
                          seq<Is<T::OpenSequence>, AnyTerm, Expect<T::CloseSequence>>> {};

struct Branch : Node<Kind::Branch, DeclaredName, opt<BranchDomain>> {};

struct FreeType : Node<Kind::FreeType, DeclaredName, Expect<T::FreeTypeDefinedAs>, list<Branch, Is<T::Bar>>> {};

struct SectionName : Leaf<Kind::Name, T::Word, T::LeadingWord, T::FollowingWord, T::InnerWord> {};

bool looksLikeSchema(const ParseContext& context, const Term& term) {
    // Between two relations, \semi is a slip for \comp.
    if (term.kind == Kind::Compose && context.dialect == Dialect::Spivey) {
        return looksLikeSchema(context, *term.operand(0));
    }
    return term.kind == Kind::Construction || term.kind == Kind::Rename || term.kind == Kind::Decorate ||
           (isSchemaOperator(term.kind) && !isPlainlyPredicate(term)) ||
           (term.parentheses == 0 && isSchemaReference(context, term));
}

class BlockParser {
public:
    BlockParser(const ParseContext& context, const Block& block, const FilteredTokens& filtered)
        : context_(context), block_(block), input_(context, filtered) {}

    void parse() {
        if (block_.kind == BlockKind::Paragraphs) {
            parseParagraphs();
            return;
        }
        try {
            begin(ParagraphKind::SchemaBox);
            block_.kind == BlockKind::Theorem ? parseTheoremBox() : parseBox();
            paragraph_.span = block_.span;
            finish();
        } catch (const SyntaxError&) {
            while (input_.kind() != T::End) {
                input_.advance();
            }
            excuseWords(0);
        }
    }

private:
    void begin(ParagraphKind kind) {
        paragraph_ = {.kind = kind, .dialect = context_.dialect, .notation = context_.notation, .box = block_.span};
    }

    void finish() {
        if (input_.isSpivey()) {
            checkSpiveyForms(context_, paragraph_);
        }
        context_.document.paragraphs.push_back(paragraph_);
    }

    template <typename Rule>
    Terms collect() {
        const Mark mark = input_.here();
        input_.take<Rule>();
        return input_.collect(mark);
    }

    void markSchema(Name name) { context_.schemaWords[input_.names().base(name)] = 1; }

    void rejectInSpivey(Span span, std::string message) {
        if (input_.isSpivey()) {
            report(context_.diagnostics, codes::notSpivey, span, std::move(message));
        }
    }

    // ---- Recovery ----

    // Moves from the start of a faulty item to the break after it.
    void skipItem(std::size_t start) {
        const std::size_t fault = input_.index();
        input_.moveTo(start);
        for (int depth = 0; input_.kind() != T::End; input_.advance()) {
            const bool isBreak =
                input_.kind() == T::Newline &&
                (depth <= 0 || (block_.kind == BlockKind::Paragraphs && input_.sees<seq<any, ParagraphShape>>()));
            if (input_.index() >= fault && input_.index() > start && (isBreak || input_.kind() == T::Where)) {
                return;
            }
            depth += opensBracket(input_.kind()) ? 1 : closesBracket(input_.kind()) ? -1 : 0;
        }
    }

    // Any word of a faulty declaration may have been meant to be declared.
    void excuseWords(std::size_t start) {
        for (std::size_t at = start; at < input_.index(); ++at) {
            context_.document.mayBeDeclared[input_.names().base(input_.tokenAt(at).name)] = 1;
        }
    }

    // ---- Boxes ----

    void parseBoxItems(bool areDeclarations) {
        const Mark list = input_.here();
        bool more = !input_.sees<Is<T::Where, T::End>>();
        if (!more) {
            rejectInSpivey(input_.token().span, areDeclarations ? "in Spivey's Z a box needs a declaration"
                                                                : "in Spivey's Z a predicate must follow `\\where`");
        }
        for (; more; more = input_.take<Separator>()) {
            const Mark item = input_.here();
            const std::size_t start = input_.index();
            try {
                areDeclarations ? parseDeclaration(input_) : parseAnyTerm(input_);
                if (!input_.sees<sor<Separator, Is<T::End>>>() &&
                    !(areDeclarations && input_.sees<Is<T::Where, T::Bar>>())) {
                    input_.fail(areDeclarations ? "the end of the declaration" : "the end of the predicate");
                }
                // In a box, fuzz takes any lone word for a schema that may be defined later.
                if (areDeclarations && input_.isSpivey() && input_.tokenAt(start).kind == T::Word &&
                    (input_.top().kind == Kind::Name || input_.top().kind == Kind::Rename)) {
                    markSchema(input_.tokenAt(start).name);
                }
            } catch (const SyntaxError&) {
                skipItem(start);
                if (areDeclarations) {
                    excuseWords(start);
                }
                input_.discard(item);
                input_.reduce(Kind::Error, item);
            }
        }
        input_.reduce(Kind::List, list);
    }

    void parseSchemaHead() {
        const bool braced = context_.notation == Notation::Latex;
        if (braced) {
            input_.take<Expect<T::OpenGroup>>();
        }
        if (!input_.take<PlainName>()) {
            input_.fail("the schema's name");
        }
        paragraph_.name = input_.pop();
        markSchema(paragraph_.name->name);
        paragraph_.formals = collect<Formals>();
        if (braced) {
            input_.take<Expect<T::CloseGroup>>();
        }
    }

    void parseBox() {
        if (block_.kind == BlockKind::Schema) {
            parseSchemaHead();
        } else {
            paragraph_.kind = block_.kind == BlockKind::Axioms ? ParagraphKind::AxiomBox : ParagraphKind::GenericBox;
        }
        if (block_.kind != BlockKind::Axioms && paragraph_.formals.empty()) {
            paragraph_.formals = collect<Formals>();
        }
        if (input_.kind() == T::Newline) {
            rejectInSpivey(input_.advance().span, "Spivey's Z does not allow a line break here");
        }
        const Mark text = input_.here();
        parseBoxItems(true);
        if (input_.kind() == T::Bar) {
            rejectInSpivey(input_.token().span, "in a box, the predicates follow `\\where`");
        }
        if (input_.take<Is<T::Where, T::Bar>>()) {
            parseBoxItems(false);
        } else {
            input_.reduce(Kind::List, input_.here());
        }
        if (input_.kind() != T::End) {
            input_.fail("the end of the box");
        }
        paragraph_.body = &input_.reduce(Kind::SchemaText, text);
    }

    void parseTheoremBox() {
        std::string label(block_.label);
        std::erase(label, '\\');
        paragraph_.label = context_.document.arena.keep(label);
        parseConjecture();
        if (input_.kind() != T::End) {
            input_.fail("the end of the theorem");
        }
    }

    // ---- Paragraphs ----

    void parseParagraphs() {
        if (input_.kind() == T::End) {
            rejectInSpivey(block_.span, "Spivey's Z does not allow an empty box");
            return;
        }
        do {
            const Mark mark = input_.here();
            const std::size_t start = input_.index();
            try {
                parseParagraph();
                if (!input_.sees<sor<Separator, Is<T::End>>>()) {
                    input_.fail("the end of the paragraph");
                }
                paragraph_.span = input_.spanSince(mark);
                finish();
            } catch (const SyntaxError&) {
                skipItem(start);
                excuseWords(start);
                input_.discard(mark);
            }
        } while (input_.take<sor<Separator, Is<T::Where>>>());
    }

    void parseParagraph() {
        begin(ParagraphKind::Predicate);
        if (input_.sees<HeadShape>()) {
            parseDefinition();
        } else if (input_.sees<GivenShape>()) {
            paragraph_.kind = ParagraphKind::Given;
            paragraph_.items = collect<seq<any, DeclaredNames, Expect<T::CloseBracket>>>();
        } else if (input_.sees<FreeTypeShape>()) {
            paragraph_.kind = ParagraphKind::FreeTypes;
            paragraph_.items = collect<list<FreeType, Is<T::Ampersand>>>();
        } else if (input_.sees<ConjectureShape>()) {
            parseConjecture();
        } else if (input_.sees<TemplateKeyword>()) {
            parseTemplate();
        } else if (input_.take<Is<T::Section>>()) {
            parseSectionHeader();
        } else {
            parseClaim();
        }
    }

    // A predicate, or a schema with a predicate that it entails.
    void parseClaim() {
        const Mark mark = input_.here();
        input_.take<AnyTerm>();
        if (input_.take<Is<T::Turnstile>>()) {
            paragraph_.kind = ParagraphKind::Conjecture;
            paragraph_.items = input_.collect(mark);
            input_.take<AnyTerm>();
        }
        paragraph_.body = input_.pop();
    }

    void parseConjecture() {
        paragraph_.kind = ParagraphKind::Conjecture;
        if (input_.kind() == T::Theorem) {
            paragraph_.label = input_.names()[input_.advance().name].word;
            paragraph_.formals = collect<Formals>();
            input_.take<Expect<T::Colon>>();
            parseClaim();
            return;
        }
        paragraph_.formals = collect<Formals>();
        if (input_.kind() == T::Turnstile) {
            rejectInSpivey(input_.token().span, "in Spivey's Z a schema must come before `\\vdash`");
            input_.advance();
        } else {
            input_.take<Expect<T::Conjecture>>();
        }
        const Mark mark = input_.here();
        input_.take<AnyTerm>();
        if (!input_.isSpivey() && input_.take<plus<Separator, not_at<ParagraphShape>, AnyTerm>>()) {
            input_.reduce(Kind::Lines, mark);
        }
        paragraph_.body = input_.pop();
    }

    // The left side of `X \rel Y == ...`.
    void parseOperationHead() {
        parseTerm(input_, precedence::relation + 1);
        const Term* head = input_.pop();
        const auto isFormal = [](const Term* term) { return term->kind == Kind::Name; };
        if (!head->isOperation(OperatorCategory::Generic) || !std::ranges::all_of(head->operands(), isFormal)) {
            input_.failAt(head->span, "only a name, or a generic operator with its parameters, can be defined");
        }
        Term* name = makeTerm(context_.document.arena, Kind::Name, head->span);
        name->name = head->name;
        name->op = head->op;
        paragraph_.name = name;
        paragraph_.formals = head->operands();
        paragraph_.headIsOperation = true;
    }

    void parseDefinition() {
        if (input_.sees<OperationHeadShape>()) {
            parseOperationHead();
        } else {
            parseDeclaredName(input_);
            paragraph_.name = input_.pop();
            paragraph_.formals = collect<Formals>();
        }
        const Token& sign = input_.token();
        bool isSchema = input_.take<Is<T::SchemaDefinedAs>>();
        if (!isSchema) {
            input_.take<Expect<T::DefinedAs>>();
        } else if (markSchema(paragraph_.name->name); context_.dialect == Dialect::Standard) {
            report(context_.diagnostics, codes::notStandard, sign.span, "ISO Z has no `\\defs`")
                .suggest("write `==`, or name `fuzz\\_toolkit` as a parent");
        }
        input_.take<AnyTerm>();
        paragraph_.body = input_.pop();
        if (!isSchema && paragraph_.name->op == nullptr && looksLikeSchema(context_, *paragraph_.body)) {
            isSchema = !input_.isSpivey() || !isSchemaReference(context_, *paragraph_.body);
            if (isSchema && input_.isSpivey()) {
                report(context_.diagnostics, codes::notSpivey, sign.span, "in Spivey's Z, `==` cannot define a schema")
                    .suggest("write `\\defs`");
            }
        }
        if (isSchema) {
            markSchema(paragraph_.name->name);
        }
        paragraph_.kind = isSchema ? ParagraphKind::SchemaDefinition : ParagraphKind::Abbreviation;
    }

    void parseSectionHeader() {
        paragraph_.kind = ParagraphKind::SectionHeader;
        if (!input_.take<SectionName>()) {
            input_.fail("the section's name");
        }
        paragraph_.name = input_.pop();
        paragraph_.label = context_.document.arena.keep(input_.names()[paragraph_.name->name].plain());
        paragraph_.items = collect<opt<Is<T::Parents>, opt<list<SectionName, Comma>>>>();
    }

    bool parsePrecedence(Operator& op) {
        if (input_.kind() != T::Number) {
            return false;
        }
        const Token& number = input_.advance();
        const std::string_view digits = input_.names()[number.name].word;
        if (std::from_chars(digits.begin(), digits.end(), op.precedence).ec != std::errc() ||
            op.precedence > precedence::maxDeclared) {
            input_.failAt(number.span, fmt::format("a precedence is at most {}", precedence::maxDeclared));
        }
        op.rightAssociative = input_.kind() == T::RightAssociative;
        if (!input_.take<Is<T::LeftAssociative, T::RightAssociative>>()) {
            input_.fail(context_.notation == Notation::Latex ? "`\\leftassoc` or `\\rightassoc`" : "`left` or `right`");
        }
        return true;
    }

    std::vector<OperatorWord> parseTemplateWords() {
        std::vector<OperatorWord> words;
        do {
            if (!input_.sees<AnyWord>()) {
                input_.fail("a word of the operator");
            }
            const Token& word = input_.advance();
            if (!input_.names()[word.name].decoration.empty()) {
                input_.failAt(word.span, "the words of an operator template cannot be decorated");
            }
            const bool isList = input_.take<seq<Is<T::ListPlace>, at<AnyWord>>>();
            words.push_back({word.name, isList                             ? Gap::List
                                        : input_.take<Is<T::Underscore>>() ? Gap::Operand
                                                                           : Gap::None});
        } while (words.back().gap != Gap::None && input_.kind() != T::CloseParen);
        return words;
    }

    void parseTemplate() {
        const Mark mark = input_.here();
        const T keyword = input_.advance().kind;
        Operator op{.category = keyword == T::Function  ? OperatorCategory::Function
                                : keyword == T::Generic ? OperatorCategory::Generic
                                                        : OperatorCategory::Relation};
        const bool hasPrecedence = parsePrecedence(op);
        input_.take<Expect<T::OpenParen>>();
        op.hasLeftOperand = input_.take<Is<T::Underscore>>();
        op.words = context_.document.arena.copyAll(parseTemplateWords());
        input_.take<Expect<T::CloseParen>>();
        op.name = joinWords(input_.names(), op.words);
        op.span = input_.spanSince(mark);
        op.isBareInText =
            context_.notation != Notation::Latex && context_.sources.text(op.span).find('`') == std::string_view::npos;
        if (op.arity() == 0) {
            input_.failAt(op.span, "an operator needs a place for an operand");
        }
        if (hasPrecedence != (op.isInfix() && op.category != OperatorCategory::Relation)) {
            input_.failAt(op.span, hasPrecedence
                                       ? "only an infix function or generic has a precedence"
                                       : "an infix function or generic needs a precedence and an associativity");
        }
        const auto conflict =
            context_.dialect == Dialect::Standard ? context_.operators.findConflict(op) : std::nullopt;
        if (conflict) {
            report(context_.diagnostics, codes::operatorConflict, op.span, conflict->reason)
                .note(conflict->other->span, "the other template");
        }
        paragraph_.kind = ParagraphKind::OperatorTemplate;
        paragraph_.op = context_.document.arena.make(op);
        context_.operators.add(paragraph_.op);
    }

    const ParseContext& context_;
    const Block& block_;
    TokenInput input_;
    Paragraph paragraph_;
};

} // namespace

void parseBlock(const ParseContext& context, const Block& block) {
    FilteredTokens filtered;
    std::size_t from = 0;
    do {
        from = filterTokens(context, block, from, filtered);
        BlockParser(context, block, filtered).parse();
    } while (from < block.tokens.size());
}

const Term* parseWholeTerm(const ParseContext& context, const Block& block) {
    FilteredTokens filtered;
    filterTokens(context, block, 0, filtered);
    TokenInput input(context, filtered);
    try {
        parseLines(input);
        if (input.kind() != T::End) {
            input.fail("the end of the term");
        }
        return input.pop();
    } catch (const SyntaxError&) {
        return nullptr;
    }
}

} // namespace zrule::lang
