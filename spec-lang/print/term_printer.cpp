#include "spec-lang/print/term_printer.hpp"

#include "spec-lang/markup/symbols.hpp"
#include "spec-lang/source/text.hpp"
#include "spec-lang/toolkit/toolkit.hpp"

#include <array>

namespace zrule::lang {
namespace {

using T = TokenKind;

TokenKind keywordOf(Kind kind) {
    static constexpr auto table = std::to_array<std::pair<Kind, TokenKind>>({
        {Kind::True, T::True},
        {Kind::False, T::False},
        {Kind::Not, T::Not},
        {Kind::And, T::And},
        {Kind::Lines, T::And},
        {Kind::Or, T::Or},
        {Kind::Implies, T::Implies},
        {Kind::Iff, T::Iff},
        {Kind::Forall, T::Forall},
        {Kind::Exists, T::Exists},
        {Kind::ExistsOne, T::ExistsOne},
        {Kind::Lambda, T::Lambda},
        {Kind::Mu, T::Mu},
        {Kind::Let, T::Let},
        {Kind::Equal, T::Equal},
        {Kind::Member, T::In},
        {Kind::Power, T::Power},
        {Kind::Product, T::Cross},
        {Kind::Theta, T::Theta},
        {Kind::Hide, T::Hide},
        {Kind::Project, T::Project},
        {Kind::Compose, T::Compose},
        {Kind::Pipe, T::Pipe},
        {Kind::Precondition, T::Precondition},
    });
    return std::ranges::find(table, kind, &std::pair<Kind, TokenKind>::first)->second;
}

} // namespace

void TermPrinter::symbol(TokenKind kind) {
    layout_.text(spellToken(kind, target_.notation));
}

void TermPrinter::infix(TokenKind kind, const Term& next) {
    layout_.text(kind == T::Comma || kind == T::Semicolon ? "" : " ");
    symbol(kind);
    layout_.mayBreak(next.span.begin);
}

std::string TermPrinter::spell(Name name, std::string_view strokes) const {
    const Identifier identifier{names_[name].word, strokes.empty() ? names_[name].decoration : strokes};
    if (identifier.word == negationWord && target_.dialect == Dialect::Standard) {
        return "\\negate" + std::string(identifier.decoration);
    }
    return identifier.spelling(target_.notation);
}

std::string TermPrinter::spellWord(const Operator& op, const OperatorWord& word, Name name) const {
    const std::string_view strokes = &word == &op.words.back() ? names_[name].decoration : "";
    const std::string_view plain = names_[word.word].word;
    std::string text = spell(word.word, strokes);
    if (op.isBareInText && text.starts_with('`') && !isAsciiLetter(plain.front())) {
        std::erase(text, '`');
    }
    return text;
}

// An operator of one dialect, such as `min`, may be an ordinary function in another.
bool TermPrinter::isPlainWord(const Term& term) const {
    const std::string_view word = names_[term.name].word;
    const bool mayDiffer = word == "succ" || word == "min" || word == "max" || word == "\\#";
    return term.op == nullptr ||
           (mayDiffer && !term.op->hasLeftOperand && !operatorIn(target_.dialect, *term.op, names_));
}

void TermPrinter::operatorForm(const Operator& op, Name name, const Term* operation) {
    const std::string_view blank = isLatex() ? "~" : " ";
    std::size_t next = 0;
    const auto place = [&](Gap gap) {
        if (operation != nullptr) {
            declaredName(*operation->operand(next++));
        } else {
            symbol(gap == Gap::List ? T::ListPlace : T::Underscore);
        }
    };
    if (op.hasLeftOperand) {
        place(Gap::Operand);
    }
    for (const OperatorWord& word : op.words) {
        const std::string text = spellWord(op, word, name);
        // In LaTeX a plain word would run into `\_`.
        const std::string_view gap = isAsciiLetter(text.front()) ? blank : " ";
        layout_.text(op.hasLeftOperand || &word != op.words.data() ? gap : "");
        layout_.text(text);
        if (word.gap != Gap::None && (text != "-" || op.hasLeftOperand || target_.dialect != Dialect::Spivey)) {
            layout_.text(gap);
            place(word.gap);
        }
    }
}

void TermPrinter::declaredName(const Term& name) {
    if (isPlainWord(name)) {
        layout_.text(spell(name.name));
    } else {
        operatorForm(*name.op, name.name, nullptr);
    }
}

void TermPrinter::usedName(const Term& name) {
    layout_.text(isPlainWord(name) ? "" : "(");
    declaredName(name);
    layout_.text(isPlainWord(name) ? "" : ")");
}

void TermPrinter::declaredNames(Terms names) {
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (index > 0) {
            infix(T::Comma, *names[index]);
        }
        declaredName(*names[index]);
    }
}

