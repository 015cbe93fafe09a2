#include "changes/validate/symbolic/knowledge.hpp"

#include "animator/value/integer.hpp"
#include "changes/validate/symbolic/formula_text.hpp"

#include <algorithm>

namespace zrule::changes::symbolic {
namespace {

// A comparison with all numbers on the right.
struct Bound {
    std::string difference; // empty if it is 0
    Op relation = Op::Equal;
    Integer number;
};

Op mirrored(Op relation) {
    switch (relation) {
    case Op::Less:
        return Op::Greater;
    case Op::Greater:
        return Op::Less;
    case Op::AtLeast:
        return Op::AtMost;
    case Op::AtMost:
        return Op::AtLeast;
    default:
        return relation;
    }
}

std::string keyOf(const Formula& integer) {
    return integer.isNumber() ? "" : textOf(integer.base(), Spelling::Z);
}

Bound boundOf(const Formula& left, Op relation, const Formula& right) {
    const std::string leftKey = keyOf(left);
    const std::string rightKey = keyOf(right);
    if (leftKey < rightKey) {
        return boundOf(right, mirrored(relation), left);
    }
    return {leftKey == rightKey ? "" : leftKey + ";" + rightKey, relation,
            animator::subtract(right.offset(), left.offset())};
}

Bound boundOf(const Formula& comparison) {
    return boundOf(comparison.parts().front(), comparison.op(), comparison.parts().back());
}

Integer plus(const Integer& number, int step) {
    return animator::add(number, Integer::integer(step));
}

} // namespace

void Knowledge::Range::narrow(Op relation, const Integer& bound) {
    if (relation == Op::NotEqual) {
        excluded.insert(bound);
    }
    if (relation == Op::Equal || relation == Op::AtLeast || relation == Op::Greater) {
        const Integer least = plus(bound, relation == Op::Greater ? 1 : 0);
        low = std::max(low.value_or(least), least);
    }
    if (relation == Op::Equal || relation == Op::AtMost || relation == Op::Less) {
        const Integer greatest = plus(bound, relation == Op::Less ? -1 : 0);
        high = std::min(high.value_or(greatest), greatest);
    }
    while (low && excluded.contains(*low)) {
        low = plus(*low, 1);
    }
    while (high && excluded.contains(*high)) {
        high = plus(*high, -1);
    }
}

void Knowledge::assume(const Formula& condition) {
    if (condition.op() == Op::And) {
        for (const Formula& part : condition.parts()) {
            assume(part);
        }
    } else if (condition.op() == Op::Or) {
        std::vector<Formula> possible = condition.parts();
        std::erase_if(possible, [&](const Formula& part) { return rulesOut(part); });
        if (possible.size() == 1) {
            assume(possible.front());
        }
        disjunctions_.insert(textOf(condition, Spelling::Z));
    } else {
        const Bound bound = boundOf(condition);
        ranges_[bound.difference].narrow(bound.relation, bound.number);
    }
}

Knowledge::Range Knowledge::recorded(const std::string& difference) const {
    const auto known = ranges_.find(difference);
    return known == ranges_.end() ? Range{} : known->second;
}

// What has been assumed of it, within what the ranges of its parts allow.
Knowledge::Range Knowledge::rangeOf(const Formula& integer) const {
    if (integer.isNumber()) {
        return {integer.number(), integer.number()};
    }
    const bool isBare = animator::sign(integer.offset()) == 0;
    Range range = isBare ? recorded(boundOf(integer, Op::Equal, 0).difference) : Range{};
    const Op op = integer.op();
    if (op == Op::Modulo) {
        range.narrow(Op::AtLeast, Integer::integer(0));
        range.narrow(Op::Less, integer.parts().back().number());
    } else if (op == Op::Add || op == Op::Subtract || op == Op::Floor) {
        const Range left = rangeOf(integer.parts().front());
        Range right = rangeOf(integer.parts().back());
        if (op == Op::Subtract) {
            std::swap(right.low, right.high);
        }
        const auto combine = op == Op::Add ? animator::add : op == Op::Subtract ? animator::subtract : animator::divide;
        if (left.low && right.low) {
            range.narrow(Op::AtLeast, combine(*left.low, *right.low));
        }
        if (left.high && right.high) {
            range.narrow(Op::AtMost, combine(*left.high, *right.high));
        }
    }
    return range;
}

bool Knowledge::rulesOut(const Formula& condition) const {
    const auto isRuledOut = [&](const Formula& part) { return rulesOut(part); };
    if (condition.op() == Op::Or) {
        return std::ranges::all_of(condition.parts(), isRuledOut);
    }
    if (condition.op() == Op::And) {
        return std::ranges::any_of(condition.parts(), isRuledOut) ||
               disjunctions_.contains(textOf(!condition, Spelling::Z));
    }
    const Bound bound = boundOf(condition);
    if (bound.difference.empty()) {
        return compare(0, bound.relation, bound.number).is(false);
    }
    const Formula& left = condition.parts().front();
    const Formula& right = condition.parts().back();
    Range range = left.isNumber()    ? rangeOf(right.base())
                  : right.isNumber() ? rangeOf(left.base())
                                     : recorded(bound.difference);
    range.narrow(bound.relation, bound.number);
    return range.isEmpty();
}

std::optional<bool> Knowledge::truthOf(const Formula& condition) const {
    if (rulesOut(condition)) {
        return false;
    }
    return rulesOut(!condition) ? std::optional(true) : std::nullopt;
}

Formula Knowledge::simplified(const Formula& integer) const {
    const Op op = integer.op();
    const Range range = recorded(boundOf(integer, Op::Equal, 0).difference);
    if (op != Op::Number && range.low && range.low == range.high) {
        return animator::add(*range.low, integer.offset());
    }
    if (op != Op::Add && op != Op::Subtract && op != Op::Multiply) {
        return integer;
    }
    const Formula left = simplified(integer.parts().front());
    const Formula right = simplified(integer.parts().back());
    return op == Op::Add ? left + right : op == Op::Subtract ? left - right : left * right;
}

} // namespace zrule::changes::symbolic
