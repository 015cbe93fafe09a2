// The directives that are paragraphs: Spivey's for operators and types, and zrule's for the prover.

#include "spec-lang/diagnostics/codes.hpp"
#include "spec-lang/grammar/parser.hpp"
#include "spec-lang/grammar/precedence.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>

namespace zrule::lang {
namespace {

struct OperatorDirective {
    std::string_view name;
    OperatorCategory category;
    bool hasLeftOperand;
    Gap gap;
};

constexpr auto operatorDirectives = std::to_array<OperatorDirective>({
    {"inop", OperatorCategory::Function, true, Gap::Operand},
    {"postop", OperatorCategory::Function, true, Gap::None},
    {"inrel", OperatorCategory::Relation, true, Gap::Operand},
    {"prerel", OperatorCategory::Relation, false, Gap::Operand},
    {"ingen", OperatorCategory::Generic, true, Gap::Operand},
    {"pregen", OperatorCategory::Generic, false, Gap::Operand},
});

class DirectiveParser {
public:
    DirectiveParser(const ParseContext& context, const Block& block)
        : context_(context), block_(block), names_(context.document.names), tokens_(block.tokens) {}

    void parse() {
        const std::string_view name = block_.label;
        const auto* shape = std::ranges::find(operatorDirectives, name, &OperatorDirective::name);
        if (shape != operatorDirectives.end() && context_.notation == Notation::Latex) {
            parseOperators(*shape);
        } else if (name == "type" || name == "tame") {
            parseAttribute(name == "type" ? ParagraphKind::TypeAbbreviation : ParagraphKind::TameFunction);
        } else if (name == "pname") {
            parsePrintName();
        } else if (name == "require") {
            parseRequirement();
        } else if (name == "allow") {
            parseAllowance();
        } else if (name == "prove") {
            parseHint();
        } else {
            reject(block_.span, "there is no such directive");
        }
    }

private:
    void reject(Span span, std::string message) {
        report(context_.diagnostics, codes::badDirective, span, std::move(message));
    }

    Paragraph& add(ParagraphKind kind) {
        return context_.document.paragraphs.emplace_back(Paragraph{.kind = kind,
                                                                   .dialect = context_.dialect,
                                                                   .notation = context_.notation,
                                                                   .span = block_.span,
                                                                   .box = block_.span});
    }

    Term* nameAt(const Token& token) {
        Term* term = makeTerm(context_.document.arena, Kind::Name, token.span);
        term->name = token.name;
        return term;
    }

    // The words of an operator such as `\limg \rimg` make one symbol.
    std::vector<const Term*> readSymbols(std::span<const Token> tokens) {
        std::vector<const Term*> symbols;
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            const bool isDecorated = !names_[tokens[at].name].decoration.empty();
            if (tokens[at].kind != TokenKind::Word || (isDecorated && context_.dialect == Dialect::Spivey)) {
                if (tokens[at].kind != TokenKind::Stray) {
                    reject(tokens[at].span,
                           "a directive takes words and symbols that are neither keywords nor decorated");
                }
                continue;
            }
            Term* symbol = nameAt(tokens[at]);
            const WordRole role = context_.operators.roleOf(symbol->name);
            if (role.op != nullptr && role.op->words.size() > 1 && at + role.op->words.size() <= tokens.size()) {
                at += role.op->words.size() - 1;
                symbol->name = role.op->name;
            }
            symbol->op = role.op;
            symbols.push_back(symbol);
        }
        if (tokens.empty()) {
            reject(block_.span, "this directive needs at least one symbol");
        }
        return symbols;
    }

    void parseOperators(const OperatorDirective& shape) {
        Operator op{.category = shape.category, .hasLeftOperand = shape.hasLeftOperand, .span = block_.span};
        if (shape.name == "ingen") {
            op.precedence = infixGenericPrecedence;
            op.rightAssociative = true;
        } else if (shape.name == "inop") {
            if (tokens_.empty() || tokens_.back().kind != TokenKind::Number) {
                reject(block_.span, "`%%inop` ends with a priority, from 1 to 6");
                op.precedence = precedencePerPriority;
            } else {
                const std::string_view digits = names_[tokens_.back().name].word;
                std::uint16_t priority = 0;
                std::from_chars(digits.begin(), digits.end(), priority);
                op.precedence = std::max(priority * precedencePerPriority, productPrecedence + 1);
                tokens_ = tokens_.first(tokens_.size() - 1);
            }
        }
        for (const Term* symbol : readSymbols(tokens_)) {
            op.name = names_.base(symbol->name);
            op.words = context_.document.arena.copyAll(std::array{OperatorWord{op.name, shape.gap}});
            const Operator* kept = context_.document.arena.make(op);
            add(ParagraphKind::OperatorTemplate).op = kept;
            context_.operators.add(kept);
            context_.schemaWords[op.name] = 0;
        }
    }