void TermPrinter::declaration(const Term& term) {
    layout_.open();
    if (!term.isInclusion()) {
        declaredNames(term.declaredNames());
        infix(term.kind == Kind::Declaration ? T::Colon : T::DefinedAs, *term.lastOperand());
        print(*term.lastOperand(), {.isExpression = true, .isLast = false});
    } else {
        print(term, {.isLast = false});
    }
    layout_.close();
}

void TermPrinter::print(const Term& term, Position position) {
    // An operator's name has its own pair.
    const bool hasOwnPair = term.kind == Kind::Name && term.op != nullptr;
    const bool isEnclosed =
        (term.parentheses > 0 && !hasOwnPair) || needsParentheses(term, position, names_, target_.dialect);
    if (isEnclosed) {
        position = {.isExpression = position.isExpression};
    }
    layout_.text(isEnclosed ? "(" : "");
    if (term.operandCount > 0) {
        layout_.open();
    }
    printBare(term, position);
    if (term.operandCount > 0) {
        layout_.close();
    }
    layout_.text(isEnclosed ? ")" : "");
}

void TermPrinter::operand(const Term& parent, std::size_t index, bool isExpression, bool isLast) {
    print(*parent.operand(index), {&parent, index, isExpression, isLast});
}

void TermPrinter::items(Terms terms) {
    for (std::size_t index = 0; index < terms.size(); ++index) {
        if (index > 0) {
            infix(T::Comma, *terms[index]);
        }
        print(*terms[index], {.isExpression = true, .isLast = index + 1 == terms.size()});
    }
}

void TermPrinter::bracketed(TokenKind open, TokenKind close, const Term& term) {
    // A command needs a blank before a letter, and in text `{:` and `<<` would run into some symbols.
    const bool isRoomy = term.operandCount > 0 && (open == T::OpenBag || (isLatex() && open == T::OpenSequence));
    symbol(open);
    layout_.text(isRoomy ? " " : "");
    items(term.operands());
    layout_.text(isRoomy || (open == T::OpenBag && !isLatex()) ? " " : "");
    symbol(close);
}

void TermPrinter::schemaText(const Term& text, bool spellsOutBar) {
    for (const Term* each : text.declarations()) {
        if (each != text.declarations().front()) {
            infix(T::Semicolon, *each);
        }
        declaration(*each);
    }
    for (const Term* each : text.predicates()) {
        infix(each == text.predicates().front() ? T::Bar : T::Semicolon, *each);
        print(*each, {.isLast = false});
    }
    if (spellsOutBar && text.predicates().empty()) {
        layout_.text(" | true");
    }
}

void TermPrinter::definitions(const Term& text) {
    for (const Term* definition : text.declarations()) {
        if (definition != text.declarations().front()) {
            infix(T::Semicolon, *definition);
        }
        usedName(*definition->operand(0));
        infix(T::DefinedAs, *definition->lastOperand());
        print(*definition->lastOperand(), {.isExpression = true, .isLast = false});
    }
}

void TermPrinter::binder(const Term& term, const Position& position) {
    const Term& text = *term.operand(0);
    if (term.kind == Kind::Comprehension) {
        symbol(T::OpenSet);
    } else {
        symbol(keywordOf(term.kind));
    }
    layout_.text(" ");
    // Only Spivey reads `\{ S \}` as a comprehension.
    const bool isLoneInclusion = term.kind == Kind::Comprehension && term.operandCount == 1 &&
                                 text.declarations().size() == 1 && text.declarations()[0]->isInclusion();
    layout_.open();
    term.kind == Kind::Let ? definitions(text)
                           : schemaText(text, isLoneInclusion && target_.dialect != Dialect::Spivey);
    layout_.close();
    if (term.operandCount == 2) {
        infix(T::Spot, *term.operand(1));
        const bool givesValue = term.kind == Kind::Lambda || term.kind == Kind::Mu || term.kind == Kind::Comprehension;
        print(*term.operand(1), {.isExpression = givesValue || (term.kind == Kind::Let && position.isExpression)});
    }
    if (term.kind == Kind::Comprehension) {
        layout_.text(" ");
        symbol(T::CloseSet);
    }
}

// A run of one left-associative symbol is one group, so that its lines break alike.
void TermPrinter::infixChain(const Term& term, TokenKind kind, const Position& position) {
    const bool isExpression = term.kind == Kind::Product;
    const Term conjunction{.kind = Kind::And};
    for (std::size_t index = 0; index < term.operandCount; ++index) {
        const Term& each = *term.operand(index);
        const bool isLast = position.isLast && index + 1 == term.operandCount;
        const Position place{term.kind == Kind::Lines ? &conjunction : &term, index, isExpression, isLast};
        if (index > 0) {
            infix(kind, each);
        }
        if (each.kind == term.kind && each.parentheses == 0 &&
            !needsParentheses(each, place, names_, target_.dialect)) {
            infixChain(each, kind, place);
        } else {
            print(each, place);
        }
    }
}

