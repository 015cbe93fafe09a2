// Predicates and expressions.

#include "checker/elaborate/elaborator.hpp"

#include <array>

namespace zrule::checker {
namespace {

using lang::Kind;

Op operatorFor(Kind kind) {
    static constexpr auto table = std::to_array<std::pair<Kind, Op>>({
        {Kind::Not, Op::Not},
        {Kind::And, Op::And},
        {Kind::Lines, Op::And},
        {Kind::Or, Op::Or},
        {Kind::Implies, Op::Implies},
        {Kind::Iff, Op::Iff},
        {Kind::Forall, Op::Forall},
        {Kind::Exists, Op::Exists},
        {Kind::ExistsOne, Op::ExistsOne},
        {Kind::Comprehension, Op::Comprehension},
        {Kind::Mu, Op::Mu},
        {Kind::Power, Op::Power},
        {Kind::Product, Op::Product},
        {Kind::SetDisplay, Op::SetDisplay},
        {Kind::SeqDisplay, Op::SeqDisplay},
        {Kind::List, Op::SeqDisplay},
        {Kind::BagDisplay, Op::BagDisplay},
    });
    return std::ranges::find(table, kind, &std::pair<Kind, Op>::first)->second;
}

} // namespace

const Term* Elaborator::make(Op op, const lang::Term& term, Terms operands) {
    return builder_.make(
        {.op = op, .type = coreType(annotationOf(term).type), .span = spanOf(term), .operands = operands});
}

std::vector<const Term*> Elaborator::expressions(lang::Terms terms) {
    std::vector<const Term*> results;
    results.reserve(terms.size());
    for (const lang::Term* term : terms) {
        results.push_back(expression(*term));
    }
    return results;
}

// A run of `\land` or of `\lor` becomes one term.
const Term* Elaborator::connective(const lang::Term& term, Origin origin,
                                   const std::function<const Term*(const lang::Term&)>& operand) {
    std::vector<const lang::Term*> reversed(term.operands().rbegin(), term.operands().rend());
    while ((term.kind == Kind::And || term.kind == Kind::Or) && reversed.back()->kind == term.kind &&
           reversed.back()->parentheses == 0) {
        const lang::Term* left = reversed.back();
        reversed.back() = left->operand(1);
        reversed.push_back(left->operand(0));
    }
    std::vector<const Term*> operands;
    std::transform(reversed.rbegin(), reversed.rend(), std::back_inserter(operands),
                   [&](const lang::Term* each) { return operand(*each); });
    return builder_.make({.op = operatorFor(term.kind), .origin = origin, .span = spanOf(term), .operands = operands});
}

const Term* Elaborator::predicate(const lang::Term& term) {
    std::vector<const Term*> conjuncts;
    const Term* shared = nullptr;
    switch (term.kind) {
    case Kind::True:
    case Kind::False:
        return builder_.truth(term.kind == Kind::True, spanOf(term));
    case Kind::Not:
    case Kind::And:
    case Kind::Or:
    case Kind::Implies:
    case Kind::Iff:
    case Kind::Lines:
        return connective(term, Origin::Written, [&](const lang::Term& operand) { return predicate(operand); });
    case Kind::Forall:
    case Kind::Exists:
    case Kind::ExistsOne:
        return binder(term);
    case Kind::Let:
        return localDefinitions(term, true);
    case Kind::Chain:
        for (const lang::Term* link : term.operands()) {
            conjuncts.push_back(relation(*link, shared));
        }
        return builder_.conjunction(conjuncts, spanOf(term));
    case Kind::Unchanged:
        for (const lang::Term* name : term.operands()) {
            conjuncts.push_back(frame(variableNamed(names_.decorate(name->name, "'"), {}),
                                      variableNamed(name->name, {}), spanOf(term)));
        }
        return builder_.conjunction(conjuncts, spanOf(term));
    default:
        return lang::isRelation(term) ? relation(term, shared) : schemaAsPredicate(term);
    }
}

// `shared` is the last operand of the link before in a chain, if any, and becomes this one's.
const Term* Elaborator::relation(const lang::Term& term, const Term*& shared) {
    std::vector<const Term*> operands;
    for (std::size_t index = 0; index < term.operandCount; ++index) {
        if (term.kind != Kind::NamedRelation || index != 1) {
            operands.push_back(index == 0 && shared != nullptr ? shared : expression(*term.operand(index)));
        }
    }
    shared = operands.back();
    const Span span = spanOf(term);
    if (term.kind == Kind::Equal || term.kind == Kind::Member) {
        return builder_.predicate(term.kind == Kind::Equal ? Op::Equal : Op::Member, {operands[0], operands[1]}, span);
    }
    const lang::Term& name = term.kind == Kind::NamedRelation ? *term.operand(1) : term;
    const Entity* entity = implicitlyInstantiated(name);
    if (entity != nullptr && entity->toolkit != nullptr && entity->toolkit->form == ToolkitForm::Relation) {
        return applyToolkit(*entity->toolkit, operands, nullptr, span);
    }
    const Term* member = operands.size() == 1 ? operands[0] : builder_.tuple(operands);
    return builder_.predicate(Op::Member, {member, reference(name, {})}, span);
}

const Term* Elaborator::expression(const lang::Term& term) {
    switch (term.kind) {
    case Kind::Name:
        return reference(term, term.operands());
    case Kind::Number: {
        std::string_view digits = names_[term.name].word;
        digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size() - 1));
        return builder_.make(
            {.op = Op::Number, .type = builder_.integerType(), .span = spanOf(term), .digits = digits});
    }
    case Kind::Apply:
        return application(term);
    case Kind::Operation: {
        if (term.op->category == lang::OperatorCategory::Generic) {
            return reference(term, term.operands());
        }
        const std::vector<const Term*> operands = expressions(term.operands());
        return applyName(term, term, operands.size() == 1 ? operands[0] : builder_.tuple(operands));
    }
    case Kind::Tuple:
        return builder_.tuple(expressions(term.operands()), spanOf(term));
    case Kind::Power:
    case Kind::Product:
    case Kind::SetDisplay:
    case Kind::SeqDisplay:
    case Kind::BagDisplay:
    case Kind::List:
        return make(operatorFor(term.kind), term, expressions(term.operands()));
    case Kind::Iterate:
        return make(Op::Iterate, term, std::array{expression(*term.operand(1)), expression(*term.operand(0))});
    case Kind::Conditional:
        return make(
            Op::Conditional, term,
            std::array{predicate(*term.operand(0)), expression(*term.operand(1)), expression(*term.operand(2))});
    case Kind::BindingDisplay: {
        std::vector<std::pair<lang::Name, const Term*>> fields;
        for (const lang::Term* field : term.operands()) {
            fields.emplace_back(field->operand(0)->name, expression(*field->operand(1)));
        }
        return binding(std::move(fields), spanOf(term));
    }
    case Kind::Comprehension:
    case Kind::Lambda:
    case Kind::Mu:
        return binder(term);
    case Kind::Let:
        return localDefinitions(term, false);
    case Kind::Select:
    case Kind::SelectIndex:
    case Kind::SelectTheta:
        return selection(term);
    case Kind::Theta:
        return theta(term, nullptr);
    default:
        return schemaAsSet(term);
    }
}

