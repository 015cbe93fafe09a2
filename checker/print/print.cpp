// The core is printed by turning it back into syntax, so that one printer knows the notations.

#include "checker/print/print.hpp"

#include "checker/analysis/confinement.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"
#include "checker/core/toolkit_operators.hpp"
#include "checker/specification.hpp"
#include "spec-lang/print/term_printer.hpp"
#include "spec-lang/read/reader.hpp"
#include "spec-lang/toolkit/toolkit.hpp"

#include <map>
#include <set>

namespace zrule::checker {
namespace {

using lang::Kind;
using Syntax = const lang::Term*;
using SyntaxList = std::vector<Syntax>;

// The toolkit's operators, read once and never changed.
struct ToolkitSyntax {
    ToolkitSyntax() {
        lang::Diagnostics none;
        const lang::Reader reader(sources, document, {}, none);
        for (const lang::Section& section : document.sections) {
            for (const lang::Operator* op : section.operators) {
                if (lang::operatorIn(lang::Dialect::Mixed, *op, document.names)) {
                    operators[document.names[op->name].word] = op;
                }
            }
        }
    }

    lang::SourceSet sources;
    lang::Document document;
    std::map<std::string_view, const lang::Operator*> operators;
};

// Finds the schemas by which a set or a binding can be named.
class SchemaFinder {
public:
    SchemaFinder(Builder& builder, std::span<const Schema* const> schemas) : builder_(builder), schemas_(schemas) {}

    // The first whose bindings have this type; null if there is none.
    [[nodiscard]] const Schema* withType(const Type* binding) const {
        const auto found =
            std::ranges::find_if(schemas_, [&](const Schema* schema) { return hasType(schema, binding); });
        return found == schemas_.end() ? nullptr : *found;
    }

    // The first whose bindings are exactly this comprehension; null if there is none.
    [[nodiscard]] const Schema* withBindings(const Term* set) const {
        const auto found = std::ranges::find_if(schemas_, [&](const Schema* schema) {
            return hasType(schema, set->type->member()) && sameTerm(bindingsOf(schema, set->type->member()), set);
        });
        return found == schemas_.end() ? nullptr : *found;
    }

private:
    static bool hasType(const Schema* schema, const Type* binding) {
        const auto isField = [&](const Variable* component) {
            const auto field = std::ranges::find(binding->fields, component->name);
            return field != binding->fields.end() &&
                   binding->parts[static_cast<std::size_t>(field - binding->fields.begin())] == component->type;
        };
        return binding->kind == TypeKind::Binding && schema->formals.empty() &&
               schema->components.size() == binding->fields.size() && std::ranges::all_of(schema->components, isField);
    }

    [[nodiscard]] const Term* bindingsOf(const Schema* schema, const Type* binding) const {
        std::vector<const Term*> values;
        for (const Identifier& field : binding->fields) {
            values.push_back(builder_.reference(*std::ranges::find(schema->components, field, &Variable::name)));
        }
        return builder_.binder(Op::Comprehension, schema->components, expandSchemas(builder_, schema->predicate),
                               builder_.make({.op = Op::Binding, .type = binding, .operands = values}));
    }

    Builder& builder_;
    std::span<const Schema* const> schemas_;
};

class Reifier {
public:
    explicit Reifier(lang::Notation notation, const SchemaFinder* schemas = nullptr,
                     const lang::Document* document = nullptr)
        : notation_(notation), schemas_(schemas), document_(document) {}

    std::string print(Syntax syntax, bool isPredicate) {
        lang::Layout layout;
        // Spivey's parentheses suit every reader of LaTeX.
        lang::TermPrinter printer(
            names_, {notation_, notation_ == lang::Notation::Latex ? lang::Dialect::Spivey : lang::Dialect::Mixed},
            layout);
        isPredicate ? printer.predicate(*syntax) : printer.expression(*syntax);
        return layout.onOneLine();
    }

