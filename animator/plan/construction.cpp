#include "animator/plan/construction.hpp"

#include "animator/plan/implied.hpp"
#include "animator/search/probe.hpp"
#include "checker/analysis/structure.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

// A quantifier over an unknown set has an instance for each member that the set might have. With more than these, it is
// better to build the set first.
constexpr std::size_t maxSpeculativeInstances = 4'096;

class ConstructionPlanner {
public:
    ConstructionPlanner(Compiler& compiler, const VariableList& sets, Construction& construction)
        : compiler_(compiler), builder_(compiler.builder()), sets_(sets), construction_(construction) {}

    Goal goalFor(const Term* conjunct, const VariableList& scope) {
        Goal goal{.test = compiler_.predicate(probed(conjunct)), .scope = compiler_.slots(scope)};
        if (conjunct->op == Op::Forall && isOpen(conjunct)) {
            planInstances(goal, conjunct, scope);
        }
        return goal;
    }

private:
    bool isOpen(const Term* term) { return compiler_.facts().mentionsAny(term, sets_); }

    UnknownSet* unknownSet(const Term* term) {
        const auto found = std::ranges::find(sets_, term->op == Op::Variable ? term->variable : nullptr);
        return found != sets_.end() ? &construction_.sets[found - sets_.begin()] : nullptr;
    }

    void planInstances(Goal& goal, const Term* quantifier, VariableList scope) {
        const VariableList bound(quantifier->bound.begin(), quantifier->bound.end());
        Agenda agenda{.unknowns = bound, .wanted = bound};
        TermList conditions;
        for (const Term* conjunct : checker::conjuncts(quantifier->constraint())) {
            if (!isOpen(conjunct)) {
                agenda.conjuncts.push_back(conjunct);
                continue;
            }
            conditions.push_back(conjunct);
            if (const Term* weaker = possibleMembership(conjunct)) {
                agenda.conjuncts.push_back(weaker);
            }
        }
        goal.instances = std::make_unique<Query>(compiler_, quantifier, std::move(agenda));
        goal.maxInstances = conditions.empty() ? Budget::maxListed : maxSpeculativeInstances;
        scope.insert(scope.end(), bound.begin(), bound.end());
        for (const Term* part : checker::conjuncts(quantifier->body())) {
            const Term* guarded =
                conditions.empty() ? part : builder_.predicate(Op::Implies, {builder_.conjunction(conditions), part});
            goal.parts.push_back(goalFor(guarded, scope));
        }
    }

    // For x \in s or x \in \dom s, with s unknown: that x is among what s may hold.
    const Term* possibleMembership(const Term* conjunct) {
        if (conjunct->op != Op::Member || isOpen(conjunct->operand(0))) {
            return nullptr;
        }
        const Term* set = conjunct->operand(1);
        const bool isDomain = set->op == Op::Domain;
        UnknownSet* unknown = unknownSet(isDomain ? set->operand(0) : set);
        if (unknown == nullptr) {
            return nullptr;
        }
        Slot*& slot = isDomain ? unknown->possibleKeys : unknown->possibleMembers;
        const Variable*& possible = possible_[&slot];
        if (possible == nullptr) {
            possible = compiler_.temporary(set->type);
            slot = compiler_.slot(possible);
        }
        return builder_.predicate(Op::Member, {conjunct->operand(0), builder_.reference(possible)});
    }

    // Null unless the term is an unknown set, or applications of one.
    std::shared_ptr<const Probe> probeOf(const Term* term) {
        if (const UnknownSet* unknown = unknownSet(term)) {
            return std::make_shared<Probe>(&unknown->point);
        }
        auto function = term->op == Op::Apply ? probeOf(term->operand(0)) : nullptr;
        return function ? std::make_shared<Probe>(function, compiler_.expression(probed(term->operand(1))), term)
                        : nullptr;
    }

