#include "checker/codes.hpp"
#include "checker/infer/inference.hpp"

#include <fmt/core.h>

namespace zrule::checker {

using lang::Kind;

void Inference::checkPredicate(const lang::Term& term) {
    switch (term.kind) {
    case Kind::Error:
        unifier_.noteError();
        break;
    case Kind::True:
    case Kind::False:
    case Kind::Not:
    case Kind::And:
    case Kind::Or:
    case Kind::Implies:
    case Kind::Iff:
    case Kind::Lines:
        for (const lang::Term* operand : term.operands()) {
            checkPredicate(*operand);
        }
        break;
    case Kind::Forall:
    case Kind::Exists:
    case Kind::ExistsOne:
    case Kind::Let: {
        const lang::Term& text = *term.operand(0);
        const Environment::Scope scope(environment_,
                                       term.kind == Kind::Let ? checkLetDefinitions(text) : checkDeclarations(text));
        checkPredicates(text);
        checkPredicate(*term.operand(1));
        break;
    }
    case Kind::Chain: {
        const TypeTerm* shared = nullptr;
        for (const lang::Term* link : term.operands()) {
            const std::size_t earlier = diagnostics_->size();
            shared = checkRelation(*link, shared);
            // To fuzz each link instantiates the shared term afresh. The core has one term, so it needs one type.
            if (isSpivey() && !options_.buildCore && shared->hasUnknown && diagnostics_->size() == earlier) {
                shared = nullptr;
            }
        }
        break;
    }
    case Kind::Unchanged:
        checkUnchanged(term);
        break;
    default:
        if (lang::isRelation(term)) {
            checkRelation(term, nullptr);
        } else {
            checkSchemaPredicate(term);
        }
    }
}

void Inference::checkPredicates(const lang::Term& text) {
    for (const lang::Term* predicate : text.predicates()) {
        checkPredicate(*predicate);
    }
}

Signature Inference::checkBox(const lang::Term& text) {
    const Signature signature = checkDeclarations(text);
    const Environment::Scope scope(environment_, signature);
    for (const lang::Term* predicate : text.predicates()) {
        std::vector<ImplicitName> implicitNames;
        implicitNames_ = options_.implicitQuantifiers ? &implicitNames : nullptr;
        checkPredicate(*predicate);
        implicitNames_ = nullptr;
        for (const ImplicitName& implicit : implicitNames) {
            if (implicit.uses == 1) {
                report(*diagnostics_, codes::loneImplicitName, implicit.firstUse->span,
                       fmt::format("`{}` is implicitly quantified, but appears only here", spell(implicit.name)));
            }
        }
    }
    return signature;
}

// Gives the type of the last operand, which the next link of a chain shares.
const TypeTerm* Inference::checkRelation(const lang::Term& term, const TypeTerm* knownLeft) {
    const std::array outer{term.operand(0), term.lastOperand()};
    const lang::Terms operands = term.kind == Kind::NamedRelation ? outer : term.operands();
    boost::container::small_vector<const TypeTerm*, 2> types;
    for (const lang::Term* operand : operands) {
        types.push_back(types.empty() && knownLeft != nullptr ? knownLeft : checkExpression(*operand));
    }
    if (term.kind == Kind::Equal) {
        if (!unifier_.unify(types[0], types[1])) {
            noteDeclaration(mismatch(*operands[1], "the two sides of `=` have different types", types[1], types[0]),
                            *operands[0]);
        }
    } else if (term.kind == Kind::Member) {
        const TypeTerm* member = memberTypeOf(types[1], *operands[1]);
        if (member == nullptr) {
            mismatch(*operands[1], "the right side of a membership must be a set", types[1], types_.power(types[0]));
        } else if (!unifier_.unify(types[0], member)) {
            noteDeclaration(
                mismatch(*operands[0], "this does not have the type of the set's members", types[0], member),
                *operands[1]);
        }
    } else {
        checkRelationalOperator(term, operands, {types.data(), types.size()});
    }
    return types.back();
}

void Inference::checkRelationalOperator(const lang::Term& term, lang::Terms operands, TypeTerms types) {
    const lang::Term& name = term.kind == Kind::NamedRelation ? *term.operand(1) : term;
    Callee callee = calleeFor(name, {});
    if (const TypeTerm* member = memberTypeOf(callee.type, name)) {
        matchArguments(term, member, callee, operands, types);
        return;
    }
    noteDeclaration(
        error(codes::notASet, name.span, fmt::format("`{}` is used as a relation, but is not a set", spell(name.name)))
            .with("found", describe(callee.type))
            .with("wanted", describe(types_.power(types.size() == 1 ? types[0] : types_.product(types)))),
        name);
}

void Inference::checkSchemaPredicate(const lang::Term& term) {
    const std::size_t earlier = diagnostics_->size();
    const Signature signature = checkSchema(term);
    if (diagnostics_->size() > earlier && diagnostics_->back().code == &codes::notASchema &&
        diagnostics_->back().span == term.span) {
        diagnostics_->back().code = &codes::notAPredicate;
        diagnostics_->back().message = "expected a predicate, but this is an expression";
        diagnostics_->back().details.resize(1);
    }
    const std::size_t beforeComponents = diagnostics_->size();
    for (const Component& component : signature.components) {
        const TypeTerm* type = typeOfVariable(component.name, term, component.span);
        if (!unifier_.unify(type, component.type)) {
            error(codes::typeMismatch, term.span,
                  fmt::format("this schema needs `{}` to have another type than it has here", spell(component.name)))
                .with("found", describe(type))
                .with("wanted", describe(component.type))
                .note(component.span, "the schema declares it here");
        }
        // A schema that was not included lacks all its components for one reason.
        if (diagnostics_->size() > beforeComponents) {
            break;
        }
    }
}

void Inference::checkUnchanged(const lang::Term& term) {
    for (const lang::Term* name : term.operands()) {
        const TypeTerm* before = typeOfVariable(name->name, *name);
        const lang::Name primed = names_.decorate(name->name, "'");
        const TypeTerm* after = before->hasError ? before : typeOfVariable(primed, *name);
        if (!unifier_.unify(before, after)) {
            mismatch(*name, fmt::format("`{}` has another type", spell(primed)), after, before);
        }
    }
}

} // namespace zrule::checker