    // Bound variables must not hide any name that the term uses freely.
    void reserveNames(const Term* whole) {
        for (const Variable* variable : freeVariables(whole)) {
            taken_.insert(names_.intern(variable->name));
        }
        forEachSubterm(whole, [&](const Term* part) {
            if (part->constant != nullptr || part->branch != nullptr) {
                taken_.insert(names_.intern(part->constant != nullptr ? part->constant->name : part->branch->name));
            } else if (const ToolkitOperator* toolkit = findToolkitOperator(part->op)) {
                taken_.insert(names_.intern(toolkit->name));
            }
            return true;
        });
    }

    Syntax carrier(const Type* type) {
        SyntaxList parts;
        std::ranges::transform(type->parts, std::back_inserter(parts), [&](const Type* part) { return carrier(part); });
        switch (type->kind) {
        case TypeKind::Integer:
            return name({"\\num"});
        case TypeKind::Given:
            return name(type->given->name);
        case TypeKind::Parameter:
            return name({"X" + std::to_string(type->index + 1)});
        case TypeKind::Power:
        case TypeKind::Product:
            return node(type->isSet() ? Kind::Power : Kind::Product, parts);
        case TypeKind::Binding:
            break;
        }
        for (std::size_t index = 0; index < parts.size(); ++index) {
            parts[index] = node(Kind::Declaration, {name(type->fields[index]), parts[index]});
        }
        return node(Kind::Construction, {text(parts, {})});
    }

    Syntax reify(const Term* term) {
        if (const ToolkitOperator* toolkit = term->op == Op::Tuple ? nullptr : findToolkitOperator(term->op)) {
            return use(toolkit->name, all(term->operands), toolkit->form == ToolkitForm::Curried);
        }
        if (const Schema* schema =
                schemas_ != nullptr && term->op == Op::Comprehension ? schemas_->withBindings(term) : nullptr) {
            return name(schema->name);
        }
        if (const Syntax operation = authorsOperation(term)) {
            return operation;
        }
        if (isBinder(term->op)) {
            return binder(term);
        }
        switch (term->op) {
        case Op::Not:
            return negation(term->operand(0));
        case Op::And:
        case Op::Or: {
            Syntax chain = reify(term->operand(0));
            for (const Term* next : term->operands.subspan(1)) {
                chain = node(term->op == Op::And ? Kind::And : Kind::Or, {chain, reify(next)});
            }
            return chain;
        }
        case Op::SchemaRef:
            return schemaReference(term);
        case Op::Variable:
            return named(nameOf(term->variable));
        case Op::Constant:
            return name(term->constant->name, writtenActuals(term->operands));
        case Op::Number: {
            lang::Term* number = node(Kind::Number, {});
            number->name = names_.word(term->digits);
            return number;
        }
        case Op::Carrier:
            return carrier(term->type->member());
        case Op::Construct:
            return term->operands.empty() ? name(term->branch->name)
                                          : apply(name(term->branch->name), reify(term->operand(0)));
        case Op::Apply:
            return apply(reify(term->operand(0)), reify(term->operand(1)));
        case Op::Binding:
            return binding(term);
        case Op::Select:
            return selection(term);
        case Op::SetDisplay:
            return term->operands.empty() ? name({"\\emptyset"}) : node(Kind::SetDisplay, members(term->operands));
        default:
            return node(plainKind(term->op), all(term->operands));
        }
    }

private:
    static Kind plainKind(Op op) {
        static const std::map<Op, Kind> kinds{
            {Op::True, Kind::True},
            {Op::False, Kind::False},
            {Op::Implies, Kind::Implies},
            {Op::Iff, Kind::Iff},
            {Op::Equal, Kind::Equal},
            {Op::Member, Kind::Member},
            {Op::Tuple, Kind::Tuple},
            {Op::SeqDisplay, Kind::SeqDisplay},
            {Op::BagDisplay, Kind::BagDisplay},
            {Op::Conditional, Kind::Conditional},
            {Op::Power, Kind::Power},
            {Op::Product, Kind::Product},
            {Op::Forall, Kind::Forall},
            {Op::Exists, Kind::Exists},
            {Op::ExistsOne, Kind::ExistsOne},
            {Op::Comprehension, Kind::Comprehension},
            {Op::Lambda, Kind::Lambda},
            {Op::Mu, Kind::Mu},
        };
        return kinds.at(op);
    }

