#include "proofs/rewrite/induction.hpp"

#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"

#include <algorithm>
#include <array>

namespace zrule::proofs::rewrite {
namespace {

using checker::Builder;
using checker::Op;
using checker::Term;
using checker::TermList;
using checker::Variable;
using checker::VariableList;

constexpr std::size_t maxInductions = 5;
constexpr std::ptrdiff_t maxVaryingSets = 3;

bool isSet(const Variable* variable) {
    return variable->type->isSet();
}

// Whether the variable stands where a recursion could take it apart. Elsewhere, induction adds nothing to Z3.
bool drivesRecursion(const Term* claim, const Variable* variable) {
    const bool isNumber = variable->type->kind == checker::TypeKind::Integer;
    return checker::hasSubterm(claim, [&](const Term* part) {
        if (part->op == Op::Apply || (part->op == Op::Member && part->operand(1)->op == Op::Variable)) {
            return checker::mentions(part->operand(part->op == Op::Apply ? 1 : 0), variable);
        }
        const bool recurs = isNumber ? isOneOf(part->op, {Op::Iterate, Op::Multiply, Op::Exists})
                                     : isOneOf(part->op, {Op::Filter, Op::Flatten, Op::Items, Op::Power, Op::BigUnion});
        return recurs && checker::mentions(part, variable);
    });
}

// The inductions over one variable.
class Scheme {
public:
    Scheme(Builder& builder, Theory& theory, const Problem& problem, const Variable* variable)
        : builder_(builder), theory_(theory), problem_(problem), variable_(variable),
          whole_(builder.reference(variable)) {
        for (const Variable* free : checker::freeVariables(problem.conjuncts.back())) {
            if (free != variable && !theory.standsForConstant(free)) {
                companions_.push_back(free);
            }
        }
        // Z3 has no way to find values for that many sets.
        if (std::ranges::count_if(companions_, isSet) > maxVaryingSets) {
            std::erase_if(companions_, isSet);
        }
    }

    std::vector<Induction> inductions() {
        if (variable_->type->kind == checker::TypeKind::Integer) {
            return {overNumbers()};
        }
        if (isFreeType(variable_->type)) {
            Induction cases = overTrees();
            return std::vector<Induction>(hasSubtrees_ ? 1 : 0, cases);
        }
        for (const Term* conjunct : problem_.conjuncts) {
            const Term* set = conjunct->op == Op::Member && conjunct->operand(0)->variable == variable_
                                  ? conjunct->operand(1)
                                  : nullptr;
            if (set != nullptr && isOneOf(set->op, {Op::Sequences, Op::Sequences1, Op::InjectiveSequences})) {
                return {overSequences(set->operand(0), true), overSequences(set->operand(0), false)};
            }
            if (set != nullptr && isOneOf(set->op, {Op::Finite, Op::Finite1})) {
                return {overFiniteSets(set->operand(0))};
            }
        }
        return {};
    }

private:
    // One case, as it is being put together.
    struct Case {
        VariableList variables;
        TermList conjuncts;
    };

    const Term* isIn(const Term* value, const Term* set) { return builder_.predicate(Op::Member, {value, set}); }

    const Term* is(const Term* value) { return builder_.predicate(Op::Equal, {whole_, value}); }

    const Term* memberOf(const Term* set, Case& one) {
        if (set->op == Op::Product) {
            TermList parts;
            std::ranges::transform(set->operands, std::back_inserter(parts),
                                   [&](const Term* factor) { return memberOf(factor, one); });
            return builder_.tuple(parts);
        }
        const Term* member =
            builder_.reference(one.variables.emplace_back(builder_.variable(variable_->name, set->type->member())));
        one.conjuncts.push_back(isIn(member, set));
        return member;
    }

    // Where it is undefined, such a term still has one value for each argument, and the same in every solution.
    [[nodiscard]] bool appliesSteadyFunction(const Term* term, const VariableList& varying) const {
        if (term->op != Op::Apply || term->operand(1)->type->given == nullptr || term->type->isSet() ||
            !term->type->parts.empty()) {
            return false;
        }
        return std::ranges::all_of(checker::freeVariables(term->operand(0)), [&](const Variable* free) {
            return std::ranges::count(problem_.variables, free) > 0 && std::ranges::count(varying, free) == 0;
        });
    }

    // That there is no solution with this value, and with any values for the `varying` variables. It speaks only of
    // solutions that hang on no undefined term, since an encoding may give such a term other values in the two.
    const Term* noSolutionWith(const Term* smaller, VariableList varying) {
        varying.push_back(variable_);
        Problem affected;
        std::ranges::copy_if(problem_.conjuncts, std::back_inserter(affected.conjuncts),
                             [&](const Term* conjunct) { return checker::mentionsAny(conjunct, varying); });
        const auto isHarmless = [&](const Hazard& hazard) { return appliesSteadyFunction(hazard.term, varying); };
        const Term* solution = builder_.conjunction(theory_.definiteVersionOf(affected, isHarmless).conjuncts);
        varying.pop_back();
        VariableList others;
        if (!varying.empty()) {
            solution = checker::openExists(builder_, builder_.exists(varying, solution), others);
            solution = builder_.exists(others, solution);
        }
        return builder_.negation(checker::substitute(builder_, solution, {&variable_, 1}, {&smaller, 1}));
    }

    const Term* hypothesisFor(const Term* smaller) {
        return builder_.conjunction(std::array{noSolutionWith(smaller, {}), noSolutionWith(smaller, companions_)});
    }