void TermPrinter::relation(const Term& term, bool skipsLeft, bool isLast) {
    if (term.kind == Kind::Operation) {
        operation(term, skipsLeft, isLast);
        return;
    }
    if (!skipsLeft) {
        operand(term, 0, true, false);
    }
    if (term.kind == Kind::NamedRelation) {
        layout_.text(" ");
        symbol(T::InRelation);
        layout_.text("{" + spell(term.operand(1)->name) + "} ");
    } else {
        infix(keywordOf(term.kind), *term.lastOperand());
    }
    operand(term, term.operandCount - 1, true, isLast);
}

void TermPrinter::operation(const Term& term, bool skipsLeft, bool isLast) {
    const Operator& op = *term.op;
    std::size_t next = op.hasLeftOperand ? 1 : 0;
    if (op.hasLeftOperand && !skipsLeft) {
        operand(term, 0, true, false);
    }
    for (const OperatorWord& word : op.words) {
        const bool isFinal = &word == &op.words.back();
        const std::string text = spellWord(op, word, term.name);
        const std::string_view blank = isLatex() && isAsciiLetter(text.front()) ? "~" : " ";
        const bool touchesLeft = !isLatex() && !op.hasRightOperand() && &word == op.words.data() &&
                                 !isAsciiLetter(text.front()) && text.front() != '$';
        layout_.text(next > 0 && !touchesLeft ? blank : "");
        layout_.text(text);
        if (word.gap == Gap::None) {
            continue;
        }
        const Term& following = *term.operand(next);
        const bool isEnclosed = following.kind == Kind::Tuple || following.parentheses > 0 ||
                                needsParentheses(following, {&term, next, true, isLast}, names_, target_.dialect);
        const bool touchesRight = text == "-" || text == "#"
                                      ? !op.hasLeftOperand && (following.kind != Kind::Operation || isEnclosed)
                                      : isPlainWord(term) && isEnclosed && text != "\\#";
        if (op.isInfix() && isFinal && blank == " ") {
            layout_.mayBreak(following.span.begin);
        } else {
            layout_.text(touchesRight ? "" : blank);
        }
        word.gap == Gap::List ? items(following.operands()) : operand(term, next, true, isLast || !isFinal);
        ++next;
    }
}

void TermPrinter::application(const Term& term) {
    const Term& function = *term.operand(0);
    const Term& argument = *term.operand(1);
    const bool isCommand =
        function.kind == Kind::Name && function.operandCount == 0 && findSymbol(names_[function.name].word) != nullptr;
    const bool isBracketed = argument.kind == Kind::Tuple || argument.parentheses > 0 ||
                             needsParentheses(argument, {&term, 1, true, false}, names_, target_.dialect);
    if (isCommand && function.op == nullptr && function.parentheses == 0) {
        const std::string text = spell(function.name);
        layout_.text(text == "#" ? text : text + " ");
    } else {
        operand(term, 0, true, false);
        layout_.text(isBracketed ? "" : isLatex() ? "~" : " ");
    }
    operand(term, 1, true, false);
}

void TermPrinter::iteration(const Term& term) {
    if (isLatex()) {
        operand(term, 0, true, false);
        layout_.text("^{");
        expression(*term.operand(1));
        layout_.text("}");
        return;
    }
    const Term applied{.kind = Kind::Apply};
    layout_.text("(iter ");
    print(*term.operand(1), {&applied, 1, true, false});
    layout_.text(" ");
    print(*term.operand(0), {&applied, 1, true, false});
    layout_.text(")");
}

void TermPrinter::conditional(const Term& term, bool isLast) {
    symbol(T::If);
    layout_.text(" ");
    print(*term.operand(0), {.isLast = false});
    infix(T::Then, *term.operand(1));
    operand(term, 1, true, false);
    infix(T::Else, *term.operand(2));
    operand(term, 2, true, isLast);
}

void TermPrinter::bindingDisplay(const Term& term) {
    const bool spivey = target_.dialect == Dialect::Spivey && term.operandCount > 0;
    symbol(spivey ? T::OpenSequence : T::OpenBinding);
    for (const Term* field : term.operands()) {
        field == term.operand(0) ? layout_.text(" ") : infix(T::Comma, *field);
        declaredName(*field->operand(0));
        layout_.text(spivey ? " \\bind " : " == ");
        print(*field->operand(1), {.isExpression = true, .isLast = false});
    }
    layout_.text(" ");
    symbol(spivey ? T::CloseSequence : T::CloseBinding);
}