    lang::Term* node(Kind kind, const SyntaxList& operands) { return lang::makeTerm(arena_, kind, {}, operands); }

    Syntax text(const SyntaxList& declarations, const SyntaxList& predicates) {
        return node(Kind::SchemaText, {node(Kind::List, declarations), node(Kind::List, predicates)});
    }

    Syntax named(lang::Name identifier, const SyntaxList& actuals = {}) {
        lang::Term* term = node(Kind::Name, actuals);
        term->name = identifier;
        return term;
    }

    Syntax name(Identifier identifier, const SyntaxList& actuals = {}) {
        return named(names_.intern(identifier), actuals);
    }

    Syntax apply(Syntax function, Syntax argument) {
        lang::Term* enclosed = arena_.make(*argument);
        enclosed->parentheses = argument->kind == Kind::Tuple ? 0 : 1;
        return node(Kind::Apply, {function, enclosed});
    }

    SyntaxList all(Terms terms) {
        SyntaxList results;
        std::ranges::transform(terms, std::back_inserter(results), [&](const Term* term) { return reify(term); });
        return results;
    }

    SyntaxList members(Terms terms) {
        SyntaxList results;
        for (const Term* term : terms) {
            results.push_back(term->op == Op::Tuple && term->operands.size() == 2
                                  ? use({"\\mapsto"}, all(term->operands))
                                  : reify(term));
        }
        return results;
    }

    SyntaxList writtenActuals(Terms actuals) { return areWholeTypes(actuals) ? SyntaxList() : all(actuals); }

    // A toolkit name with its operands.
    Syntax use(Identifier identifier, const SyntaxList& operands, bool isCurried = false) {
        static const ToolkitSyntax toolkit;
        const auto found = toolkit.operators.find(identifier.word);
        if (found == toolkit.operators.end() || isCurried) {
            Syntax applied = name(identifier);
            for (const Syntax operand : operands) {
                applied =
                    identifier.word.starts_with('\\') ? node(Kind::Apply, {applied, operand}) : apply(applied, operand);
            }
            return applied;
        }
        return operationOf(*found->second, toolkit.document.names, identifier, operands);
    }

    // Null unless the constant is named by an operator of this category.
    const lang::Operator* authorsOperator(const Term* term, lang::OperatorCategory category) const {
        if (document_ == nullptr || term->op != Op::Constant) {
            return nullptr;
        }
        for (const lang::Section& section : document_->sections) {
            for (const lang::Operator* op : section.operators) {
                if (op->category == category && document_->names[op->name].word == term->constant->name.word) {
                    return op;
                }
            }
        }
        return nullptr;
    }

    // Null unless the term uses one of the specification's own operators on all of its operands.
    Syntax authorsOperation(const Term* term) {
        using lang::OperatorCategory;
        if (const lang::Operator* generic = authorsOperator(term, OperatorCategory::Generic)) {
            return operationOf(*generic, document_->names, term->constant->name, all(term->operands));
        }
        if (term->op != Op::Apply && term->op != Op::Member) {
            return nullptr;
        }
        const bool isFunction = term->op == Op::Apply;
        const Term* constant = term->operand(isFunction ? 0 : 1);
        const Term* argument = term->operand(isFunction ? 1 : 0);
        const lang::Operator* op =
            authorsOperator(constant, isFunction ? OperatorCategory::Function : OperatorCategory::Relation);
        if (op == nullptr || (op->arity() > 1 && argument->op != Op::Tuple)) {
            return nullptr;
        }
        return operationOf(*op, document_->names, constant->constant->name,
                           op->arity() > 1 ? all(argument->operands) : SyntaxList{reify(argument)});
    }

