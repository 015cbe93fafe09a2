#include "animator/evaluate/operators.hpp"

#include "animator/value/algebra.hpp"
#include "animator/value/bags.hpp"
#include "animator/value/closure.hpp"
#include "animator/value/integer.hpp"
#include "animator/value/integer_sets.hpp"
#include "animator/value/relations.hpp"
#include "animator/value/sequences.hpp"
#include "animator/value/spaces.hpp"

#include <stdexcept>

namespace zrule::animator {
namespace {

using checker::Op;
using checker::Term;
using Operands = std::span<const Value>;

Value construct(Machine& machine, const checker::Branch* branch, Operands operands) {
    if (operands.empty()) {
        return Value::constant(branch->index);
    }
    if (branch->domain->op != Op::Carrier && !contains(machine.universe.domainOf(branch), operands[0])) {
        undefinedBecause("the argument is not in the constructor's domain");
    }
    return Value::construction(branch->index, operands[0]);
}

Value identityOnType(Machine& machine, const Term* relation) {
    return identity(machine.budget, machine.universe.carrier(relation->type->source()));
}

Value applySetOperator(Machine& machine, const Term* term, const Value& left, const Value& right) {
    Budget& budget = machine.budget;
    switch (term->op) {
    case Op::Union:
        return unite(budget, left, right);
    case Op::Intersection:
        return intersect(budget, left, right);
    case Op::Difference:
        return difference(budget, left, right);
    case Op::SymmetricDifference:
        return unite(budget, difference(budget, left, right), difference(budget, right, left));
    case Op::BigUnion:
        return uniteAll(budget, left);
    case Op::BigIntersection:
        return intersectAll(budget, left, machine.universe.carrier(term->type->member()));
    case Op::Identity:
        return identity(budget, left);
    case Op::Domain:
        return sideOf(budget, left, Side::Source);
    case Op::Range:
        return sideOf(budget, left, Side::Target);
    case Op::Compose:
        return compose(budget, left, right);
    case Op::DomainRestrict:
        return restrictSide(budget, right, left, Side::Source);
    case Op::RangeRestrict:
        return restrictSide(budget, left, right, Side::Target);
    case Op::DomainSubtract:
        return subtractSide(budget, right, left, Side::Source);
    case Op::RangeSubtract:
        return subtractSide(budget, left, right, Side::Target);
    case Op::Inverse:
        return inverse(budget, left);
    case Op::Image:
        return image(budget, left, right);
    case Op::Override:
        return overrideWith(budget, left, right);
    case Op::TransitiveClosure:
        return transitiveClosure(budget, left);
    case Op::ReflexiveClosure:
        return reflexiveClosure(budget, left, machine.universe.carrier(term->type->source()));
    case Op::Iterate:
        return sign(left) == 0 ? identityOnType(machine, term) : iterate(budget, left, right);
    default:
        if (traitsOf(term->op)) {
            return space(budget, term->op, left, right);
        }
        throw std::logic_error("the animator has no meaning for an operator");
    }
}

Value applyToolkit(Machine& machine, const Term* term, const Value& left, const Value& right) {
    switch (term->op) {
    case Op::Naturals:
    case Op::Naturals1:
        return integerSet(machine.budget, {.low = Value::integer(term->op == Op::Naturals ? 0 : 1)});
    case Op::Interval:
        return integerSet(machine.budget, {.low = left, .high = right});
    case Op::Negate:
        return negate(left);
    case Op::Successor:
        if (sign(left) < 0) {
            undefinedBecause("the argument is negative");
        }
        return add(left, Value::integer(1));
    case Op::Min:
        return leastMember(left);
    case Op::Max:
        return greatestMember(left);
    case Op::Size:
        return sizeOf(left);
    case Op::Concatenate:
        return concatenate(left, right);
    case Op::Head:
        return head(left);
    case Op::Last:
        return last(left);
    case Op::Tail:
        return tail(left);
    case Op::Front:
        return front(left);
    case Op::Reverse:
        return reverse(left);
    case Op::Filter:
        return filterItems(left, right);
    case Op::Extract:
        return extract(left, right);
    case Op::Squash:
        return squash(left);
    case Op::Flatten:
        return flatten(left);
    case Op::Count:
        return countIn(left, right);
    case Op::BagScale:
        return scaleBag(left, right);
    case Op::BagUnion:
        return uniteBags(left, right);
    case Op::BagDifference:
        return subtractBags(left, right);
    case Op::Items:
        return bagOf(itemsOf(left));
    default:
        return applySetOperator(machine, term, left, right);
    }
}

Value failAmbiguous(Machine& machine, const Term* term, const Value& argument) {
    machine.fail(Truth::Undefined, term, "the relation has more than one value at the argument");
    machine.gap.argument = argument;
    return {};
}

} // namespace

Value applyOperator(Machine& machine, const Term* term, Operands operands) {
    switch (term->op) {
    case Op::Carrier:
        return machine.universe.carrier(term->type->member());
    case Op::Construct:
        return construct(machine, term->branch, operands);
    case Op::Tuple:
    case Op::Binding:
        return Value::tuple(operands);
    case Op::SetDisplay:
        return Value::set({operands.begin(), operands.end()});
    case Op::SeqDisplay:
        return Value::sequence(operands);
    case Op::BagDisplay:
        return bagOf({operands.begin(), operands.end()});
    case Op::Product:
        return product(machine.budget, {operands.begin(), operands.end()});
    default:
        return applyToolkit(machine, term, operands.empty() ? Value() : operands[0],
                            operands.size() < 2 ? Value() : operands[1]);
    }
}

bool testOperator(Machine& machine, const Term* term, Operands operands) {
    const Value& left = operands.front();
    const Value& right = operands.back();
    Budget& budget = machine.budget;
    switch (term->op) {
    case Op::SubsetEqual:
        return isSubset(left, right);
    case Op::ProperSubset:
        return isSubset(left, right) && left != right;
    case Op::Disjoint:
        return areDisjoint(budget, left);
    case Op::Partition:
        return areDisjoint(budget, left) && uniteAll(budget, sideOf(budget, left, Side::Target)) == right;
    case Op::Prefix:
        return isPrefix(left, right);
    case Op::Suffix:
        return isSuffix(left, right);
    case Op::Infix:
        return isInfix(left, right);
    case Op::InBag:
        return isInBag(left, right);
    case Op::SubBag:
        return isSubBag(left, right);
    default:
        throw std::logic_error("the animator has no meaning for a relation");
    }
}

Value failOutsideDomain(Machine& machine, const Term* term, const Value& argument) {
    machine.fail(Truth::Undefined, term, "the argument is not in the function's domain");
    machine.gap.argument = argument;
    return {};
}

Value applyFunction(Machine& machine, const Term* term, const Value& function, const Value& argument) {
    try {
        if (function.isListed()) {
            const std::span<const Value> pairs = pairsAt(function.members(), argument);
            if (pairs.size() == 1) {
                return pairs.front().second();
            }
            return pairs.empty() ? failOutsideDomain(machine, term, argument) : failAmbiguous(machine, term, argument);
        }
        Value result;
        const bool hasSeveral =
            anyMember(related(machine.budget, function, argument, Side::Source), [&](const Value& candidate) {
                result = result ? result : candidate;
                return result != candidate;
            });
        if (hasSeveral) {
            return failAmbiguous(machine, term, argument);
        }
        return result ? result : failOutsideDomain(machine, term, argument);
    } catch (const Gap& gap) {
        return machine.fail(gap, term);
    }
}

} // namespace zrule::animator