    const Term* valueOf(const std::shared_ptr<const Probe>& probe, const checker::Type* type) {
        return compiler_.placeholder(
            type, compiler_.makeExpression([probe](Machine& machine) { return probe->value(machine); }));
    }

    // A placeholder is an expression, so a question gives 1 for yes and 0 for no.
    const Term* question(const Term* predicate, const std::shared_ptr<const Probe>& probe,
                         Truth (Probe::*ask)(Machine&, const Value&) const, const Term* operand) {
        const Expression* about = compiler_.expression(probed(operand));
        const Expression* answer = compiler_.makeExpression([=](Machine& machine) -> Value {
            try {
                const Value value = about->evaluate(machine);
                const Truth truth = value ? ((*probe).*ask)(machine, value) : machine.gap.truth;
                return isDefinite(truth) ? Value::integer(truth == Truth::True ? 1 : 0) : Value();
            } catch (const Gap& gap) {
                return machine.fail(gap, predicate);
            }
        });
        return builder_.predicate(
            Op::Equal, {compiler_.placeholder(builder_.integerType(), answer), builder_.number(1)}, predicate->span);
    }

    const Term* questionFor(const Term* predicate) {
        const Term* left = predicate->operand(0);
        const Term* right = predicate->operand(1);
        if (predicate->op == Op::Member) {
            const bool isDomain = right->op == Op::Domain;
            const auto probe = probeOf(isDomain ? right->operand(0) : right);
            return probe ? question(predicate, probe, isDomain ? &Probe::isDefinedAt : &Probe::holds, left) : nullptr;
        }
        if (const auto probe = probeOf(left)) {
            return question(predicate, probe, &Probe::equals, right);
        }
        const auto probe = probeOf(right);
        return probe ? question(predicate, probe, &Probe::equals, left) : nullptr;
    }

    // A binder may keep or reread its free variables, so it gets the whole of each unknown set that it mentions.
    const Term* withWholeSets(const Term* binder) {
        VariableList bound;
        TermList operands;
        for (const Variable* set : sets_) {
            if (compiler_.facts().mentions(binder, set)) {
                bound.push_back(set);
                operands.push_back(valueOf(probeOf(builder_.reference(set)), set->type));
            }
        }
        operands.push_back(binder);
        return builder_.make({.op = Op::Let, .type = binder->type, .operands = operands, .bound = bound});
    }

    // The term with probes wherever it looks at an unknown set.
    const Term* probed(const Term* whole) {
        return rewrite(builder_, whole, [&](const Term* term) -> const Term* {
            if (!isOpen(term)) {
                return term;
            }
            if (checker::isBinder(term->op)) {
                return withWholeSets(term);
            }
            if (term->op == Op::Equal || term->op == Op::Member) {
                return questionFor(term);
            }
            const auto probe = probeOf(term);
            return probe ? valueOf(probe, term->type) : nullptr;
        });
    }

    Compiler& compiler_;
    checker::Builder& builder_;
    const VariableList& sets_;
    Construction& construction_;
    std::unordered_map<Slot**, const Variable*> possible_;
};

} // namespace

std::unique_ptr<Construction> planConstruction(Compiler& compiler, const Agenda& agenda, const VariableList& sets,
                                               const TermList& goals) {
    auto construction = std::make_unique<Construction>();
    TermList conjuncts;
    for (const Variable* set : sets) {
        Implied implied = impliedAbout(compiler, agenda, set);
        construction->sets.push_back(
            {.slot = compiler.slot(set), .type = set->type, .limits = std::move(implied.limits)});
        conjuncts.insert(conjuncts.end(), implied.goals.begin(), implied.goals.end());
    }
    conjuncts.insert(conjuncts.end(), goals.begin(), goals.end());
    ConstructionPlanner planner(compiler, sets, *construction);
    for (const Term* conjunct : conjuncts) {
        construction->goals.push_back(planner.goalFor(conjunct, {}));
    }
    return construction;
}

} // namespace zrule::animator
