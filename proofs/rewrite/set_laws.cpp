#include "proofs/rewrite/set_laws.hpp"

#include "checker/analysis/one_point.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"
#include "proofs/rewrite/phrases.hpp"

#include <algorithm>

namespace zrule::proofs::rewrite {
namespace {

using checker::Builder;
using checker::Op;
using checker::Term;
using checker::Variable;

// `{x : S | P @ x |-> e}`
bool isFunctionOfItsVariable(const Term* set) {
    return set->op == Op::Comprehension && set->bound.size() == 1 && set->body()->op == Op::Tuple &&
           set->body()->operand(0)->variable == set->bound.front();
}

// A binder may not come to stand inside itself.
bool bindsAny(const Term* term, checker::Variables variables) {
    return checker::hasSubterm(term, [&](const Term* part) {
        return std::ranges::find_first_of(part->bound, variables) != part->bound.end();
    });
}

// Values for the variables of a pattern.
struct Match {
    std::vector<const Variable*> variables;
    std::vector<const Term*> values;

    bool add(const Term* pattern, const Term* value) {
        if (pattern->op == Op::Variable) {
            variables.push_back(pattern->variable);
            values.push_back(value);
            return true;
        }
        return pattern->isTupleOrBinding() && pattern->op == value->op &&
               std::ranges::equal(pattern->operands, value->operands,
                                  [&](const Term* part, const Term* its) { return add(part, its); });
    }
};

// `e in {x : S | P}` is P with e for x, and likewise for a tuple or binding that is written out.
const Term* constraintOn(Builder& builder, const Term* value, const Term* set) {
    Match match;
    if (!match.add(set->body(), value) || !std::ranges::is_permutation(match.variables, set->bound)) {
        return nullptr;
    }
    return checker::substitute(builder, set->constraint(), match.variables, match.values);
}

// `{x} = S` said by counting, which is the easier way if x is a record.
const Term* isSoleMember(Builder& builder, const Term* member, const Term* set) {
    Phrases phrases(builder);
    return builder.predicate(
        Op::And, {phrases.isFinite(set), phrases.equal(phrases.size(set), builder.number(1)), phrases.in(member, set)});
}

// `e in dom {x : S @ a |-> b}` is `exists x : S @ a = e`.
const Term* isArgumentOf(Builder& builder, const Term* value, const Term* pairs) {
    // The value may hold the same comprehension, so the variables must be new.
    const std::vector<const Variable*> variables = builder.copies(pairs->bound);
    const auto renamed = [&](const Term* part) {
        return checker::substituteVariables(builder, part, pairs->bound, variables);
    };
    const Term* argument = renamed(pairs->body()->operand(0));
    const Term* isValue = builder.predicate(Op::Equal, {argument, value});
    if (argument->isSingleton()) {
        isValue = builder.predicate(Op::Or, {isValue, isSoleMember(builder, argument->operand(0), value)});
    }
    return builder.binder(Op::Exists, variables, renamed(pairs->constraint()), isValue);
}

const Term* byMembershipLaw(Builder& builder, const Term* value, const Term* set) {
    switch (set->op) {
    case Op::Comprehension:
        return constraintOn(builder, value, set);
    case Op::Domain: {
        const Term* relation = set->operand(0);

        const bool listsPairs = relation->op == Op::Comprehension && relation->body()->op == Op::Tuple;
        return listsPairs ? isArgumentOf(builder, value, relation) : nullptr;
    }
    default:
        return nullptr;
    }
}

} // namespace

const Term* bySetLaw(Builder& builder, const Term* atom) {
    if (atom->op == Op::Member) {
        return byMembershipLaw(builder, atom->operand(0), atom->operand(1));
    }
    if (atom->op == Op::Equal && std::ranges::all_of(atom->operands, &Term::isSingleton)) {
        return builder.predicate(Op::Equal, {atom->operand(0)->operand(0), atom->operand(1)->operand(0)});
    }
    return nullptr;
}

const Term* inParts(Builder& builder, const Term* claim) {
    if (claim->op != Op::Member || claim->operand(1)->op != Op::PartialFunctions) {
        return nullptr;
    }
    const Term* relation = claim->operand(0);
    const Term* functions = claim->operand(1);
    const auto isIn = [&](const Term* value, const Term* set) { return builder.predicate(Op::Member, {value, set}); };
    if (relation->op == Op::Override && isFunctionOfItsVariable(relation->operand(1))) {
        const Term* changes = relation->operand(1);
        const Term* changed = builder.expression(Op::Domain, builder.powerType(changes->type->source()), {changes});
        const Term* rest = builder.expression(Op::DomainSubtract, relation->type, {changed, relation->operand(0)});
        return builder.predicate(Op::And, {isIn(changes, functions), isIn(rest, functions)});
    }
    if (isFunctionOfItsVariable(relation) && !bindsAny(functions, relation->bound)) {
        const Term* pair = relation->body();
        return builder.binder(Op::Forall, relation->bound, relation->constraint(),
                              builder.predicate(Op::And, {isIn(pair->operand(0), functions->operand(0)),
                                                          isIn(pair->operand(1), functions->operand(1))}));
    }
    return nullptr;
}

const Term* withoutDefinedVariables(Builder& builder, const Term* comprehension) {
    const checker::Elimination rest =
        checker::eliminateDefined(builder, comprehension->bound, comprehension->constraint());
    if (rest.definitions.empty() || rest.remaining.empty()) {
        return comprehension;
    }
    const Term* result = comprehension->body();
    for (const checker::Definition& definition : rest.definitions) {
        result = checker::substitute(builder, result, {&definition.variable, 1}, {&definition.value, 1});
    }
    return builder.binder(Op::Comprehension, rest.remaining, builder.conjunction(rest.conjuncts), result,
                          comprehension->span);
}

} // namespace zrule::proofs::rewrite
