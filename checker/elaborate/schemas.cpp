// The schema calculus becomes predicate logic: each schema expression is turned into the predicate that says that
// some values for its components make one of its bindings.

#include "checker/elaborate/elaborator.hpp"
#include "checker/infer/schema_conventions.hpp"

#include <array>

namespace zrule::checker {

using lang::Kind;

const Term* Elaborator::withOrigin(const Term* term, Origin origin) {
    Term marked = *term;
    marked.origin = origin;
    return builder_.make(marked);
}

const Term* Elaborator::frame(const Term* after, const Term* before, Span span) {
    return builder_.make(
        {.op = Op::Equal, .origin = Origin::Frame, .span = span, .operands = std::array{after, before}});
}

Elaborator::Bound Elaborator::bind(std::span<const Component> components) {
    Bound bound;
    for (const Component& component : components) {
        bound.variables.push_back(
            builder_.variable(names_[component.name], coreType(component.type), inToolkit_ ? Span{} : component.span));
        bound.values[component.name.id] = builder_.reference(bound.variables.back());
    }
    return bound;
}

// The sets of the declarations are outside the scope of the variables, and the predicates inside it.
const Term* Elaborator::constraintOf(const lang::Term& text, const Values& values) {
    std::vector<const Term*> conjuncts;
    for (const lang::Term* declaration : text.declarations()) {
        if (declaration->isInclusion()) {
            conjuncts.push_back(schemaPredicate(*declaration, values, Origin::Inclusion));
            continue;
        }
        const Term* right = expression(*declaration->lastOperand());
        for (const lang::Term* name : declaration->declaredNames()) {
            Term value = *values.at(name->name.id);
            value.span = spanOf(*name);
            conjuncts.push_back(builder_.make({.op = declaration->kind == Kind::Declaration ? Op::Member : Op::Equal,
                                               .origin = Origin::Declaration,
                                               .span = spanOf(*declaration),
                                               .operands = std::array{builder_.make(value), right}}));
        }
    }
    const Scope scope(*this, annotationOf(text).signature, values);
    for (const lang::Term* each : text.predicates()) {
        conjuncts.push_back(predicate(*each));
    }
    return builder_.conjunction(conjuncts, spanOf(text));
}

const Term* Elaborator::schemaReference(const Global& schema, Terms actuals, std::string_view strokes,
                                        const Values& values, Origin origin, Span span) {
    const auto valueOf = [&](const Component& component, std::string_view prime) {
        return values.at(names_.decorate(names_.decorate(component.name, prime), strokes).id);
    };
    if (schema.impliedBy == nullptr) {
        std::vector<const Term*> operands(actuals.begin(), actuals.end());
        for (const Component& component : schema.signature.components) {
            operands.push_back(valueOf(component, ""));
        }
        return builder_.make({.op = Op::SchemaRef,
                              .origin = origin,
                              .span = span,
                              .operands = operands,
                              .schema = entityOf(schema).schema});
    }
    const Global& state = *schema.impliedBy;
    std::vector conjuncts{schemaReference(state, actuals, strokes, values, origin, span),
                          schemaReference(state, actuals, "'" + std::string(strokes), values, origin, span)};
    if (names_[schema.name].word.starts_with("\\Xi ")) {
        for (const Component& component : state.signature.components) {
            conjuncts.push_back(frame(valueOf(component, "'"), valueOf(component, ""), span));
        }
    }
    return builder_.make({.op = Op::And, .origin = origin, .span = span, .operands = conjuncts});
}

const Term* Elaborator::schemaPredicate(const lang::Term& term, const Values& values, Origin origin) {
    const Annotation& annotation = annotationOf(term);
    switch (term.kind) {
    case Kind::Name:
        if (const Global* schema = annotation.global; schema != nullptr && schema->kind == GlobalKind::Schema) {
            const std::string_view strokes =
                names_[term.name].decoration.substr(names_[schema->name].decoration.size());
            return schemaReference(*schema, actualsOf(term, term.operands()), strokes, values, origin, spanOf(term));
        }
        break;
    case Kind::Construction:
        return constraintOf(*term.operand(0), values);
    case Kind::Not:
    case Kind::And:
    case Kind::Or:
    case Kind::Implies:
    case Kind::Iff:
        return connective(term, Origin::SchemaOperator,
                          [&](const lang::Term& operand) { return schemaPredicate(operand, values, origin); });
    case Kind::Forall:
    case Kind::Exists:
    case Kind::ExistsOne:
        return schemaQuantifier(term, values);
    case Kind::Decorate:
    case Kind::Rename: {
        Values inner;
        for (const Component& component : annotationOf(*term.operand(0)).signature.components) {
            const lang::Name outer = term.kind == Kind::Rename
                                         ? renamed(term, component.name)
                                         : names_.decorate(component.name, names_[term.name].decoration);
            inner[component.name.id] = values.at(outer.id);
        }
        return schemaPredicate(*term.operand(0), inner, origin);
    }
    case Kind::Hide:
    case Kind::Precondition:
    case Kind::Project:
        return hiding(term, values);
    case Kind::Compose:
    case Kind::Pipe:
        return composition(term, values);
    default:
        break;
    }
    return builder_.predicate(Op::Member, {bindingOf(annotation.signature, values, {}), expression(term)},
                              spanOf(term));
}

const Term* Elaborator::hiding(const lang::Term& term, const Values& values) {
    const Signature& kept = annotationOf(term).signature;
    std::vector<Component> hidden;
    std::ranges::copy_if(annotationOf(*term.operand(0)).signature.components, std::back_inserter(hidden),
                         [&](const Component& component) { return kept.find(component.name) == nullptr; });
    Bound bound = bind(hidden);
    bound.values.insert(values.begin(), values.end());
    const Term* body = schemaPredicate(*term.operand(0), bound.values, Origin::Inclusion);
    if (term.kind == Kind::Project) {
        const Term* right = schemaPredicate(*term.operand(1), values, Origin::Inclusion);
        body = withOrigin(builder_.predicate(Op::And, {body, right}, spanOf(term)), Origin::SchemaOperator);
    }
    if (hidden.empty()) {
        return body;
    }
    return withOrigin(builder_.binder(Op::Exists, bound.variables, builder_.truth(true), body, spanOf(term)),
                      Origin::SchemaOperator);
}

const Term* Elaborator::composition(const lang::Term& term, const Values& values) {
    Values left = values;
    Values right = values;
    std::vector<const Variable*> between;
    for (const ComponentPair& pair :
         joinedComponents(names_, term.kind, dialect_, annotationOf(*term.operand(0)).signature,
                          annotationOf(*term.operand(1)).signature)) {
        const lang::Name name = names_.decorate(names_.withoutLastStroke(pair.left->name), "_0");
        between.push_back(builder_.variable(names_[name], coreType(pair.left->type), pair.left->span));
        const Term* shared = builder_.reference(between.back());
        left[pair.left->name.id] = shared;
        right[pair.right->name.id] = shared;
    }
    const Term* first = schemaPredicate(*term.operand(0), left, Origin::Inclusion);
    const Term* second = schemaPredicate(*term.operand(1), right, Origin::Inclusion);
    const Term* both = withOrigin(builder_.predicate(Op::And, {first, second}, spanOf(term)), Origin::SchemaOperator);
    return withOrigin(builder_.binder(Op::Exists, between, builder_.truth(true), both, spanOf(term)),
                      Origin::Composition);
}

const Term* Elaborator::bindingOf(const Signature& signature, const Values& values, Span span) {
    std::vector<std::pair<lang::Name, const Term*>> fields;
    for (const Component& component : signature.components) {
        fields.emplace_back(component.name, values.at(component.name.id));
    }
    return binding(std::move(fields), span);
}

const Term* Elaborator::schemaAsSet(const lang::Term& term) {
    const Signature& signature = annotationOf(term).signature;
    const Bound bound = bind(signature.components);
    const Term* constraint = schemaPredicate(term, bound.values, Origin::Inclusion);
    return builder_.binder(Op::Comprehension, bound.variables, constraint, bindingOf(signature, bound.values, {}),
                           spanOf(term));
}

const Term* Elaborator::schemaAsPredicate(const lang::Term& term) {
    Values values;
    for (const Component& component : annotationOf(term).signature.components) {
        values[component.name.id] = variableNamed(component.name, {});
    }
    return schemaPredicate(term, values, Origin::Written);
}

} // namespace zrule::checker
