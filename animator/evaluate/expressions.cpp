#include "animator/axioms/constants.hpp"
#include "animator/evaluate/binders.hpp"
#include "animator/evaluate/operands.hpp"
#include "animator/evaluate/operators.hpp"
#include "animator/value/integer.hpp"
#include "animator/value/symbolic.hpp"

namespace zrule::animator {
namespace {

// The operators of inner loops get code of their own, with no list of operands.
template <typename Function>
const Expression* binary(Compiler& compiler, const Term* term, Function function) {
    const Expression* first = compiler.expression(term->operand(0));
    const Expression* second = compiler.expression(term->operand(1));
    return compiler.makeExpression([=](Machine& machine) -> Value {
        const Value left = first->evaluate(machine);
        const Value right = left ? second->evaluate(machine) : Value();
        try {
            return right ? function(machine, left, right) : Value();
        } catch (const Gap& gap) {
            return machine.fail(gap, term);
        }
    });
}

template <Value (*Function)(const Value&, const Value&)>
const Expression* total(Compiler& compiler, const Term* term) {
    return binary(compiler, term,
                  [](Machine&, const Value& left, const Value& right) { return Function(left, right); });
}

template <Value (*Function)(const Value&, const Value&)>
const Expression* division(Compiler& compiler, const Term* term) {
    return binary(compiler, term, [term](Machine& machine, const Value& dividend, const Value& divisor) {
        return sign(divisor) == 0 ? machine.fail(Truth::Undefined, term, "the divisor is 0")
                                  : Function(dividend, divisor);
    });
}

const Expression* strict(Compiler& compiler, const Term* term) {
    return compiler.makeExpression([term, operands = compiler.expressions(term->operands)](Machine& machine) -> Value {
        OperandValues values;
        if (!evaluateAll(machine, operands, values)) {
            return {};
        }
        machine.budget.tick();
        try {
            Value result = applyOperator(machine, term, spanOf(values));
            if (result.isSymbolic() && symbolic(result).origin == nullptr) {
                symbolic(result).origin = term;
            }
            return result;
        } catch (const Gap& gap) {
            return machine.fail(gap, term);
        }
    });
}

const Expression* conditional(Compiler& compiler, const Term* term) {
    const Predicate* condition = compiler.predicate(term->operand(0));
    const Expression* whenTrue = compiler.expression(term->operand(1));
    const Expression* whenFalse = compiler.expression(term->operand(2));
    return compiler.makeExpression([=](Machine& machine) {
        const Truth truth = condition->test(machine);
        return isDefinite(truth) ? (truth == Truth::True ? whenTrue : whenFalse)->evaluate(machine) : Value();
    });
}

const Expression* let(Compiler& compiler, const Term* term) {
    return compiler.makeExpression(
        [locals = LocalDefinitions(compiler, term), body = compiler.expression(term->body())](Machine& machine) {
            ScopedSlots scope;
            return locals.bind(machine, scope) ? body->evaluate(machine) : Value();
        });
}

const Expression* constant(Compiler& compiler, const Term* term) {
    return compiler.makeExpression(
        [term, &constants = compiler.constants(), actuals = compiler.expressions(term->operands)](Machine& machine) {
            OperandValues sets;
            return evaluateAll(machine, actuals, sets) ? constants.valueOf(term, spanOf(sets)) : Value();
        });
}

const Expression* selection(Compiler& compiler, const Term* term) {
    return compiler.makeExpression([whole = compiler.expression(term->operand(0)), term](Machine& machine) {
        const Value tuple = whole->evaluate(machine);
        return tuple ? tuple.part(term->index) : Value();
    });
}

} // namespace

const Expression* translateExpression(Compiler& compiler, const Term* term) {
    switch (term->op) {
    case Op::Variable:
        return compiler.makeExpression([slot = compiler.slot(term->variable)](Machine&) { return *slot; });
    case Op::Number:
        return compiler.makeExpression([number = Value::decimal(term->digits)](Machine&) { return number; });
    case Op::Constant:
        return constant(compiler, term);
    case Op::Select:
        return selection(compiler, term);
    case Op::Conditional:
        return conditional(compiler, term);
    case Op::Let:
        return let(compiler, term);
    case Op::Comprehension:
    case Op::Lambda:
        return translateComprehension(compiler, term);
    case Op::Mu:
        return translateMu(compiler, term);
    case Op::Apply:
        return binary(compiler, term, [term](Machine& machine, const Value& function, const Value& argument) {
            return applyFunction(machine, term, function, argument);
        });
    case Op::Tuple:
        return term->operands.size() == 2 ? total<Value::pair>(compiler, term) : strict(compiler, term);
    case Op::Add:
        return total<add>(compiler, term);
    case Op::Subtract:
        return total<subtract>(compiler, term);
    case Op::Multiply:
        return total<multiply>(compiler, term);
    case Op::Divide:
        return division<divide>(compiler, term);
    case Op::Modulo:
        return division<modulo>(compiler, term);
    default:
        return strict(compiler, term);
    }
}

} // namespace zrule::animator
