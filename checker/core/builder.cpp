#include "checker/core/builder.hpp"

#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include <array>
#include <string>

namespace zrule::checker {
namespace {

struct HashType {
    std::size_t operator()(const Type* type) const {
        std::size_t seed = boost::hash_range(type->parts.begin(), type->parts.end());
        boost::hash_combine(seed, static_cast<int>(type->kind));
        boost::hash_combine(seed, type->index);
        boost::hash_combine(seed, type->given);
        for (const Identifier& field : type->fields) {
            boost::hash_combine(seed, field.word);
        }
        return seed;
    }
};

struct SameType {
    bool operator()(const Type* one, const Type* other) const {
        return one->kind == other->kind && one->index == other->index && one->given == other->given &&
               std::ranges::equal(one->parts, other->parts) && std::ranges::equal(one->fields, other->fields);
    }
};

void addName(std::size_t& seed, Identifier name) {
    boost::hash_combine(seed, name.word);
    boost::hash_combine(seed, name.decoration);
}

Summary summaryOf(const Term& term) {
    std::size_t outline = static_cast<std::size_t>(term.op) * 131 + term.index;
    if (term.constant != nullptr) {
        addName(outline, term.constant->name);
    } else if (term.branch != nullptr) {
        addName(outline, term.branch->name);
    } else if (term.schema != nullptr) {
        addName(outline, term.schema->name);
    } else if (!term.digits.empty()) {
        boost::hash_combine(outline, term.digits);
    }
    std::size_t hash = outline;
    std::uint64_t variables = 0;
    if (term.variable != nullptr) {
        addName(hash, term.variable->name);
        variables = maskOf(term.variable);
    }
    for (const Term* operand : term.operands) {
        boost::hash_combine(hash, operand->summary.hash);
        boost::hash_combine(outline, operand->summary.outline);
        variables |= operand->summary.variables;
    }
    return {static_cast<std::uint32_t>(term.bound.empty() ? hash : outline), static_cast<std::uint32_t>(outline),
            variables};
}

} // namespace

struct Builder::TypeTable {
    boost::unordered_flat_set<const Type*, HashType, SameType> all;
    // Remembered so that a type that shares its parts is instantiated in linear time.
    boost::unordered_flat_map<std::pair<const Type*, std::vector<const Type*>>, const Type*> instances;
};

Builder::Builder() : types_(std::make_unique<TypeTable>()) {}

Builder::~Builder() = default;

const Type* Builder::intern(const Type& type) {
    if (const auto found = types_->all.find(&type); found != types_->all.end()) {
        return *found;
    }
    Type* kept = arena_.make(type);
    kept->parts = arena_.copy(type.parts);
    kept->fields = arena_.copy(type.fields);
    kept->hasParameter = type.kind == TypeKind::Parameter || std::ranges::any_of(type.parts, &Type::hasParameter);
    types_->all.insert(kept);
    return kept;
}

const Type* Builder::integerType() {
    return intern({.kind = TypeKind::Integer});
}

const Type* Builder::givenType(const GivenSet* given) {
    return intern({.kind = TypeKind::Given, .given = given});
}

const Type* Builder::parameterType(std::uint32_t index) {
    return intern({.kind = TypeKind::Parameter, .index = index});
}

const Type* Builder::powerType(const Type* member) {
    return intern({.kind = TypeKind::Power, .parts = {&member, 1}});
}

const Type* Builder::productType(std::span<const Type* const> factors) {
    return intern({.kind = TypeKind::Product, .parts = factors});
}

const Type* Builder::pairType(const Type* first, const Type* second) {
    return productType(std::array{first, second});
}

const Type* Builder::relationType(const Type* source, const Type* target) {
    return powerType(pairType(source, target));
}

const Type* Builder::bindingType(std::span<const Identifier> names, std::span<const Type* const> types) {
    return intern({.kind = TypeKind::Binding, .parts = types, .fields = names});
}

const Type* Builder::instantiate(const Type* type, std::span<const Type* const> actuals) {
    if (type == nullptr || !type->hasParameter || actuals.empty()) {
        return type;
    }
    if (type->kind == TypeKind::Parameter) {
        return actuals[type->index];
    }
    std::pair key{type, std::vector(actuals.begin(), actuals.end())};
    if (const auto found = types_->instances.find(key); found != types_->instances.end()) {
        return found->second;
    }
    std::vector<const Type*> parts;
    parts.reserve(type->parts.size());
    for (const Type* part : type->parts) {
        parts.push_back(instantiate(part, actuals));
    }
    const Type* instance = intern({.kind = type->kind, .parts = parts, .fields = type->fields});
    types_->instances.emplace(std::move(key), instance);
    return instance;
}

const Variable* Builder::variable(Identifier name, const Type* type, Span span) {
    const Identifier kept{arena_.keep(name.word), arena_.keep(name.decoration)};
    return arena_.make(Variable{kept, type, span, variableCount_++});
}

std::vector<const Variable*> Builder::copies(Variables variables) {
    std::vector<const Variable*> made;
    made.reserve(variables.size());
    for (const Variable* original : variables) {
        made.push_back(variable(original->name, original->type, original->span));
    }
    return made;
}

const Term* Builder::make(const Term& term) {
    Term* kept = arena_.make(term);
    kept->operands = arena_.copy(term.operands);
    kept->bound = arena_.copy(term.bound);
    kept->digits = arena_.keep(term.digits);
    kept->summary = summaryOf(*kept);
    return kept;
}

const Term* Builder::withOperands(const Term* term, Terms operands) {
    if (std::ranges::equal(term->operands, operands)) {
        return term;
    }
    Term* changed = arena_.make(*term);
    changed->operands = arena_.copy(operands);
    changed->summary = summaryOf(*changed);
    return changed;
}

const Term* Builder::expression(Op op, const Type* type, std::initializer_list<const Term*> operands, Span span) {
    return make({.op = op, .type = type, .span = span, .operands = operands});
}

const Term* Builder::predicate(Op op, std::initializer_list<const Term*> operands, Span span) {
    return make({.op = op, .span = span, .operands = operands});
}

const Term* Builder::reference(const Variable* variable, Span span) {
    return make({.op = Op::Variable, .type = variable->type, .span = span, .variable = variable});
}

std::vector<const Term*> Builder::references(Variables variables) {
    std::vector<const Term*> made;
    made.reserve(variables.size());
    for (const Variable* each : variables) {
        made.push_back(reference(each));
    }
    return made;
}

const Term* Builder::number(std::int64_t value, Span span) {
    const std::string text = std::to_string(value);
    const std::string_view digits = std::string_view(text).substr(value < 0 ? 1 : 0);
    const Term* magnitude = make({.op = Op::Number, .type = integerType(), .span = span, .digits = digits});
    return value < 0 ? expression(Op::Negate, integerType(), {magnitude}, span) : magnitude;
}

const Term* Builder::carrier(const Type* member, Span span) {
    return expression(Op::Carrier, powerType(member), {}, span);
}

const Term* Builder::tuple(Terms parts, Span span) {
    std::vector<const Type*> factors;
    factors.reserve(parts.size());
    for (const Term* part : parts) {
        factors.push_back(part->type);
    }
    return make({.op = Op::Tuple, .type = productType(factors), .span = span, .operands = parts});
}

const Term* Builder::select(const Term* whole, std::uint32_t index, Span span) {
    const Type* type = whole->type->parts[index];
    return make({.op = Op::Select, .index = index, .type = type, .span = span, .operands = {&whole, 1}});
}

const Term* Builder::truth(bool value, Span span) {
    return predicate(value ? Op::True : Op::False, {}, span);
}

const Term* Builder::binder(Op op, Variables bound, const Term* constraint, const Term* body, Span span) {
    const Type* type = op == Op::Comprehension ? powerType(body->type) : body->type;
    const std::array operands{constraint, body};
    return make({.op = op, .type = type, .span = span, .operands = operands, .bound = bound});
}

const Term* Builder::exists(Variables bound, const Term* predicate) {
    return bound.empty() ? predicate : binder(Op::Exists, bound, predicate, truth(true));
}

const Term* Builder::connect(Op op, Op neutral, Terms operands, Span span) {
    std::vector<const Term*> kept;
    std::ranges::copy_if(operands, std::back_inserter(kept), [&](const Term* term) { return term->op != neutral; });
    if (kept.size() == 1) {
        return kept.front();
    }
    return make({.op = kept.empty() ? neutral : op, .span = span, .operands = kept});
}

const Term* Builder::conjunction(Terms conjuncts, Span span) {
    return connect(Op::And, Op::True, conjuncts, span);
}

const Term* Builder::disjunction(Terms disjuncts, Span span) {
    return connect(Op::Or, Op::False, disjuncts, span);
}

const Term* Builder::negation(const Term* predicate, Span span) {
    if (predicate->op == Op::True || predicate->op == Op::False) {
        return truth(predicate->op == Op::False, span);
    }
    if (predicate->op == Op::Not) {
        return predicate->operand(0);
    }
    return make({.op = Op::Not, .span = span, .operands = {&predicate, 1}});
}

} // namespace zrule::checker
