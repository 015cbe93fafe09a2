#include "animator/evaluate/closed_form.hpp"

#include "animator/value/defaulted.hpp"
#include "animator/value/integer.hpp"
#include "animator/value/integer_sets.hpp"
#include "checker/analysis/structure.hpp"

namespace zrule::animator {

namespace {

Value setOf(Budget& budget, Op op, const Value& limit) {
    const Value one = Value::integer(1);
    switch (op) {
    case Op::Less:
        return integerSet(budget, {.high = subtract(limit, one)});
    case Op::LessEqual:
        return integerSet(budget, {.high = limit});
    case Op::Greater:
        return integerSet(budget, {.low = add(limit, one)});
    case Op::GreaterEqual:
        return integerSet(budget, {.low = limit});
    default:
        return limit;
    }
}

} // namespace

ClosedForm::ClosedForm(Compiler& compiler, const Term* term)
    : restrictions_(restrictionsOf(compiler, term)), lambda_(asConstantLambda(compiler, term)) {}

Value ClosedForm::find(Machine& machine) const {
    return lambda_ ? constantFunction(machine) : intersectRanges(machine);
}

std::vector<ClosedForm::Restriction> ClosedForm::restrictionsOf(Compiler& compiler, const Term* term) {
    if (term->op != Op::Comprehension || term->bound.size() != 1 || !isVariable(term->body(), term->bound[0]) ||
        term->body()->type->kind != checker::TypeKind::Integer) {
        return {};
    }
    std::vector<Restriction> restrictions;
    for (const Term* conjunct : checker::conjuncts(term->constraint())) {
        const Op op = conjunct->op;
        const bool isBound = op == Op::Member || isOrdering(op);
        if (!isBound || !isVariable(conjunct->operand(0), term->bound[0]) ||
            compiler.facts().mentions(conjunct->operand(1), term->bound[0])) {
            return {};
        }
        restrictions.push_back({op, compiler.expression(conjunct->operand(1))});
    }
    return restrictions;
}

// No value unless each restriction is a set of ranges.
Value ClosedForm::intersectRanges(Machine& machine) const {
    Value shared;
    for (const Restriction& restriction : restrictions_) {
        const Value limit = restriction.limit->evaluate(machine);
        const Value set = limit ? setOf(machine.budget, restriction.op, limit) : Value();
        if (!isIntegerSet(set)) {
            return {};
        }
        shared = shared ? intersectIntegerSets(machine.budget, shared, set) : set;
    }
    return shared;
}

std::optional<ClosedForm::ConstantLambda> ClosedForm::asConstantLambda(Compiler& compiler, const Term* term) {
    if (term->op != Op::Lambda || term->bound.size() != 1) {
        return std::nullopt;
    }
    const Variable* argument = term->bound[0];
    const Term* declaration = term->constraint();
    if (declaration->op != Op::Member || !isVariable(declaration->operand(0), argument) ||
        !isVariable(term->operand(1), argument) || compiler.facts().mentions(declaration->operand(1), argument) ||
        compiler.facts().mentions(term->body(), argument)) {
        return std::nullopt;
    }
    // Any more than a name or a literal might be a recursive call, which must wait until it is needed.
    const bool mayRecur = checker::hasSubterm(term->body(), [](const Term* part) {
        return part->op == Op::Apply || (part->op == Op::Constant && part->type->isSet());
    });
    if (mayRecur || compiler.facts().looksFinite(declaration->operand(1))) {
        return std::nullopt;
    }
    return ConstantLambda{compiler.expression(declaration->operand(1)), compiler.expression(term->body())};
}

// No value unless the domain is infinite and the result is defined.
Value ClosedForm::constantFunction(Machine& machine) const {
    try {
        const Value domain = lambda_->domain->evaluate(machine);
        const bool isInfinite = domain && extentOf(domain) == Extent::Infinite;
        const Value result = isInfinite ? lambda_->result->evaluate(machine) : Value();
        return result ? defaultedFunction(machine.budget, domain, emptySet(), result) : Value();
    } catch (const Gap&) {
        return {};
    }
}

} // namespace zrule::animator
