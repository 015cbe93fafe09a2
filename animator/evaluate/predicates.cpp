#include "animator/evaluate/binders.hpp"
#include "animator/evaluate/operands.hpp"
#include "animator/evaluate/operators.hpp"
#include "checker/analysis/structure.hpp"

namespace zrule::animator {
namespace {

template <typename Test>
const Predicate* binaryTest(Compiler& compiler, const Term* term, Test test) {
    const Expression* first = compiler.expression(term->operand(0));
    const Expression* second = compiler.expression(term->operand(1));
    return compiler.makePredicate([=](Machine& machine) {
        const Value left = first->evaluate(machine);
        const Value right = left ? second->evaluate(machine) : Value();
        try {
            if (right) {
                return truthOf(test(left, right));
            }
        } catch (const Gap& gap) {
            machine.fail(gap, term);
        }
        return machine.gap.truth;
    });
}

const Predicate* strictTest(Compiler& compiler, const Term* term) {
    return compiler.makePredicate([term, operands = compiler.expressions(term->operands)](Machine& machine) {
        OperandValues values;
        try {
            if (evaluateAll(machine, operands, values)) {
                return truthOf(testOperator(machine, term, spanOf(values)));
            }
        } catch (const Gap& gap) {
            machine.fail(gap, term);
        }
        return machine.gap.truth;
    });
}

// Kleene's conjunction or disjunction: an operand that is `decisive` settles it, whatever the others are.
const Predicate* connective(Compiler& compiler, const TermList& operands, Truth decisive) {
    std::vector<const Predicate*> parts;
    parts.reserve(operands.size());
    for (const Term* operand : operands) {
        parts.push_back(compiler.predicate(operand));
    }
    return compiler.makePredicate([parts, decisive](Machine& machine) {
        std::optional<Gap> gap;
        for (const Predicate* part : parts) {
            const Truth truth = part->test(machine);
            if (truth == decisive) {
                return decisive;
            }
            if (!isDefinite(truth)) {
                keepGraver(gap, machine.gap);
            }
        }
        if (!gap) {
            return negation(decisive);
        }
        machine.gap = std::move(*gap);
        return machine.gap.truth;
    });
}

const Predicate* equivalence(Compiler& compiler, const Term* term) {
    const Predicate* first = compiler.predicate(term->operand(0));
    const Predicate* second = compiler.predicate(term->operand(1));
    return compiler.makePredicate([=](Machine& machine) {
        const Truth left = first->test(machine);
        const Truth right = isDefinite(left) ? second->test(machine) : left;
        return isDefinite(right) ? truthOf(left == right) : right;
    });
}

const Predicate* letPredicate(Compiler& compiler, const Term* term) {
    return compiler.makePredicate(
        [locals = LocalDefinitions(compiler, term), body = compiler.predicate(term->body())](Machine& machine) {
            ScopedSlots scope;
            return locals.bind(machine, scope) ? body->test(machine) : machine.gap.truth;
        });
}

} // namespace

const Predicate* translatePredicate(Compiler& compiler, const Term* term) {
    switch (term->op) {
    case Op::True:
    case Op::False:
        return compiler.makePredicate([truth = truthOf(term->op == Op::True)](Machine&) { return truth; });
    case Op::Not:
        return compiler.makePredicate([inner = compiler.predicate(term->operand(0))](Machine& machine) {
            return negation(inner->test(machine));
        });
    case Op::And:
        return connective(compiler, checker::conjuncts(term), Truth::False);
    case Op::Or:
        return connective(compiler, checker::disjuncts(term), Truth::True);
    case Op::Implies:
        return connective(compiler, {compiler.builder().negation(term->operand(0)), term->operand(1)}, Truth::True);
    case Op::Iff:
        return equivalence(compiler, term);
    case Op::Forall:
    case Op::Exists:
    case Op::ExistsOne:
        return translateQuantifier(compiler, term);
    case Op::Let:
        return letPredicate(compiler, term);
    case Op::SchemaRef:
        return compiler.predicate(compiler.expanded(term));
    case Op::Equal:
        return binaryTest(compiler, term, std::equal_to());
    case Op::Member:
        return binaryTest(compiler, term, [](const Value& member, const Value& set) { return contains(set, member); });
    case Op::Less:
        return binaryTest(compiler, term, [](const Value& one, const Value& other) { return one < other; });
    case Op::LessEqual:
        return binaryTest(compiler, term, [](const Value& one, const Value& other) { return !(other < one); });
    case Op::Greater:
        return binaryTest(compiler, term, [](const Value& one, const Value& other) { return other < one; });
    case Op::GreaterEqual:
        return binaryTest(compiler, term, [](const Value& one, const Value& other) { return !(one < other); });
    default:
        return strictTest(compiler, term);
    }
}

} // namespace zrule::animator
