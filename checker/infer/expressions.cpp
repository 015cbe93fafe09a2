#include "checker/codes.hpp"
#include "checker/infer/inference.hpp"

#include <fmt/core.h>

#include <charconv>
#include <utility>

namespace zrule::checker {
namespace {

using lang::Kind;

// Unknowns that a phrase gets for its own shape come after those for its generic parameters.
constexpr std::uint32_t shapeSlot = 1U << 30U;

std::string describePlace(const lang::Term& use, std::size_t index, std::size_t count) {
    const std::string_view noun = use.kind == Kind::Apply ? "argument" : "operand";
    if (count == 2 && use.kind != Kind::Apply) {
        return index == 0 ? "the left operand" : "the right operand";
    }
    return count == 1 ? fmt::format("the {}", noun) : fmt::format("{} {}", noun, index + 1);
}

} // namespace

const TypeTerm* Inference::checkExpression(const lang::Term& term) {
    const TypeTerm* type = inferExpression(term);
    if (Annotation* annotation = annotate(term)) {
        annotation->type = type;
    }
    if (type->hasError) {
        unifier_.noteError();
    }
    return type;
}

const TypeTerm* Inference::inferExpression(const lang::Term& term) {
    switch (term.kind) {
    case Kind::Error:
        return types_.error();
    case Kind::Name:
        return checkReference(term, term.operands());
    case Kind::Number:
        return numberType();
    case Kind::Apply:
        return checkApplication(term);
    case Kind::Operation:
        if (term.op->category == lang::OperatorCategory::Relation) {
            break;
        }
        return checkOperation(term);
    case Kind::Power:
        return types_.power(types_.power(checkSet(*term.operand(0), "the operand of a power set")));
    case Kind::Product:
    case Kind::Tuple:
        return checkProduct(term);
    case Kind::SetDisplay:
    case Kind::SeqDisplay:
    case Kind::BagDisplay:
    case Kind::List:
        return checkDisplay(term);
    case Kind::BindingDisplay:
        return checkBindingDisplay(term);
    case Kind::Comprehension:
    case Kind::Lambda:
    case Kind::Mu:
    case Kind::Let:
        return checkBinder(term);
    case Kind::Conditional:
        return checkConditional(term);
    case Kind::Iterate:
        return checkIteration(term);
    case Kind::Select:
    case Kind::SelectIndex:
    case Kind::SelectTheta:
        return checkSelection(term);
    case Kind::Theta:
        return checkTheta(*term.operand(0), term, nullptr, false);
    default:
        break;
    }
    if (lang::isPlainlyPredicate(term)) {
        error(codes::notAnExpression, term.span, "expected an expression, but this is a predicate");
        return types_.error();
    }
    const Signature signature = checkSchema(term);
    return signature.isPartial ? types_.error() : types_.power(bindingOf(signature.components));
}

const TypeTerm* Inference::numberType() {
    if (numberType_ == nullptr) {
        numberType_ = globals_.abbreviate(globals_.naturals(), {});
    }
    return numberType_;
}

void Inference::checkAgainst(const lang::Term& term, const TypeTerm* wanted, std::string_view message) {
    if (const TypeTerm* found = checkExpression(term); !unifier_.unify(found, wanted)) {
        mismatch(term, std::string(message), found, wanted);
    }
}

// Null if the type is no set.
const TypeTerm* Inference::memberTypeOf(const TypeTerm* type, const lang::Term& term) {
    const TypeTerm* set = unifier_.structure(type);
    if (set->form == TypeForm::Unknown) {
        const TypeTerm* member = unifier_.unknownFor(&term, shapeSlot);
        return unifier_.unify(set, types_.power(member)) ? member : nullptr;
    }
    if (set->form == TypeForm::Error) {
        return set;
    }
    return set->form == TypeForm::Power ? set->parts[0] : nullptr;
}

const TypeTerm* Inference::checkSet(const lang::Term& term, std::string_view role) {
    const TypeTerm* type = checkExpression(term);
    if (const TypeTerm* member = memberTypeOf(type, term)) {
        return member;
    }
    noteDeclaration(error(codes::notASet, term.span, fmt::format("{} must be a set", role))
                        .with("found", describe(type))
                        .with("wanted", "a set"),
                    term);
    return types_.error();
}

const TypeTerm* Inference::checkApplication(const lang::Term& term) {
    const lang::Term& function = *term.operand(0);
    const lang::Term& argument = *term.operand(1);
    // The parts of a tuple are matched one by one, so that a message can point at the faulty one.
    const lang::Terms arguments = argument.kind == Kind::Tuple ? argument.operands() : term.operands().subspan(1);
    TypeList types;
    for (const lang::Term* each : arguments) {
        types.push_back(checkExpression(*each));
    }
    Callee callee = function.kind == Kind::Name ? calleeFor(function, function.operands())
                                                : Callee{checkExpression(function), Instance(&function, 0, false)};
    return applyFunction(term, callee, arguments, view(types));
}

const TypeTerm* Inference::checkOperation(const lang::Term& term) {
    if (term.op->category == lang::OperatorCategory::Generic) {
        return checkReference(term, term.operands());
    }
    TypeList types;
    for (const lang::Term* operand : term.operands()) {
        types.push_back(checkExpression(*operand));
    }
    Callee callee = calleeFor(term, {});
    return applyFunction(term, callee, term.operands(), view(types));
}

const TypeTerm* Inference::applyFunction(const lang::Term& term, Callee& callee, lang::Terms arguments,
                                         TypeTerms types) {
    const lang::Term& function = term.kind == Kind::Apply ? *term.operand(0) : term;
    const TypeTerm* pair = memberTypeOf(callee.type, function);
    pair = pair == nullptr ? nullptr : unifier_.structure(pair);
    if (pair != nullptr && pair->form == TypeForm::Unknown) {
        const std::array sides{unifier_.unknownFor(&term, shapeSlot + 1), unifier_.unknownFor(&term, shapeSlot + 2)};
        unifier_.unify(pair, types_.product(sides));
        pair = types_.product(sides);
    }
    if (pair != nullptr && pair->form == TypeForm::Error) {
        return pair;
    }
    if (pair == nullptr || pair->form != TypeForm::Product || pair->parts.size() != 2) {
        lang::Diagnostic& diagnostic =
            error(codes::notAFunction, function.span,
                  term.kind == Kind::Apply ? "this is applied to what follows it, but is not a function"
                                           : fmt::format("the operator `{}` is not a function", spell(term.name)));
        noteDeclaration(diagnostic.with("found", describe(callee.type)).with("wanted", "a function"), function);
        if (term.kind == Kind::Apply &&
            sources_.endPlace(function.span).line < sources_.place(term.operand(1)->span).line) {
            diagnostic.suggest("if the next line is a phrase of its own, put `\\\\` before it");
        }
        return types_.error();
    }
    if (!matchArguments(term, pair->parts[0], callee, arguments, types)) {
        return types_.error();
    }
    return unifier_.instantiate(pair->parts[1], callee.instance);
}

bool Inference::matchArguments(const lang::Term& term, const TypeTerm* formal, Callee& callee, lang::Terms arguments,
                               TypeTerms types) {
    const TypeTerm* tuple = arguments.size() == 1 ? nullptr : unifier_.structure(formal);
    const bool oneByOne =
        tuple != nullptr && tuple->form == TypeForm::Product && tuple->parts.size() == arguments.size();
    const std::size_t count = oneByOne ? arguments.size() : 1;
    for (std::size_t index = 0; index < count; ++index) {
        const TypeTerm* wanted = oneByOne ? tuple->parts[index] : formal;
        const TypeTerm* found = count == arguments.size() ? types[index] : types_.product(types);
        if (unifier_.match(wanted, found, callee.instance)) {
            continue;
        }
        const lang::Term& function = *callee.instance.use;
        const lang::Term& faulty = count == arguments.size()  ? *arguments[index]
                                   : term.kind == Kind::Apply ? *term.operand(1)
                                                              : term;
        const bool isNamed = function.kind == Kind::Name || &function == &term;
        const std::string message = fmt::format("{}{} has the wrong type", describePlace(term, index, count),
                                                isNamed ? fmt::format(" of `{}`", spell(function.name)) : "");
        noteDeclaration(mismatch(faulty, message, found, unifier_.instantiate(wanted, callee.instance)), function);
        return false;
    }
    if (callee.global != nullptr) {
        recordInstance(*callee.global, callee.instance);
    }
    return true;
}

const TypeTerm* Inference::checkDisplay(const lang::Term& term) {
    const TypeTerm* item = term.operandCount == 0 ? unifier_.unknownFor(&term, 0) : checkExpression(*term.operand(0));
    bool agree = true;
    for (const lang::Term* next : term.operands().subspan(std::min<std::size_t>(1, term.operandCount))) {
        const TypeTerm* type = checkExpression(*next);
        if (unifier_.unify(item, type)) {
            item = unifier_.common(item, type);
        } else if (std::exchange(agree, false)) {
            mismatch(*next, "this item does not have the type of those before it", type, item);
        }
    }
    if (!agree) {
        return types_.error();
    }
    if (term.kind == Kind::SetDisplay) {
        return types_.power(item);
    }
    return globals_.abbreviate(term.kind == Kind::BagDisplay ? globals_.bags() : globals_.sequences(), {item});
}

const TypeTerm* Inference::checkProduct(const lang::Term& term) {
    TypeList parts;
    for (const lang::Term* operand : term.operands()) {
        parts.push_back(term.kind == Kind::Tuple ? checkExpression(*operand)
                                                 : checkSet(*operand, "each factor of a product"));
    }
    const TypeTerm* tuple = types_.product(view(parts));
    return term.kind == Kind::Tuple ? tuple : types_.power(tuple);
}

const TypeTerm* Inference::characteristicTuple(const lang::Term& text) {
    TypeList parts;
    for (const lang::Term* declaration : text.declarations()) {
        if (declaration->isInclusion()) {
            parts.push_back(checkTheta(*declaration, *declaration, nullptr, true));
            continue;
        }
        for (const lang::Term* name : declaration->declaredNames()) {
            parts.push_back(environment_.findLocal(name->name)->type);
        }
    }
    if (parts.empty()) {
        return types_.binding({});
    }
    return parts.size() == 1 ? parts[0] : types_.product(view(parts));
}

const TypeTerm* Inference::checkBinder(const lang::Term& term) {
    const lang::Term& text = *term.operand(0);
    const Environment::Scope scope(environment_,
                                   term.kind == Kind::Let ? checkLetDefinitions(text) : checkDeclarations(text));
    checkPredicates(text);
    if (term.kind == Kind::Lambda) {
        const TypeTerm* argument = characteristicTuple(text);
        return globals_.abbreviate(globals_.partialFunctions(), {argument, checkExpression(*term.operand(1))});
    }
    const TypeTerm* result = term.operandCount == 2 ? checkExpression(*term.operand(1)) : characteristicTuple(text);
    return term.kind == Kind::Comprehension ? types_.power(result) : result;
}

const TypeTerm* Inference::checkConditional(const lang::Term& term) {
    checkPredicate(*term.operand(0));
    const TypeTerm* ifTrue = checkExpression(*term.operand(1));
    const TypeTerm* ifFalse = checkExpression(*term.operand(2));
    if (!unifier_.unify(ifTrue, ifFalse)) {
        mismatch(*term.operand(2), "the two branches of this conditional have different types", ifFalse, ifTrue);
        return types_.error();
    }
    return unifier_.common(ifTrue, ifFalse);
}

const TypeTerm* Inference::checkIteration(const lang::Term& term) {
    const TypeTerm* item = unifier_.unknownFor(&term, 0);
    const TypeTerm* relation = globals_.abbreviate(globals_.relations(), {item, item});
    checkAgainst(*term.operand(0), relation, "only a relation on one set can be iterated");
    checkAgainst(*term.operand(1), numberType()->expanded, "a relation is iterated a number of times");
    return relation;
}

const TypeTerm* Inference::checkBindingDisplay(const lang::Term& term) {
    std::vector<Component> fields;
    for (const lang::Term* field : term.operands()) {
        fields.push_back({field->operand(0)->name, checkExpression(*field->operand(1)), field->operand(0)->span});
        noteVariable(*field->operand(0), originOf(fields.back().span, fields.back().name), fields.back().type, true);
    }
    std::ranges::stable_sort(fields, {}, &Component::name);
    const auto repeat = std::ranges::adjacent_find(fields, {}, &Component::name);
    if (repeat != fields.end()) {
        error(codes::redeclared, std::next(repeat)->span,
              fmt::format("this binding has a field `{}` already", spell(repeat->name)));
        return types_.error();
    }
    return bindingOf(fields);
}

const TypeTerm* Inference::selectField(const TypeTerm* binding, lang::Name field, const lang::Term& where) {
    const auto found = std::ranges::lower_bound(binding->fields, field);
    if (found == binding->fields.end() || *found != field) {
        reportNoComponent(field, where, binding->fields, "binding");
        return types_.error();
    }
    return binding->parts[static_cast<std::size_t>(found - binding->fields.begin())];
}

const TypeTerm* Inference::checkSelection(const lang::Term& term) {
    const lang::Term& selector = *term.operand(1);
    const TypeTerm* type = checkExpression(*term.operand(0));
    const TypeTerm* whole = unifier_.structure(type);
    if (whole->form == TypeForm::Error || postpones(whole)) {
        return types_.error();
    }
    const bool byIndex = term.kind == Kind::SelectIndex;
    if (whole->form != (byIndex ? TypeForm::Product : TypeForm::Binding)) {
        const std::string_view wanted = byIndex ? "a tuple" : "a binding";
        noteDeclaration(error(codes::typeMismatch, term.operand(0)->span,
                              fmt::format("only {} has a part to select in this way", wanted))
                            .with("found", describe(type))
                            .with("wanted", std::string(wanted)),
                        *term.operand(0));
        return types_.error();
    }
    if (term.kind == Kind::Select) {
        const TypeTerm* field = selectField(whole, selector.name, selector);
        noteVariable(selector, originOf(whole, selector.name), field);
        return field;
    }
    if (!byIndex) {
        return checkTheta(*selector.operand(0), term, whole, false);
    }
    const std::string_view digits = names_[selector.name].word;
    std::size_t position = 0;
    std::from_chars(digits.begin(), digits.end(), position);
    if (position < 1 || position > whole->parts.size()) {
        error(codes::noSuchComponent, selector.span, fmt::format("this tuple has parts 1 to {}", whole->parts.size()))
            .with("found", describe(type));
        return types_.error();
    }
    return whole->parts[position - 1];
}

} // namespace zrule::checker