    void parseAttribute(ParagraphKind kind) {
        const Terms symbols = context_.document.arena.copyAll(readSymbols(tokens_));
        add(kind).items = symbols;
    }

    void parsePrintName() {
        if (tokens_.size() < 2 || tokens_.back().kind != TokenKind::String) {
            reject(block_.span, "`pname` takes a symbol and a string");
            return;
        }
        for (const Term* symbol : readSymbols(tokens_.first(tokens_.size() - 1))) {
            Paragraph& paragraph = add(ParagraphKind::PrintName);
            paragraph.name = symbol;
            paragraph.label = names_[tokens_.back().name].word;
        }
    }

    void parseRequirement() {
        if (tokens_.size() < 2) {
            reject(block_.span, "`require` takes an operation, and then `total`, `deterministic` or both");
            return;
        }
        std::vector<const Term*> properties;
        for (const Token& token : tokens_.subspan(1)) {
            const std::string_view word = names_[token.name].word;
            if (word == "total" || word == "deterministic") {
                properties.push_back(nameAt(token));
            } else {
                reject(token.span, "expected `total` or `deterministic`");
            }
        }
        std::string operation(names_[tokens_.front().name].word);
        for (std::size_t at = 0; (at = operation.find("\\_", at)) != std::string::npos;) {
            operation.erase(at, 1);
        }
        Term* name = nameAt(tokens_.front());
        name->name = names_.word(operation);
        Paragraph& paragraph = add(ParagraphKind::Requirement);
        paragraph.name = name;
        paragraph.items = context_.document.arena.copyAll(properties);
    }

    // `allow ID VERDICT`, or as on the command line `allow ID=VERDICT`.
    void parseAllowance() {
        std::string text;
        for (const Token& token : tokens_) {
            text += fmt::format("{} ", names_[token.name].word);
        }
        std::ranges::replace(text, '=', ' ');
        std::erase(text, '\\');
        const std::string obligation = text.substr(0, text.find(' '));
        std::string verdict = text.substr(obligation.size());
        std::erase(verdict, ' ');
        if (obligation.empty() || (verdict != "bounded" && verdict != "unknown" && verdict != "refuted")) {
            reject(block_.span, "`allow` takes an obligation's id, and then `bounded`, `unknown` or `refuted`");
            return;
        }
        Term* name = nameAt(tokens_.back());
        name->name = names_.word(verdict);
        Paragraph& paragraph = add(ParagraphKind::Allowance);
        paragraph.name = name;
        paragraph.label = context_.document.arena.keep(obligation);
    }

    // `prove ID by THEOREM, ...`
    void parseHint() {
        const auto plainWord = [&](const Token& token) {
            std::string word(names_[token.name].word);
            std::erase(word, '\\');
            return word;
        };
        if (tokens_.size() < 3 || plainWord(tokens_[1]) != "by") {
            reject(block_.span, "`prove` takes an obligation's id, `by`, and the names of theorems");
            return;
        }
        std::vector<const Term*> theorems;
        for (const Token& token : tokens_.subspan(2)) {
            Term* theorem = nameAt(token);
            theorem->name = names_.word(plainWord(token));
            theorems.push_back(theorem);
        }
        Paragraph& paragraph = add(ParagraphKind::Hint);
        paragraph.label = context_.document.arena.keep(plainWord(tokens_.front()));
        paragraph.items = context_.document.arena.copyAll(theorems);
    }

    const ParseContext& context_;
    const Block& block_;
    NameTable& names_;
    std::span<const Token> tokens_;
};

} // namespace

void parseDirective(const ParseContext& context, const Block& block) {
    DirectiveParser(context, block).parse();
}

} // namespace zrule::lang
