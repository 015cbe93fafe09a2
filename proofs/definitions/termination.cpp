#include "proofs/definitions/termination.hpp"

#include "checker/analysis/substitution.hpp"
#include "proofs/rewrite/definedness.hpp"
#include "proofs/rewrite/phrases.hpp"

#include <algorithm>
#include <array>

namespace zrule::proofs {
namespace {

using checker::Builder;
using checker::Op;
using checker::Term;
using checker::TermList;

// The scalars and sets that a value is made of, left to right.
TermList leavesOf(Builder& builder, const Term* value) {
    if (value->type->isSet() || value->type->parts.empty()) {
        return {value};
    }
    TermList leaves;
    for (std::uint32_t i = 0; i < value->type->parts.size(); ++i) {
        const Term* part = value->op == Op::Tuple ? value->operand(i) : builder.select(value, i);
        std::ranges::copy(leavesOf(builder, part), std::back_inserter(leaves));
    }
    return leaves;
}

// An order without endless descent.
const Term* isSmaller(Builder& builder, const Term* one, const Term* other) {
    if (one->type->kind == checker::TypeKind::Integer) {
        return builder.conjunction(std::array{builder.predicate(Op::LessEqual, {builder.number(0), one}),
                                              builder.predicate(Op::Less, {one, other})});
    }
    if (one->type->isSet()) {
        rewrite::Phrases phrases(builder);
        return builder.conjunction(std::array{phrases.isFinite(one), phrases.isFinite(other),
                                              builder.predicate(Op::Less, {phrases.size(one), phrases.size(other)})});
    }
    TermList ways;
    const bool hasParts = other->op == Op::Construct && !other->operands.empty();
    for (const Term* part : hasParts ? leavesOf(builder, other->operand(0)) : TermList()) {
        if (part->type == one->type) {
            ways.push_back(builder.predicate(Op::Equal, {one, part}));
        } else if (part->type->isSet() && part->type->member() == one->type) {
            ways.push_back(builder.predicate(Op::Member, {one, part}));
        } else if (part->type->isRelation() && part->type->target() == one->type) {
            ways.push_back(builder.predicate(
                Op::Member, {one, builder.expression(Op::Range, builder.powerType(one->type), {part})}));
        }
    }
    return builder.disjunction(ways);
}

// The rule's result is still defined if the function is cut down to smaller arguments.
const Term* callsAreSmaller(Builder& builder, const Term* function, const checker::Rule& rule, std::size_t leaf) {
    const checker::Variable* argument = builder.variable({"x"}, function->type->source());
    const Term* reference = builder.reference(argument);
    const Term* condition =
        isSmaller(builder, leavesOf(builder, reference)[leaf], leavesOf(builder, rule.arguments.front())[leaf]);
    const Term* smaller = builder.binder(Op::Comprehension, {&argument, 1}, condition, reference);
    const Term* restricted = builder.expression(Op::DomainRestrict, function->type, {smaller, function});
    const Term* result = checker::rewrite(builder, rule.result, [&](const Term* part) {
        return isConstant(part, function->constant) ? restricted : nullptr;
    });
    TermList claims;
    for (const rewrite::Hazard& hazard : rewrite::hazardsOf(builder, result)) {
        if (hazard.term->op == Op::Apply && hazard.term->operand(0) == restricted) {
            claims.push_back(builder.negation(hazard.happens));
        }
    }
    return rule.claiming(builder, builder.conjunction(claims));
}

} // namespace

bool recursionEnds(Builder& builder, const Term* function, const std::vector<checker::Rule>& rules,
                   const std::function<bool(const Term*)>& holds) {
    const std::size_t leaves = leavesOf(builder, rules.front().arguments.front()).size();
    for (std::size_t leaf = 0; leaf < leaves; ++leaf) {
        if (std::ranges::all_of(rules, [&](const checker::Rule& rule) {
                return holds(callsAreSmaller(builder, function, rule, leaf));
            })) {
            return true;
        }
    }
    return false;
}

} // namespace zrule::proofs