void TermPrinter::unchanged(const Term& term, const Position& position) {
    if (!isLatex()) {
        symbol(T::Unchanged);
        layout_.text(" ");
        declaredNames(term.operands());
        return;
    }
    const bool isEnclosed = term.operandCount > 1 && position.parent != nullptr && position.parent->kind == Kind::Not;
    layout_.text(isEnclosed ? "(" : "");
    for (const Term* name : term.operands()) {
        if (name != term.operand(0)) {
            infix(T::And, *name);
        }
        layout_.text(spell(name->name) + "' = " + spell(name->name));
    }
    layout_.text(isEnclosed ? ")" : "");
}

void TermPrinter::schemaForm(const Term& term, const Position& position) {
    switch (term.kind) {
    case Kind::Construction:
        layout_.text("[");
        // Without the bar, `[S]` would declare a given set or be taken for generic actuals.
        schemaText(*term.operand(0), position.parent != nullptr && position.parent->kind == Kind::Apply);
        layout_.text("]");
        break;
    case Kind::Decorate:
        operand(term, 0, false, false);
        layout_.text((isLatex() ? "~" : " ") + spell(term.name));
        break;
    case Kind::Rename:
        operand(term, 0, false, false);
        for (std::size_t index = 1; index < term.operandCount; index += 2) {
            index == 1 ? layout_.text("[") : infix(T::Comma, *term.operand(index));
            declaredName(*term.operand(index));
            layout_.text("/");
            declaredName(*term.operand(index + 1));
        }
        layout_.text("]");
        break;
    default:
        operand(term, 0, false, false);
        infix(T::Hide, *term.operand(1));
        layout_.text("(");
        declaredNames(term.operands().subspan(1));
        layout_.text(")");
    }
}

void TermPrinter::printBare(const Term& term, const Position& position) {
    switch (term.kind) {
    case Kind::Name:
        // Where \# is a prefix operator, it stands alone only in parentheses.
        if (term.op == nullptr && names_[term.name].word == "\\#" && target_.dialect != Dialect::Spivey) {
            layout_.text("(" + spell(term.name) + (isLatex() ? " \\_)" : " _)"));
        } else {
            usedName(term);
        }
        if (term.operandCount > 0) {
            bracketed(T::OpenBracket, T::CloseBracket, term);
        }
        break;
    case Kind::Number:
        layout_.text(names_[term.name].word);
        break;
    case Kind::True:
    case Kind::False:
        symbol(keywordOf(term.kind));
        break;
    case Kind::Not:
    case Kind::Power:
    case Kind::Precondition:
    case Kind::Theta:
        symbol(keywordOf(term.kind));
        layout_.text(" ");
        operand(term, 0, term.kind == Kind::Power, position.isLast);
        break;
    case Kind::And:
    case Kind::Or:
    case Kind::Implies:
    case Kind::Iff:
    case Kind::Lines:
    case Kind::Product:
    case Kind::Project:
    case Kind::Compose:
    case Kind::Pipe:
        infixChain(term, keywordOf(term.kind), position);
        break;
    case Kind::Forall:
    case Kind::Exists:
    case Kind::ExistsOne:
    case Kind::Lambda:
    case Kind::Let:
    case Kind::Mu:
    case Kind::Comprehension:
        binder(term, position);
        break;
    case Kind::Equal:
    case Kind::Member:
    case Kind::NamedRelation:
    case Kind::Operation:
        relation(term, false, position.isLast);
        break;
    case Kind::Chain:
        for (const Term* link : term.operands()) {
            relation(*link, link != term.operand(0), position.isLast && link == term.lastOperand());
        }
        break;
    case Kind::Unchanged:
        unchanged(term, position);
        break;
    case Kind::Apply:
        application(term);
        break;
    case Kind::Iterate:
        iteration(term);
        break;
    case Kind::Conditional:
        conditional(term, position.isLast);
        break;
    case Kind::Tuple:
        bracketed(T::OpenParen, T::CloseParen, term);
        break;
    case Kind::SetDisplay:
        bracketed(T::OpenSet, T::CloseSet, term);
        break;
    case Kind::SeqDisplay:
        bracketed(T::OpenSequence, T::CloseSequence, term);
        break;
    case Kind::BagDisplay:
        bracketed(T::OpenBag, T::CloseBag, term);
        break;
    case Kind::BindingDisplay:
        bindingDisplay(term);
        break;
    case Kind::Select:
    case Kind::SelectTheta:
    case Kind::SelectIndex:
        operand(term, 0, true, false);
        layout_.text(".");
        printBare(*term.operand(1), {});
        break;
    case Kind::Construction:
    case Kind::Decorate:
    case Kind::Rename:
    case Kind::Hide:
        schemaForm(term, position);
        break;
    default:
        throw std::logic_error("a part of a term was printed on its own");
    }
}

} // namespace zrule::lang
