#include "checker/elaborate/elaborator.hpp"

#include <numeric>
#include <utility>

namespace zrule::checker {

using lang::ParagraphKind;

Elaborator::Elaborator(lang::Document& document, DocumentChecker& checker, Builder& builder, Definitions& definitions)
    : document_(document), names_(document.names), checker_(checker), builder_(builder), definitions_(definitions) {}

Elaborator::Scope::Scope(Elaborator& elaborator, const Signature& signature, const Values& values)
    : elaborator_(elaborator) {
    for (const Component& component : signature.components) {
        hidden_.emplace_back(component.name,
                             std::exchange(elaborator.scope_[component.name], values.at(component.name.id)));
    }
}

Elaborator::Scope::~Scope() {
    for (auto entry = hidden_.rbegin(); entry != hidden_.rend(); ++entry) {
        elaborator_.scope_[entry->first] = entry->second;
    }
}

const Annotation& Elaborator::annotationOf(const lang::Term& term) const {
    static constexpr Annotation none;
    const Annotations& annotations = checker_.inference().annotations();
    const auto found = annotations.find(&term);
    return found == annotations.end() ? none : found->second;
}

Elaborator::Entity& Elaborator::entityOf(const Global& global) {
    if (global.serial >= entities_.size()) {
        entities_.resize(global.serial + 1);
    }
    return entities_[global.serial];
}

const Type* Elaborator::coreType(const TypeTerm* type) {
    type = checker_.inference().unifier().resolve(type->expanded);
    if (const auto known = coreTypes_.find(type); known != coreTypes_.end()) {
        return known->second;
    }
    std::vector<std::size_t> order(type->parts.size());
    std::iota(order.begin(), order.end(), 0);
    std::vector<Identifier> fields;
    if (type->form == TypeForm::Binding) {
        std::ranges::sort(order, {}, [&](std::size_t index) { return names_[type->fields[index]]; });
        std::ranges::transform(order, std::back_inserter(fields),
                               [&](std::size_t index) { return names_[type->fields[index]]; });
    }
    std::vector<const Type*> parts;
    std::ranges::transform(order, std::back_inserter(parts),
                           [&](std::size_t index) { return coreType(type->parts[index]); });
    const Type* result = nullptr;
    switch (type->form) {
    case TypeForm::Given:
        addGivenSet(*type->global);
        result = type->global->isToolkit ? builder_.integerType() : entityOf(*type->global).given->type;
        break;
    case TypeForm::Parameter:
        result = builder_.parameterType(type->index);
        break;
    case TypeForm::Power:
        result = builder_.powerType(parts[0]);
        break;
    case TypeForm::Product:
        result = builder_.productType(parts);
        break;
    case TypeForm::Binding:
        result = builder_.bindingType(fields, parts);
        break;
    default:
        throw std::logic_error("a checked paragraph has a type that is not settled");
    }
    typeTerms_.emplace(result, type);
    return coreTypes_.emplace(type, result).first->second;
}

const TypeTerm* Elaborator::typeTerm(const Type* type) {
    if (const auto known = typeTerms_.find(type); known != typeTerms_.end()) {
        return known->second;
    }
    TypeStore& types = checker_.types();
    std::vector<const TypeTerm*> parts;
    std::ranges::transform(type->parts, std::back_inserter(parts), [&](const Type* part) { return typeTerm(part); });
    if (type->kind != TypeKind::Binding) {
        return type->isSet() ? types.power(parts[0]) : types.product(parts);
    }
    std::vector<Component> components;
    components.reserve(parts.size());
    for (std::size_t index = 0; index < parts.size(); ++index) {
        components.push_back({names_.intern(type->fields[index]), parts[index]});
    }
    return types.binding(components);
}

const Term* Elaborator::loneTerm(const lang::Paragraph& paragraph, bool isPredicate, const Signature& scope,
                                 Variables variables) {
    dialect_ = paragraph.dialect;
    inToolkit_ = false;
    Values values;
    for (std::size_t index = 0; index < variables.size(); ++index) {
        values[scope.components[index].name.id] = builder_.reference(variables[index]);
    }
    const Scope inner(*this, scope, values);
    return isPredicate ? predicate(*paragraph.body) : expression(*paragraph.body);
}

void Elaborator::addParagraph(const lang::Paragraph& paragraph, std::span<const Global* const> globals) {
    dialect_ = paragraph.dialect;
    inToolkit_ = document_.sections[paragraph.section].isToolkit;
    std::vector<Component> parameters;
    for (const lang::Term* formal : paragraph.formals) {
        const TypeTerm* member = checker_.types().parameter(static_cast<std::uint32_t>(parameters.size()));
        parameters.push_back({formal->name, checker_.types().power(member), spanOf(*formal)});
    }
    const Bound bound = bind(parameters);
    const Variables formals = builder_.arena().copyAll(bound.variables);
    const Scope scope(*this, {parameters}, bound.values);
    switch (paragraph.kind) {
    case ParagraphKind::Given:
        for (const Global* global : globals) {
            addGivenSet(*global);
        }
        break;
    case ParagraphKind::FreeTypes:
        addFreeTypes(paragraph, globals);
        break;
    case ParagraphKind::Abbreviation:
        addAbbreviation(paragraph, *globals.front(), formals);
        break;
    case ParagraphKind::SchemaDefinition:
    case ParagraphKind::SchemaBox:
        addSchema(paragraph, *globals.front(), formals);
        break;
    case ParagraphKind::AxiomBox:
    case ParagraphKind::GenericBox:
        inToolkit_ ? addToolkitNames(paragraph, formals) : addAxioms(paragraph, globals, formals);
        break;
    case ParagraphKind::Predicate:
    case ParagraphKind::Conjecture:
        addClaim(paragraph, formals);
        break;
    case ParagraphKind::Requirement:
        addRequirement(paragraph, *globals.front());
        break;
    case ParagraphKind::Hint: {
        Hint& hint = definitions_.hints.emplace_back(Hint{paragraph.span, std::string(paragraph.label)});
        for (const lang::Term* theorem : paragraph.items) {
            hint.theorems.emplace_back(names_[theorem->name].word);
        }
        break;
    }
    case ParagraphKind::Allowance:
        definitions_.allowances.push_back(
            {paragraph.span, std::string(paragraph.label), std::string(names_[paragraph.name->name].word)});
        break;
    default:
        break;
    }
}

// The toolkit's one given set is the integers.
void Elaborator::addGivenSet(const Global& global) {
    Entity& entity = entityOf(global);
    if (global.isToolkit || entity.given != nullptr) {
        return;
    }
    entity.given = builder_.arena().make(GivenSet{.name = names_[global.name], .span = global.span});
    entity.given->type = builder_.givenType(entity.given);
    typeTerms_.emplace(entity.given->type, global.type->parts[0]);
    definitions_.givenSets.push_back(entity.given);
}

// The globals are the types, and then all their branches.
void Elaborator::addFreeTypes(const lang::Paragraph& paragraph, std::span<const Global* const> globals) {
    const std::size_t typeCount = paragraph.items.size();
    for (const Global* type : globals.first(typeCount)) {
        addGivenSet(*type);
    }
    std::size_t next = typeCount;
    for (std::size_t index = 0; index < typeCount; ++index) {
        GivenSet* owner = entityOf(*globals[index]).given;
        std::vector<const Branch*> branches(owner->branches.begin(), owner->branches.end());
        for (const lang::Term* written : paragraph.items[index]->operands().subspan(1)) {
            const Global& global = *globals[next++];
            const Term* domain = written->operandCount == 2 ? expression(*written->operand(1)) : nullptr;
            branches.push_back(builder_.arena().make(
                Branch{names_[global.name], global.span, owner, static_cast<std::uint32_t>(branches.size()), domain}));
            entityOf(global).branch = branches.back();
        }
        owner->branches = builder_.arena().copyAll(branches);
    }
}

void Elaborator::addAbbreviation(const lang::Paragraph& paragraph, const Global& global, Variables formals) {
    const Term* definition = expression(*paragraph.body);
    Entity& entity = entityOf(global);
    if (inToolkit_) {
        entity.formals = formals;
        entity.meaning = definition;
        return;
    }
    entity.constant =
        builder_.arena().make(Constant{names_[global.name], global.span, definition->type, formals, definition});
    definitions_.constants.push_back(entity.constant);
}

void Elaborator::addSchema(const lang::Paragraph& paragraph, const Global& global, Variables formals) {
    const Bound bound = bind(global.signature.components);
    const Term* body = paragraph.kind == ParagraphKind::SchemaBox
                           ? constraintOf(*paragraph.body, bound.values)
                           : schemaPredicate(*paragraph.body, bound.values, Origin::Inclusion);
    const Schema* schema = builder_.arena().make(
        Schema{names_[global.name], global.span, formals, builder_.arena().copyAll(bound.variables), body});
    entityOf(global).schema = schema;
    definitions_.schemas.push_back(schema);
}

void Elaborator::addAxioms(const lang::Paragraph& paragraph, std::span<const Global* const> globals,
                           Variables formals) {
    Axiom* axiom = builder_.arena().make(Axiom{.span = paragraph.span, .formals = formals});
    const std::vector<const Term*> ownActuals = builder_.references(formals);
    std::vector<const Constant*> constants;
    Values values;
    for (const Global* global : globals) {
        constants.push_back(builder_.arena().make(
            Constant{names_[global->name], global->span, coreType(global->type), formals, nullptr, axiom}));
        entityOf(*global).constant = constants.back();
        values[global->name.id] = referenceTo(*global, ownActuals, {});
    }
    axiom->constants = builder_.arena().copyAll(constants);
    axiom->predicate = constraintOf(*paragraph.body, values);
    definitions_.constants.insert(definitions_.constants.end(), constants.begin(), constants.end());
    definitions_.axioms.push_back(axiom);
}

void Elaborator::addToolkitNames(const lang::Paragraph& paragraph, Variables formals) {
    for (const lang::Term* declaration : paragraph.body->declarations()) {
        const Term* declared = expression(*declaration->lastOperand());
        for (const lang::Term* name : declaration->declaredNames()) {
            entityOf(*checker_.environment().findInToolkit(name->name)) = {
                .toolkit = findToolkitOperator(names_[name->name]), .formals = formals, .meaning = declared};
        }
    }
}

void Elaborator::addClaim(const lang::Paragraph& paragraph, Variables formals) {
    const Term* claim = nullptr;
    if (paragraph.items.empty()) {
        claim = predicate(*paragraph.body);
    } else {
        const Signature& signature = annotationOf(*paragraph.items[0]).signature;
        const Bound bound = bind(signature.components);
        const Term* hypothesis = schemaPredicate(*paragraph.items[0], bound.values, Origin::Inclusion);
        const Scope scope(*this, signature, bound.values);
        claim = builder_.binder(Op::Forall, bound.variables, hypothesis, predicate(*paragraph.body), paragraph.span);
    }
    if (paragraph.kind == ParagraphKind::Conjecture) {
        definitions_.theorems.push_back(
            builder_.arena().make(Theorem{paragraph.label, paragraph.span, formals, claim}));
    } else {
        definitions_.axioms.push_back(builder_.arena().make(Axiom{.span = paragraph.span, .predicate = claim}));
    }
}

void Elaborator::addRequirement(const lang::Paragraph& paragraph, const Global& operation) {
    Requirement requirement{.span = paragraph.span, .operation = entityOf(operation).schema};
    for (const lang::Term* property : paragraph.items) {
        (names_[property->name].word == "total" ? requirement.total : requirement.deterministic) = true;
    }
    definitions_.requirements.push_back(requirement);
}

} // namespace zrule::checker