    Problem problemOf(Case one) {
        Problem result = problem_;
        // The one-point rule removes the later of two variables, which should be the old one.
        std::erase(result.variables, variable_);
        std::ranges::copy(one.variables, std::back_inserter(result.variables));
        result.variables.push_back(variable_);
        std::ranges::copy(problem_.conjuncts, std::back_inserter(one.conjuncts));
        restate(builder_, result, builder_.conjunction(one.conjuncts));
        return result;
    }

    Induction overNumbers() {
        const Term* isPositive = builder_.predicate(Op::Greater, {whole_, builder_.number(0)});
        const Term* previous = builder_.expression(Op::Subtract, whole_->type, {whole_, builder_.number(1)});
        const Variable* any = builder_.variable(variable_->name, variable_->type);
        const Term* smaller =
            builder_.expression(Op::Interval, builder_.powerType(whole_->type), {builder_.number(0), previous});
        const Term* strong = builder_.binder(Op::Forall, {&any, 1}, isIn(builder_.reference(any), smaller),
                                             noSolutionWith(builder_.reference(any), companions_));
        return {problemOf({.conjuncts = {builder_.negation(isPositive)}}),
                problemOf({.conjuncts = {isPositive, hypothesisFor(previous), strong}})};
    }

    Induction overSequences(const Term* items, bool fromFront) {
        Case step;
        const Term* item = builder_.expression(Op::SeqDisplay, whole_->type, {memberOf(items, step)});
        const Term* rest =
            memberOf(builder_.expression(Op::Sequences, builder_.powerType(whole_->type), {items}), step);
        step.conjuncts.push_back(
            is(builder_.expression(Op::Concatenate, whole_->type, {fromFront ? item : rest, fromFront ? rest : item})));
        step.conjuncts.push_back(hypothesisFor(rest));
        return {problemOf({.conjuncts = {is(builder_.expression(Op::SeqDisplay, whole_->type, {}))}}), problemOf(step)};
    }

    Induction overFiniteSets(const Term* base) {
        Case step;
        const Term* member = memberOf(base, step);
        const Term* rest = memberOf(builder_.expression(Op::Finite, builder_.powerType(whole_->type), {base}), step);
        const Term* added = builder_.expression(Op::SetDisplay, whole_->type, {member});
        step.conjuncts.push_back(builder_.negation(isIn(member, rest)));
        step.conjuncts.push_back(is(builder_.expression(Op::Union, whole_->type, {rest, added})));
        step.conjuncts.push_back(hypothesisFor(rest));
        return {problemOf({.conjuncts = {is(builder_.expression(Op::SetDisplay, whole_->type, {}))}}), problemOf(step)};
    }

    // The hypothesis for each tree that the value is made of.
    const Term* hypothesisWithin(const Term* value) {
        if (value->type == variable_->type) {
            hasSubtrees_ = true;
            return hypothesisFor(value);
        }
        if (value->type->isSet()) {
            const Variable* member = builder_.variable(variable_->name, value->type->member());
            const Term* inner = hypothesisWithin(builder_.reference(member));
            return builder_.binder(Op::Forall, {&member, 1}, isIn(builder_.reference(member), value), inner);
        }
        TermList parts;
        for (std::uint32_t i = 0; i < value->type->parts.size(); ++i) {
            parts.push_back(hypothesisWithin(value->op == Op::Tuple ? value->operand(i) : builder_.select(value, i)));
        }
        return builder_.conjunction(parts);
    }

    Induction overTrees() {
        Induction cases;
        for (const checker::Branch* branch : variable_->type->given->branches) {
            Case one;
            TermList argument;
            if (branch->domain != nullptr) {
                argument.push_back(memberOf(problem_.domains.at(branch), one));
                one.conjuncts.push_back(hypothesisWithin(argument.front()));
            }
            one.conjuncts.push_back(
                is(builder_.make({.op = Op::Construct, .type = whole_->type, .operands = argument, .branch = branch})));
            cases.push_back(problemOf(std::move(one)));
        }
        return cases;
    }

    Builder& builder_;
    Theory& theory_;
    const Problem& problem_;
    const Variable* variable_;
    const Term* whole_;
    VariableList companions_; // the claim's other variables, which may differ in a smaller solution
    bool hasSubtrees_ = false;
};

// A claim that sets of numbers are equal, or nested, as one about a number.
Problem withNumberNamed(Builder& builder, Problem problem) {
    const Term* claim = builder.negation(problem.conjuncts.back());
    if (!isOneOf(claim->op, {Op::Equal, Op::SubsetEqual}) ||
        claim->operand(0)->type != builder.powerType(builder.integerType())) {
        return problem;
    }
    const Term* number =
        builder.reference(problem.variables.emplace_back(builder.variable({"n"}, builder.integerType())));
    problem.conjuncts.back() = builder.negation(builder.predicate(
        claim->op == Op::Equal ? Op::Iff : Op::Implies, {builder.predicate(Op::Member, {number, claim->operand(0)}),
                                                         builder.predicate(Op::Member, {number, claim->operand(1)})}));
    return problem;
}

} // namespace

std::vector<Induction> inductionsFor(Builder& builder, Theory& theory, const Problem& original) {
    if (original.conjuncts.empty()) {
        return {};
    }
    const Problem problem = withNumberNamed(builder, original);
    std::vector<Induction> inductions;
    for (const Variable* variable : checker::freeVariables(problem.conjuncts.back())) {
        if (inductions.size() < maxInductions && !theory.standsForConstant(variable) &&
            drivesRecursion(problem.conjuncts.back(), variable)) {
            std::ranges::move(Scheme(builder, theory, problem, variable).inductions(), std::back_inserter(inductions));
        }
    }
    return inductions;
}

} // namespace zrule::proofs::rewrite