const Term* Elaborator::binder(const lang::Term& term) {
    const lang::Term& text = *term.operand(0);
    const Signature& signature = annotationOf(text).signature;
    const Bound bound = bind(signature.components);
    const Term* constraint = constraintOf(text, bound.values);
    const Scope scope(*this, signature, bound.values);
    if (term.kind == Kind::Lambda) {
        const std::array operands{constraint, characteristicTuple(text), expression(*term.operand(1))};
        const Type* type = builder_.relationType(operands[1]->type, operands[2]->type);
        return builder_.make(
            {.op = Op::Lambda, .type = type, .span = spanOf(term), .operands = operands, .bound = bound.variables});
    }
    const Term* body = nullptr;
    if (term.kind == Kind::Comprehension || term.kind == Kind::Mu) {
        body = term.operandCount == 2 ? expression(*term.operand(1)) : characteristicTuple(text);
    } else {
        body = predicate(*term.operand(1));
    }
    return builder_.binder(operatorFor(term.kind), bound.variables, constraint, body, spanOf(term));
}

const Term* Elaborator::schemaQuantifier(const lang::Term& term, const Values& values) {
    const lang::Term& text = *term.operand(0);
    const Signature& signature = annotationOf(text).signature;
    Bound bound = bind(signature.components);
    const Term* constraint = constraintOf(text, bound.values);
    const Scope scope(*this, dialect_ == lang::Dialect::Spivey ? Signature{} : signature, bound.values);
    bound.values.insert(values.begin(), values.end());
    const Term* body = schemaPredicate(*term.operand(1), bound.values, Origin::Inclusion);
    return withOrigin(builder_.binder(operatorFor(term.kind), bound.variables, constraint, body, spanOf(term)),
                      Origin::SchemaOperator);
}

