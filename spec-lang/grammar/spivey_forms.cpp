// The one grammar takes more than Spivey's. This pass rejects the rest, and can say how to mend each case.

#include "spec-lang/diagnostics/codes.hpp"
#include "spec-lang/grammar/parser.hpp"

#include <fmt/core.h>

namespace zrule::lang {
namespace {

// The classes of Spivey's expressions, from the loosest.
enum class Level : std::uint8_t { Binder, Conditional, Operator, Application, Atom };

Level levelOf(const Term& term) {
    if (term.parentheses > 0) {
        return Level::Atom;
    }
    switch (term.kind) {
    case Kind::Lambda:
    case Kind::Mu:
    case Kind::Let:
        return Level::Binder;
    case Kind::Conditional:
        return Level::Conditional;
    case Kind::Power:
    case Kind::Product:
        return Level::Operator;
    case Kind::Operation:
        return term.operandCount == 1 && term.op->hasLeftOperand ? Level::Atom : Level::Operator;
    case Kind::Apply:
        return Level::Application;
    default:
        return Level::Atom;
    }
}

bool isQuantifier(const Term& term) {
    return term.kind == Kind::Forall || term.kind == Kind::Exists || term.kind == Kind::ExistsOne ||
           term.kind == Kind::Let;
}

class SpiveyForms {
public:
    explicit SpiveyForms(const ParseContext& context) : context_(context) {}

    void check(const Paragraph& paragraph) {
        for (const Term* formal : paragraph.formals) {
            checkVariable(*formal, false);
        }
        switch (paragraph.kind) {
        case ParagraphKind::Given:
            for (const Term* name : paragraph.items) {
                checkVariable(*name, false);
            }
            break;
        case ParagraphKind::FreeTypes:
            checkFreeType(*paragraph.items.front());
            break;
        case ParagraphKind::Abbreviation:
            checkVariable(*paragraph.name, !paragraph.headIsOperation);
            checkExpression(*paragraph.body, Level::Conditional);
            break;
        case ParagraphKind::SchemaDefinition:
            checkSchemaName(*paragraph.name);
            checkSchema(*paragraph.body);
            break;
        case ParagraphKind::SchemaBox:
            checkSchemaName(*paragraph.name);
            checkText(*paragraph.body, true);
            break;
        case ParagraphKind::AxiomBox:
        case ParagraphKind::GenericBox:
            checkText(*paragraph.body, true);
            break;
        case ParagraphKind::Predicate:
        case ParagraphKind::Conjecture:
            for (const Term* hypothesis : paragraph.items) {
                checkSchema(*hypothesis);
            }
            checkPredicate(*paragraph.body);
            break;
        default:
            break;
        }
    }

private:
    Diagnostic& reject(const Term& term, std::string message) {
        return report(context_.diagnostics, codes::notSpivey, term.span, std::move(message));
    }

    void checkSchemaName(const Term& name) {
        if (!context_.document.names[name.name].decoration.empty() || name.op != nullptr) {
            reject(name, "in Spivey's Z a schema's name is one word, without decoration");
        }
    }

    void checkVariable(const Term& name, bool operatorNeedsParentheses) {
        if (isSchemaReference(context_, name)) {
            reject(name, fmt::format("`{}` names a schema, so in Spivey's Z it can name nothing else",
                                     context_.document.names[name.name].word));
        } else if (name.op != nullptr && operatorNeedsParentheses != (name.parentheses > 0)) {
            reject(name, operatorNeedsParentheses ? "here an operator's name needs parentheses"
                                                  : "here an operator's name stands without parentheses");
        }
    }

    void checkFreeType(const Term& type) {
        checkVariable(*type.operand(0), false);
        for (const Term* branch : type.operands().subspan(1)) {
            checkVariable(*branch->operand(0), true);
            if (branch->operandCount == 2) {
                checkExpression(*branch->operand(1), Level::Conditional);
            }
        }
    }

