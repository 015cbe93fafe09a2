// Declarations and the schema calculus.

#include "checker/codes.hpp"
#include "checker/infer/inference.hpp"
#include "checker/infer/schema_conventions.hpp"

#include <fmt/core.h>

#include <set>

namespace zrule::checker {
namespace {

using lang::Kind;
using Components = std::vector<Component>;

constexpr Signature faulty{{}, true};

std::vector<lang::Name> namesOf(const Signature& signature) {
    std::vector<lang::Name> names;
    std::ranges::transform(signature.components, std::back_inserter(names), &Component::name);
    return names;
}

template <typename Test>
Components without(const Signature& signature, Test isDropped) {
    Components kept;
    std::ranges::remove_copy_if(signature.components, std::back_inserter(kept), isDropped);
    return kept;
}

} // namespace

Signature Inference::keep(std::span<const Component> components, bool isPartial) {
    return {scratch_.copy(components), isPartial};
}

// The first declaration of each name stands, and later ones must agree with it.
Signature Inference::merge(std::span<const Component> components, bool isPartial, const lang::Term& where) {
    Components merged;
    merged.reserve(components.size());
    for (const Component& component : components) {
        std::uint32_t& position = mergePositions_[component.name];
        if (position == 0) {
            merged.push_back(component);
            position = static_cast<std::uint32_t>(merged.size());
            continue;
        }
        Component& first = merged[position - 1];
        tie(originOf(first.span, first.name), originOf(component.span, component.name));
        if (!unifier_.unify(first.type, component.type)) {
            reportConflict(first, component, where);
            first.type = types_.error();
        }
    }
    // An operation may declare x and x' each by itself.
    for (const Component& component : log_ != nullptr ? std::span(merged) : std::span<Component>()) {
        const std::uint32_t before = mergePositions_.at(names_.withoutLastStroke(component.name));
        if (before != 0 && names_[component.name].endsIn('\'')) {
            tie(originOf(merged[before - 1].span, component.name), originOf(component.span, component.name));
        }
    }
    for (const Component& component : merged) {
        mergePositions_[component.name] = 0;
    }
    return keep(merged, isPartial);
}

Signature Inference::decorate(const Signature& schema, std::string_view strokes) {
    if (strokes.empty()) {
        return schema;
    }
    Components components(schema.components.begin(), schema.components.end());
    for (Component& component : components) {
        component.name = names_.decorate(component.name, strokes);
    }
    return keep(components, schema.isPartial);
}

Signature Inference::checkDeclarations(const lang::Term& text) {
    Components components;
    bool isPartial = false;
    for (const lang::Term* declaration : text.declarations()) {
        if (declaration->isInclusion()) {
            const Signature included = checkSchema(*declaration);
            components.insert(components.end(), included.components.begin(), included.components.end());
            isPartial = isPartial || included.isPartial;
            continue;
        }
        const lang::Term& right = *declaration->lastOperand();
        const TypeTerm* type =
            declaration->kind == Kind::Definition ? checkExpression(right) : checkSet(right, "what follows the colon");
        for (const lang::Term* name : declaration->declaredNames()) {
            checkOperatorType(*name, type);
            components.push_back({name->name, type, name->span});
            noteVariable(*name, originOf(name->span, name->name), type, true);
        }
    }
    const Signature signature = merge(components, isPartial, text);
    noteScope(text, signature);
    if (Annotation* annotation = annotate(text)) {
        annotation->signature = signature;
    }
    return signature;
}

Signature Inference::checkLetDefinitions(const lang::Term& text) {
    std::vector<lang::Name> defined;
    for (const lang::Term* definition : text.declarations()) {
        if (definition->kind != Kind::Definition) {
            error(codes::badLet, definition->span, "a local definition has the form `name == value`");
        } else if (const lang::Term& name = *definition->operand(0);
                   std::ranges::find(defined, name.name) != defined.end()) {
            error(codes::redeclared, name.span, fmt::format("`{}` has a local definition already", spell(name.name)));
        } else {
            defined.push_back(name.name);
        }
    }
    if (!text.predicates().empty() || text.declarations().empty()) {
        error(codes::badLet, text.span, "only local definitions can stand here");
    }
    return defined.size() == text.declarations().size() ? checkDeclarations(text) : faulty;
}

Signature Inference::checkSchema(const lang::Term& term) {
    const Signature signature = inferSchema(term);
    if (Annotation* annotation = annotate(term)) {
        annotation->signature = signature;
    }
    if (signature.isPartial) {
        unifier_.noteError();
    }
    schemas_[&term] = signature;
    return signature;
}

Signature Inference::inferSchema(const lang::Term& term) {
    switch (term.kind) {
    case Kind::Name:
        return schemaOfName(term);
    case Kind::Construction: {
        const Signature signature = checkDeclarations(*term.operand(0));
        const Environment::Scope scope(environment_, signature);
        checkPredicates(*term.operand(0));
        return signature;
    }
    case Kind::Not:
    case Kind::And:
    case Kind::Or:
    case Kind::Implies:
    case Kind::Iff:
    case Kind::Project:
        return checkConnective(term);
    case Kind::Forall:
    case Kind::Exists:
    case Kind::ExistsOne:
        return checkSchemaQuantifier(term);
    case Kind::Decorate:
        return decorate(checkSchema(*term.operand(0)), names_[term.name].decoration);
    case Kind::Rename:
        return checkRenaming(term, checkSchema(*term.operand(0)));
    case Kind::Hide:
    case Kind::Precondition:
        return checkHiding(term);
    case Kind::Compose:
    case Kind::Pipe:
        return checkComposition(term);
    default:
        break;
    }
    if (term.kind != Kind::Let && lang::isPlainlyPredicate(term)) {
        error(codes::notASchema, term.span, "expected a declaration or a schema, but this is a predicate")
            .suggest(paragraph_->kind == lang::ParagraphKind::SchemaDefinition
                         ? "to constrain a schema, write `[Schema | predicate]`"
                         : fmt::format("predicates follow `{}` in a box, and `|` elsewhere", symbol("\\where")));
        return faulty;
    }
    return schemaOfType(checkExpression(term), term);
}

Signature Inference::schemaOfName(const lang::Term& term) {
    const Meaning meaning = lookUp(term.name, term);
    if (meaning.global != nullptr && meaning.global->kind == GlobalKind::Schema) {
        return schemaOfGlobal(*meaning.global, term);
    }
    if (meaning.global == nullptr && meaning.localType == nullptr) {
        return faulty;
    }
    const TypeTerm* type = checkExpression(term);
    if (isSpivey()) {
        noteDeclaration(error(codes::notASchema, term.span, fmt::format("`{}` is not a schema", spell(term.name)))
                            .with("found", describe(type))
                            .with("wanted", "a schema"),
                        term);
        return faulty;
    }
    return schemaOfType(type, term);
}

Signature Inference::schemaOfGlobal(const Global& schema, const lang::Term& use) {
    const Instance instance = instantiate(schema, use, use.operands());
    Signature signature = schema.signature;
    if (schema.parameterCount > 0) {
        Components components(signature.components.begin(), signature.components.end());
        for (Component& component : components) {
            component.type = types_.substitute(component.type, instance.all());
        }
        signature = keep(components, signature.isPartial);
    }
    return decorate(signature, names_[use.name].decoration.substr(names_[schema.name].decoration.size()));
}

// In ISO Z any set of bindings is a schema.
Signature Inference::schemaOfType(const TypeTerm* type, const lang::Term& term) {
    const TypeTerm* set = unifier_.structure(type);
    const TypeTerm* binding = set->form == TypeForm::Power ? unifier_.structure(set->parts[0]) : set;
    if (binding->form == TypeForm::Error || postpones(binding)) {
        return faulty;
    }
    if (set->form != TypeForm::Power || binding->form != TypeForm::Binding) {
        noteDeclaration(error(codes::notASchema, term.span, "expected a schema")
                            .with("found", describe(type))
                            .with("wanted", "a schema"),
                        term);
        return faulty;
    }
    Components components;
    for (std::size_t index = 0; index < binding->fields.size(); ++index) {
        components.push_back({binding->fields[index], binding->parts[index], term.span});
    }
    tieFields(components);
    return keep(components, false);
}

// A component keeps an abbreviation such as `seq X` only where every binding of the result is sure to fit it.
Signature Inference::checkConnective(const lang::Term& term) {
    const Signature left = checkSchema(*term.operand(0));
    const Signature right = term.kind == Kind::Not ? Signature{} : checkSchema(*term.operand(1));
    Components all(left.components.begin(), left.components.end());
    all.insert(all.end(), right.components.begin(), right.components.end());
    const Signature merged = merge(all, left.isPartial || right.isPartial, term);
    if (term.kind == Kind::And || term.kind == Kind::Project) {
        return term.kind == Kind::And ? merged : right;
    }
    Components components(merged.components.begin(), merged.components.end());
    const ComponentIndex onRight(right);
    for (std::size_t index = 0; index < components.size(); ++index) {
        Component& component = components[index];
        const Component* inBoth =
            term.kind == Kind::Or && index < left.components.size() ? onRight.find(component.name) : nullptr;
        component.type = inBoth != nullptr ? unifier_.common(component.type, inBoth->type) : component.type->expanded;
    }
    return keep(components, merged.isPartial);
}

Signature Inference::checkSchemaQuantifier(const lang::Term& term) {
    const Signature bound = checkDeclarations(*term.operand(0));
    std::optional<Environment::Scope> scope(std::in_place, environment_, bound);
    checkPredicates(*term.operand(0));
    // To Spivey the variables are hidden from the schema, but are not in scope inside it.
    if (isSpivey()) {
        scope.reset();
    }
    const Signature body = checkSchema(*term.operand(1));
    for (const Component& variable : bound.components) {
        const Component* hidden = body.find(variable.name);
        if (hidden != nullptr) {
            tie(originOf(hidden->span, hidden->name), originOf(variable.span, variable.name));
        }
        if (hidden != nullptr && !unifier_.unify(hidden->type, variable.type)) {
            reportConflict(*hidden, variable, term);
        } else if (hidden == nullptr && isSpivey() && !body.isPartial) {
            reportNoComponent(variable.name, *term.operand(0), namesOf(body), "schema");
        }
    }
    const auto isBound = [&](const Component& component) { return bound.find(component.name) != nullptr; };
    return keep(without(body, isBound), body.isPartial || bound.isPartial);
}

Signature Inference::checkRenaming(const lang::Term& term, const Signature& schema) {
    bool isPartial = schema.isPartial;
    for (std::size_t index = 2; index < term.operandCount; index += 2) {
        const lang::Term& old = *term.operand(index);
        if (const Component* component = log_ != nullptr ? schema.find(old.name) : nullptr) {
            const lang::Term& fresh = *term.operand(index - 1);
            noteVariable(old, originOf(component->span, old.name), component->type);
            noteVariable(fresh, originOf(component->span, fresh.name), component->type,
                         names_.base(fresh.name) != names_.base(old.name));
        }
        // ISO Z lets a renaming name what is not there, but not one name twice. Spivey's rule is the other way round.
        if (schema.find(old.name) == nullptr && dialect() != lang::Dialect::Standard && !schema.isPartial) {
            reportNoComponent(old.name, old, namesOf(schema), "schema");
            isPartial = true;
        }
        for (std::size_t before = 2; before < index && !isSpivey(); before += 2) {
            if (term.operand(before)->name == old.name) {
                error(codes::redeclared, old.span, fmt::format("`{}` is renamed already", spell(old.name)));
            }
        }
    }
    Components components(schema.components.begin(), schema.components.end());
    for (Component& component : components) {
        component.name = renamed(term, component.name);
    }
    return merge(components, isPartial, term);
}

Signature Inference::checkHiding(const lang::Term& term) {
    const Signature schema = checkSchema(*term.operand(0));
    const lang::Terms hidden = term.operands().subspan(1);
    for (const lang::Term* name : hidden) {
        if (const Component* component = schema.find(name->name)) {
            noteVariable(*name, originOf(component->span, name->name), component->type);
        } else if (!schema.isPartial) {
            reportNoComponent(name->name, *name, namesOf(schema), "schema");
        }
    }
    const auto isHidden = [&](const Component& component) {
        return term.kind == Kind::Precondition
                   ? isHiddenByPrecondition(names_, dialect(), component.name)
                   : std::ranges::find(hidden, component.name, &lang::Term::name) != hidden.end();
    };
    return keep(without(schema, isHidden), schema.isPartial);
}

Signature Inference::checkComposition(const lang::Term& term) {
    const std::size_t earlier = diagnostics_->size();
    const Signature left = checkSchema(*term.operand(0));
    const Signature right = checkSchema(*term.operand(1));
    if (term.kind == Kind::Compose && diagnostics_->size() > earlier &&
        (*diagnostics_)[earlier].code == &codes::notASchema) {
        (*diagnostics_)[earlier].suggest(
            fmt::format("`{}` composes schemas; for relations, write `{}`", symbol("\\semi"), symbol("\\comp")));
        diagnostics_->resize(earlier + 1);
    }
    const std::vector<ComponentPair> joined = joinedComponents(names_, term.kind, dialect(), left, right);
    for (const ComponentPair& pair : joined) {
        if (!unifier_.unify(pair.left->type, pair.right->type)) {
            error(codes::conflictingTypes, term.span,
                  fmt::format("`{}` on the left and `{}` on the right have different types", spell(pair.left->name),
                              spell(pair.right->name)))
                .with("found", describe(pair.right->type))
                .with("wanted", describe(pair.left->type));
        }
    }
    std::set<const Component*> hiddenOnLeft;
    std::set<const Component*> hiddenOnRight;
    for (const ComponentPair& pair : joined) {
        tie(originOf(pair.left->span, pair.left->name), originOf(pair.right->span, pair.right->name));
        hiddenOnLeft.insert(pair.left);
        hiddenOnRight.insert(pair.right);
    }
    Components components = without(left, [&](const Component& each) { return hiddenOnLeft.contains(&each); });
    const Components fromRight = without(right, [&](const Component& each) { return hiddenOnRight.contains(&each); });
    components.insert(components.end(), fromRight.begin(), fromRight.end());
    return merge(components, left.isPartial || right.isPartial, term);
}

// The binding has the names of the plain schema, and the values of the decorated and renamed ones: in scope, or in the
// binding `selectedFrom`. `isChecked` says that the schema has been checked as an inclusion.
const TypeTerm* Inference::checkTheta(const lang::Term& schema, const lang::Term& whole, const TypeTerm* selectedFrom,
                                      bool isChecked) {
    const bool isRenamed =
        schema.kind == Kind::Rename && schema.parentheses == 0 && (dialect() != lang::Dialect::Standard || !isChecked);
    const lang::Term* plain = isRenamed ? schema.operand(0) : &schema;
    std::string strokes;
    for (; plain->kind == Kind::Decorate && plain->parentheses == 0; plain = plain->operand(0)) {
        strokes.insert(0, names_[plain->name].decoration);
    }
    const std::size_t earlier = diagnostics_->size();
    const Global* named = nullptr;
    if (plain->kind == Kind::Name && environment_.findLocal(plain->name) == nullptr) {
        named = globals_.find(plain->name, *paragraph_, *diagnostics_);
    }
    Signature signature;
    if (named != nullptr && named->kind == GlobalKind::Schema) {
        strokes.insert(0, names_[plain->name].decoration.substr(names_[named->name].decoration.size()));
        signature = named->signature;
        noteGlobal(*plain, *named, *paragraph_);
    } else {
        named = nullptr;
        signature = isChecked ? schemas_.at(plain) : checkSchema(*plain);
    }
    if (isRenamed && !isChecked) {
        checkRenaming(schema, decorate(signature, strokes));
    }
    // Only ISO Z asks that the variables have the types that the schema gives them.
    const bool mustAgree = dialect() == lang::Dialect::Standard && !isChecked;
    const Signature declared = mustAgree && named != nullptr ? schemaOfGlobal(*named, *plain) : signature;
    Components fields;
    std::vector<ThetaField> sources;
    for (const Component& component : signature.components) {
        const lang::Name decorated = names_.decorate(component.name, strokes);
        const lang::Name variable = isRenamed ? renamed(schema, decorated) : decorated;
        const TypeTerm* type = selectedFrom != nullptr ? selectField(selectedFrom, variable, whole)
                                                       : typeOfVariable(variable, whole, component.span);
        if (selectedFrom != nullptr) {
            tie(originOf(component.span, variable), originOf(selectedFrom, variable));
        }
        if (const TypeTerm* wanted = declared.components[fields.size()].type;
            mustAgree && !unifier_.unify(type, wanted)) {
            mismatch(whole, fmt::format("`{}` does not have the type that this schema gives it", spell(variable)), type,
                     wanted);
        }
        if (diagnostics_->size() > earlier) {
            return types_.error();
        }
        fields.push_back({component.name, type, component.span});
        sources.push_back({component.name, variable});
    }
    if (Annotation* annotation = annotate(whole)) {
        annotation->theta = scratch_.copyAll(sources);
    }
    if (signature.isPartial) {
        return types_.error();
    }
    const TypeTerm* binding = unifier_.resolve(bindingOf(fields));
    const bool keepsName =
        named != nullptr && named->isAbbreviation && named->parameterCount == 0 && options_.keepAbbreviations;
    return keepsName && types_.unfold(types_.alias(named, {})) == binding ? types_.alias(named, {}) : binding;
}

void Inference::checkOperatorType(const lang::Term& name, const TypeTerm* type) {
    if (name.op == nullptr || name.op->category == lang::OperatorCategory::Generic || type->hasError || !isSpivey()) {
        return;
    }
    const auto pairIn = [&](const TypeTerm* candidate) {
        const TypeTerm* pair = unifier_.structure(candidate);
        return pair->form == TypeForm::Product && pair->parts.size() == 2 ? pair : nullptr;
    };
    const bool isRelation = name.op->category == lang::OperatorCategory::Relation;
    const TypeTerm* set = unifier_.structure(type);
    const TypeTerm* pair = set->form == TypeForm::Power ? pairIn(set->parts[0]) : nullptr;
    bool fits = pair != nullptr;
    if (isRelation && !name.op->isInfix()) {
        fits = set->form == TypeForm::Power;
    } else if (!isRelation && name.op->isInfix()) {
        fits = pair != nullptr && pairIn(pair->parts[0]) != nullptr;
    }
    if (!fits) {
        report(*diagnostics_, codes::oddOperator, name.span,
               fmt::format("`{}` cannot be applied with this type", spell(name.name)))
            .with("found", describe(type))
            .with("wanted", fmt::format("a {} of {}", isRelation ? "relation" : "function",
                                        name.op->isInfix() ? "two operands" : "one operand"));
    }
}

} // namespace zrule::checker