    // `spellings` holds the operator's words.
    Syntax operationOf(lang::Operator op, const lang::NameTable& spellings, Identifier identifier,
                       const SyntaxList& operands) {
        std::vector<lang::OperatorWord> words(op.words.begin(), op.words.end());
        for (lang::OperatorWord& word : words) {
            word.word = names_.intern(spellings[word.word]);
        }
        op.words = arena_.copyAll(words);
        op.name = names_.word(identifier.word);
        lang::Term* operation = node(Kind::Operation, operands);
        operation->name = names_.intern(identifier);
        operation->op = arena_.make(op);
        return operation;
    }

    Syntax negation(const Term* negated) {
        if (negated->op == Op::Equal || (negated->op == Op::Member && authorsOperation(negated) == nullptr)) {
            return use({negated->op == Op::Equal ? "\\neq" : "\\notin"}, all(negated->operands));
        }
        lang::Term* operand = arena_.make(*reify(negated));
        operand->parentheses = lang::isRelation(*operand) ? 1 : 0;
        return node(Kind::Not, {operand});
    }

    // Whether each field's value is the variable of that name with these strokes.
    bool isTheta(const Term* binding, std::string_view strokes) {
        return std::ranges::equal(binding->operands, binding->type->fields, [&](const Term* value, Identifier field) {
            return value->op == Op::Variable &&
                   nameOf(value->variable) == names_.decorate(names_.intern(field), strokes);
        });
    }

    Syntax binding(const Term* term) {
        const Schema* schema = schemas_ == nullptr ? nullptr : schemas_->withType(term->type);
        for (const std::string_view strokes : {"", "'"}) {
            if (schema != nullptr && isTheta(term, strokes)) {
                return node(Kind::Theta, {named(names_.decorate(names_.intern(schema->name), strokes))});
            }
        }
        SyntaxList fields;
        for (std::size_t index = 0; index < term->operands.size(); ++index) {
            fields.push_back(node(Kind::Definition, {name(term->type->fields[index]), reify(term->operand(index))}));
        }
        return node(Kind::BindingDisplay, fields);
    }

    Syntax selection(const Term* term) {
        const Type* whole = term->operand(0)->type;
        if (whole->isPair()) {
            return apply(name({term->index == 0 ? "first" : "second"}), reify(term->operand(0)));
        }
        if (whole->kind == TypeKind::Binding) {
            return node(Kind::Select, {reify(term->operand(0)), name(whole->fields[term->index])});
        }
        lang::Term* position = node(Kind::Number, {});
        position->name = names_.word(std::to_string(term->index + 1));
        return node(Kind::SelectIndex, {reify(term->operand(0)), position});
    }

    // The schema by its name, decorated if its components all are, and with a local definition for any other value.
    Syntax schemaReference(const Term* term) {
        const Schema& schema = *term->schema;
        const Terms values = term->operands.subspan(schema.formals.size());
        const auto differing = [&](std::string_view strokes) {
            SyntaxList definitions;
            for (std::size_t index = 0; index < values.size(); ++index) {
                const lang::Name wanted = names_.decorate(names_.intern(schema.components[index]->name), strokes);
                if (values[index]->op != Op::Variable || nameOf(values[index]->variable) != wanted) {
                    definitions.push_back(node(Kind::Definition, {named(wanted), reify(values[index])}));
                }
            }
            return definitions;
        };
        const SyntaxList definitions = differing("");
        const bool isPrimed = !definitions.empty() && differing("'").empty();
        const Syntax reference = named(names_.decorate(names_.intern(schema.name), isPrimed ? "'" : ""),
                                       all(term->operands.first(schema.formals.size())));
        return definitions.empty() || isPrimed ? reference : node(Kind::Let, {text(definitions, {}), reference});
    }

    lang::Name nameOf(const Variable* variable) {
        const auto found = boundNames_.find(variable);
        return found != boundNames_.end() ? found->second : names_.intern(variable->name);
    }