    void checkText(const Term& text, bool isBox = false) {
        if (text.declarations().empty() && !isBox) {
            reject(text, "Spivey's Z needs a declaration here");
        }
        for (const Term* declaration : text.declarations()) {
            if (declaration->kind == Kind::Declaration) {
                for (const Term* name : declaration->declaredNames()) {
                    checkVariable(*name, false);
                }
                checkExpression(*declaration->lastOperand(), Level::Conditional);
            } else if (declaration->kind == Kind::Definition) {
                reject(*declaration, "Spivey's Z cannot declare a name with `==`")
                    .suggest("declare it with `:` and give its value in a predicate, or define it in a `zed` box");
            } else if (isPlainlyPredicate(*declaration)) {
                continue; // the checker says so in every dialect
            } else if (declaration->parentheses > 0 || !checkReference(*declaration)) {
                reject(*declaration, "Spivey's Z can include only a schema by its name");
            }
        }
        for (const Term* predicate : text.predicates()) {
            checkPredicate(*predicate);
        }
    }

    void checkDefinitions(const Term& text) {
        for (const Term* definition : text.declarations()) {
            if (definition->kind == Kind::Definition) {
                checkVariable(*definition->operand(0), true);
                checkExpression(*definition->operand(1), Level::Conditional);
            }
        }
    }

    // Says whether the term has the form of a reference to a schema.
    bool checkReference(const Term& term) {
        const Term& name = term.kind == Kind::Rename ? *term.operand(0) : term;
        if (name.kind != Kind::Name || (&name != &term && name.parentheses > 0)) {
            return name.kind == Kind::Error;
        }
        if (!isSchemaReference(context_, name)) {
            report(
                context_.diagnostics, codes::notYetASchema, name.span,
                fmt::format("no schema `{}` has been defined before this point", context_.sources.phrase(name.span)));
        }
        checkExpressions(name.operands(), Level::Conditional);
        return true;
    }

    void checkOperandOfConnective(const Term& operand) {
        if (isQuantifier(operand) && operand.parentheses == 0) {
            reject(operand, "in Spivey's Z a quantifier after a connective needs parentheses");
        }
    }

    void checkSchema(const Term& term) {
        if (isQuantifier(term) && term.kind != Kind::Let) {
            checkText(*term.operand(0));
            checkSchema(*term.operand(1));
        } else if (term.kind == Kind::Construction) {
            checkText(*term.operand(0));
        } else if (isSchemaOperator(term.kind)) {
            for (const Term* operand : term.kind == Kind::Hide ? term.operands().first(1) : term.operands()) {
                checkOperandOfConnective(*operand);
                checkSchema(*operand);
            }
        } else if (!isPlainlyPredicate(term) && !checkReference(term)) {
            reject(term, "in Spivey's Z, `\\defs` can define only a schema").suggest("an abbreviation takes `==`");
        }
    }

    void checkPredicate(const Term& term) {
        switch (term.kind) {
        case Kind::Not:
        case Kind::And:
        case Kind::Or:
        case Kind::Implies:
        case Kind::Iff:
            for (const Term* operand : term.operands()) {
                checkOperandOfConnective(*operand);
                checkPredicate(*operand);
            }
            break;
        case Kind::Forall:
        case Kind::Exists:
        case Kind::ExistsOne:
        case Kind::Let:
            term.kind == Kind::Let ? checkDefinitions(*term.operand(0)) : checkText(*term.operand(0));
            checkPredicate(*term.operand(1));
            break;
        case Kind::Chain:
            checkExpression(*term.operand(0)->operand(0), Level::Conditional);
            for (const Term* link : term.operands()) {
                checkExpression(*link->lastOperand(), Level::Conditional);
            }
            break;
        case Kind::Lines:
            reject(term, "inside parentheses, Spivey's Z joins predicates only with `\\land`");
            break;
        case Kind::Precondition:
            if (!checkReference(*term.operand(0))) {
                reject(term, "in a predicate of Spivey's Z, `\\pre` takes only a schema's name");
            }
            break;
        case Kind::Construction:
        case Kind::Hide:
        case Kind::Project:
        case Kind::Compose:
        case Kind::Pipe:
            rejectSchemaExpression(term);
            break;
        default:
            checkAtomicPredicate(term);
        }
    }