const Term* Elaborator::localDefinitions(const lang::Term& term, bool isPredicate) {
    const lang::Term& text = *term.operand(0);
    std::vector<const Term*> operands;
    for (const lang::Term* definition : text.declarations()) {
        operands.push_back(expression(*definition->operand(1)));
    }
    const Signature& signature = annotationOf(text).signature;
    const Bound bound = bind(signature.components);
    const Scope scope(*this, signature, bound.values);
    operands.push_back(isPredicate ? predicate(*term.operand(1)) : expression(*term.operand(1)));
    return builder_.make({.op = Op::Let,
                          .type = operands.back()->type,
                          .span = spanOf(term),
                          .operands = operands,
                          .bound = bound.variables});
}

const Term* Elaborator::characteristicTuple(const lang::Term& text) {
    std::vector<const Term*> parts;
    for (const lang::Term* declaration : text.declarations()) {
        if (declaration->isInclusion()) {
            parts.push_back(theta(*declaration, nullptr));
            continue;
        }
        for (const lang::Term* name : declaration->declaredNames()) {
            parts.push_back(variableNamed(name->name, spanOf(*name)));
        }
    }
    if (parts.empty()) {
        return binding({}, {});
    }
    return parts.size() == 1 ? parts[0] : builder_.tuple(parts);
}

const Term* Elaborator::binding(std::vector<std::pair<lang::Name, const Term*>> fields, Span span) {
    std::ranges::sort(fields, {}, [&](const auto& field) { return names_[field.first]; });
    std::vector<Identifier> names;
    std::vector<const Type*> types;
    std::vector<const Term*> values;
    for (const auto& [name, value] : fields) {
        names.push_back(names_[name]);
        types.push_back(value->type);
        values.push_back(value);
    }
    return builder_.make(
        {.op = Op::Binding, .type = builder_.bindingType(names, types), .span = span, .operands = values});
}

const Term* Elaborator::theta(const lang::Term& term, const Term* selectedFrom) {
    std::vector<std::pair<lang::Name, const Term*>> fields;
    for (const ThetaField& each : annotationOf(term).theta) {
        fields.emplace_back(each.field, selectedFrom != nullptr ? selectField(selectedFrom, each.variable, {})
                                                                : variableNamed(each.variable, {}));
    }
    return binding(std::move(fields), spanOf(term));
}

const Term* Elaborator::selectField(const Term* whole, lang::Name field, Span span) {
    const auto position = std::ranges::lower_bound(whole->type->fields, names_[field]) - whole->type->fields.begin();
    return builder_.select(whole, static_cast<std::uint32_t>(position), span);
}

const Term* Elaborator::selection(const lang::Term& term) {
    const Term* whole = expression(*term.operand(0));
    const lang::Name selector = term.operand(1)->name;
    if (term.kind == Kind::SelectIndex) {
        return builder_.select(whole, static_cast<std::uint32_t>(std::stoul(std::string(names_[selector].word)) - 1),
                               spanOf(term));
    }
    return term.kind == Kind::Select ? selectField(whole, selector, spanOf(term)) : theta(term, whole);
}

} // namespace zrule::checker