    void bind(const Variable* variable) {
        lang::Name candidate = names_.intern(variable->name);
        for (int suffix = 1; !taken_.insert(candidate).second; ++suffix) {
            candidate = names_.intern(
                {Identifier{variable->name.word}.key() + std::to_string(suffix), variable->name.decoration});
        }
        boundNames_[variable] = candidate;
    }

    // Each variable is declared in the first set that the constraint puts it in, if that set can stand outside the
    // binder.
    Syntax schemaText(const Term* term) {
        std::vector<const Term*> constraints = conjuncts(term->constraint());
        SyntaxList declarations;
        for (const Variable* variable : term->bound) {
            const auto declaration = std::ranges::find_if(constraints, [&](const Term* each) {
                return each->op == Op::Member && each->operand(0)->variable == variable &&
                       !mentionsAny(each->operand(1), term->bound);
            });
            const Syntax set =
                declaration == constraints.end() ? carrier(variable->type) : reify((*declaration)->operand(1));
            declarations.push_back(node(Kind::Declaration, {named(nameOf(variable)), set}));
            if (declaration != constraints.end()) {
                constraints.erase(declaration);
            }
        }
        SyntaxList predicates;
        for (const Term* constraint : constraints) {
            predicates = {predicates.empty() ? reify(constraint) : node(Kind::And, {predicates[0], reify(constraint)})};
        }
        return text(declarations, predicates);
    }

    static bool isCharacteristic(const Term* tuple, Variables bound) {
        return bound.size() == 1
                   ? tuple->variable == bound[0]
                   : tuple->op == Op::Tuple && std::ranges::equal(tuple->operands, bound, {}, &Term::variable);
    }

    Syntax binderInScope(const Term* term, const SyntaxList& values) {
        if (term->op == Op::Let) {
            SyntaxList definitions;
            for (std::size_t index = 0; index < values.size(); ++index) {
                definitions.push_back(node(Kind::Definition, {named(nameOf(term->bound[index])), values[index]}));
            }
            return node(Kind::Let, {text(definitions, {}), reify(term->body())});
        }
        const Syntax declared = schemaText(term);
        if (term->op == Op::Lambda && !isCharacteristic(term->operand(1), term->bound)) {
            return node(Kind::Comprehension, {declared, use({"\\mapsto"}, all(term->operands.subspan(1)))});
        }
        if ((term->op == Op::Comprehension || term->op == Op::Mu) && isCharacteristic(term->body(), term->bound)) {
            return node(plainKind(term->op), {declared});
        }
        return node(plainKind(term->op), {declared, reify(term->body())});
    }

    Syntax binder(const Term* term) {
        const SyntaxList values = all(term->operands.first(term->op == Op::Let ? term->bound.size() : 0));
        const auto outerNames = boundNames_;
        std::ranges::for_each(term->bound, [&](const Variable* variable) { bind(variable); });
        const Syntax result = binderInScope(term, values);
        for (const Variable* variable : term->bound) {
            taken_.erase(nameOf(variable));
        }
        boundNames_ = outerNames;
        return result;
    }

    lang::Notation notation_;
    const SchemaFinder* schemas_;
    const lang::Document* document_;
    lang::NameTable names_;
    lang::Arena arena_;
    std::set<lang::Name> taken_;
    std::map<const Variable*, lang::Name> boundNames_;
};

} // namespace

std::string print(const Term* term, lang::Notation notation) {
    Reifier reifier(notation);
    reifier.reserveNames(term);
    return reifier.print(reifier.reify(term), term->isPredicate());
}

std::string print(const Term* term, Specification& specification) {
    const SchemaFinder finder(specification.builder(), specification.definitions().schemas);
    Reifier reifier(specification.notation(), &finder, &specification.document());
    reifier.reserveNames(term);
    return reifier.print(reifier.reify(term), term->isPredicate());
}

std::string print(const Type* type, lang::Notation notation) {
    Reifier reifier(notation);
    return reifier.print(reifier.carrier(type), false);
}

} // namespace zrule::checker
