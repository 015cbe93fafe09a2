#include "checker/analysis/confinement.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>

namespace zrule::checker {
namespace {

// Whether the predicate takes the variable from some set, which is confined in its turn.
bool bounds(const Term* predicate, const Variable* variable) {
    const auto isVariable = [&](const Term* term) { return term->op == Op::Variable && term->variable == variable; };
    const auto boundsIt = [&](const Term* part) { return bounds(part, variable); };
    switch (predicate->op) {
    case Op::Member:
        return isVariable(predicate->operand(0));
    case Op::SchemaRef:
        return std::ranges::any_of(predicate->operands, isVariable);
    case Op::And:
    case Op::Exists:
        return std::ranges::any_of(predicate->operands, boundsIt);
    case Op::Or:
        return std::ranges::all_of(predicate->operands, boundsIt);
    default:
        return false;
    }
}

// The type over which the operator ranges beyond its operands, if it does.
const Type* typeRangedOver(const Term* term) {
    switch (term->op) {
    case Op::BigIntersection:
        return term->type->member();
    case Op::ReflexiveClosure:
    case Op::Iterate:
        return term->type->source();
    default:
        return nullptr;
    }
}

class Confiner {
public:
    Confiner(Builder& builder, Variables formals) : builder_(builder), formals_(formals) {}

    const Term* apply(const Term* term) {
        if (term->op == Op::Carrier) {
            return term->type->hasParameter ? setOf(term->type->member()) : term;
        }
        if (const auto known = done_.find(term); known != done_.end()) {
            return known->second;
        }
        std::vector<const Term*> operands;
        std::ranges::transform(term->operands, std::back_inserter(operands),
                               [&](const Term* operand) { return apply(operand); });
        if (isBinder(term->op) && term->op != Op::Let) {
            const Term* declaring = term->op == Op::Exists ? term : term->constraint();
            operands.front() = withBounds(operands.front(), declaring, term->bound);
        }
        const Term* result = builder_.withOperands(term, operands);
        if (const Type* type = typeRangedOver(term); type != nullptr && type->hasParameter) {
            result = confinedResult(builder_, result, setOf(type));
        }
        return done_.emplace(term, result).first->second;
    }

    const Term* withBounds(const Term* predicate, const Term* declaring, Variables variables) {
        std::vector<const Term*> conjuncts;
        for (const Variable* variable : variables) {
            if (variable->type->hasParameter && !bounds(declaring, variable)) {
                conjuncts.push_back(declaration(variable));
            }
        }
        conjuncts.push_back(predicate);
        return conjuncts.size() == 1 ? predicate : builder_.conjunction(conjuncts, predicate->span);
    }

private:
    const Term* declaration(const Variable* variable) {
        const std::array operands{builder_.reference(variable), setOf(variable->type)};
        return builder_.make({.op = Op::Member, .origin = Origin::Declaration, .operands = operands});
    }

    const Term* setOf(const Type* member) {
        if (!member->hasParameter) {
            return builder_.carrier(member);
        }
        if (member->kind == TypeKind::Parameter) {
            return builder_.reference(formals_[member->index]);
        }
        if (member->kind == TypeKind::Binding) {
            return bindingsOf(member);
        }
        std::vector<const Term*> parts;
        std::ranges::transform(member->parts, std::back_inserter(parts), [&](const Type* part) { return setOf(part); });
        return builder_.make(
            {.op = member->isSet() ? Op::Power : Op::Product, .type = builder_.powerType(member), .operands = parts});
    }

    const Term* bindingsOf(const Type* binding) {
        std::vector<const Variable*> variables;
        std::vector<const Term*> values;
        std::vector<const Term*> declarations;
        for (std::size_t index = 0; index < binding->parts.size(); ++index) {
            variables.push_back(builder_.variable(binding->fields[index], binding->parts[index]));
            values.push_back(builder_.reference(variables.back()));
            declarations.push_back(declaration(variables.back()));
        }
        return builder_.binder(Op::Comprehension, variables, builder_.conjunction(declarations),
                               builder_.make({.op = Op::Binding, .type = binding, .operands = values}));
    }

    Builder& builder_;
    Variables formals_;
    boost::unordered_flat_map<const Term*, const Term*> done_;
};

} // namespace

const Term* confined(Builder& builder, const Term* term, Variables formals, Variables free) {
    Confiner confiner(builder, formals);
    return confiner.withBounds(confiner.apply(term), term, free);
}

const Term* confinedResult(Builder& builder, const Term* result, const Term* set) {
    if (set->op == Op::Carrier || typeRangedOver(result) == nullptr) {
        return result;
    }
    const Op op = result->op == Op::BigIntersection ? Op::Intersection : Op::DomainRestrict;
    return builder.expression(op, result->type, {set, result}, result->span);
}

bool areWholeTypes(Terms sets) {
    return std::ranges::all_of(sets, [](const Term* set) { return set->op == Op::Carrier; });
}

} // namespace zrule::checker