    void checkAtomicPredicate(const Term& term) {
        if (isRelation(term)) {
            checkExpressions(term.operands(), Level::Conditional);
        } else if (term.kind != Kind::True && term.kind != Kind::False && !checkReference(term)) {
            report(context_.diagnostics, codes::notYetASchema, term.span,
                   "expected a predicate, but this is an expression");
        }
    }

    void rejectSchemaExpression(const Term& term) {
        Diagnostic& diagnostic = reject(term, "in Spivey's Z a schema expression stands only after `\\defs`");
        if (term.kind == Kind::Compose) {
            diagnostic.suggest("`\\semi` composes schemas; for relations, write `\\comp`");
        } else if (term.kind == Kind::Hide) {
            diagnostic.suggest("`\\hide` hides components of a schema; for sets, write `\\setminus`");
        }
    }

    void checkExpressions(Terms terms, Level least) {
        for (const Term* term : terms) {
            checkExpression(*term, least);
        }
    }

    void checkOperation(const Term& term) {
        if (term.op->isInfix()) {
            checkExpressions(term.operands(), Level::Operator);
        } else {
            checkExpression(*term.operand(0), Level::Atom);
            checkExpressions(term.operands().subspan(1), Level::Binder);
        }
    }

    void checkExpression(const Term& term, Level least) {
        if (isPlainlyPredicate(term)) {
            return; // the checker says so in every dialect
        }
        if (levelOf(term) < least) {
            reject(term, "in Spivey's Z this needs parentheses");
        }
        switch (term.kind) {
        case Kind::Operation:
            checkOperation(term);
            break;
        case Kind::Apply:
            checkExpression(*term.operand(0), Level::Application);
            checkExpression(*term.operand(1), Level::Atom);
            break;
        case Kind::Power:
        case Kind::Iterate:
            checkExpression(*term.operand(0), Level::Atom);
            checkExpressions(term.operands().subspan(1), Level::Conditional);
            break;
        case Kind::Select:
            checkExpression(*term.operand(0), Level::Atom);
            checkVariable(*term.operand(1), true);
            break;
        case Kind::SelectTheta:
            checkExpressions(term.operands(), Level::Atom);
            break;
        case Kind::Product:
            checkExpressions(term.operands(), Level::Operator);
            break;
        case Kind::Conditional:
            checkPredicate(*term.operand(0));
            checkExpressions(term.operands().subspan(1), Level::Conditional);
            break;
        case Kind::Let:
            checkDefinitions(*term.operand(0));
            checkExpression(*term.operand(1), Level::Conditional);
            break;
        case Kind::Lambda:
        case Kind::Mu:
        case Kind::Comprehension:
            checkText(*term.operand(0));
            checkExpressions(term.operands().subspan(1), Level::Conditional);
            break;
        default:
            checkOtherExpression(term);
        }
    }

    void checkOtherExpression(const Term& term) {
        if (term.kind == Kind::Theta) {
            const Term& schema =
                term.operand(0)->kind == Kind::Rename ? *term.operand(0)->operand(0) : *term.operand(0);
            if (schema.kind != Kind::Name || schema.operandCount > 0 || schema.parentheses > 0) {
                reject(term, "in Spivey's Z, `\\theta` takes only a schema's name, without generic parameters");
            }
        } else if (term.kind == Kind::SelectIndex) {
            reject(term, "Spivey's Z cannot select from a tuple by number").suggest("use `first` or `second`");
        } else if (term.kind == Kind::Decorate) {
            reject(term, "Spivey's Z can decorate only a name");
        } else if (term.kind == Kind::Construction || isSchemaOperator(term.kind)) {
            rejectSchemaExpression(term);
        } else if (term.kind == Kind::Rename ||
                   (term.kind == Kind::Name && !context_.document.names[term.name].decoration.empty() &&
                    isSchemaReference(context_, term))) {
            reject(term, "in Spivey's Z a schema that is used as a set cannot be decorated or renamed");
        } else {
            checkExpressions(term.operands(), Level::Conditional);
        }
    }

    const ParseContext& context_;
};

} // namespace

void checkSpiveyForms(const ParseContext& context, const Paragraph& paragraph) {
    SpiveyForms(context).check(paragraph);
}

} // namespace zrule::lang
