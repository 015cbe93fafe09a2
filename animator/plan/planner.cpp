#include "animator/plan/planner.hpp"

#include "animator/plan/arithmetic.hpp"
#include "animator/plan/construction.hpp"
#include "animator/plan/join_plan.hpp"
#include "animator/plan/normalise.hpp"
#include "animator/search/generate.hpp"
#include "animator/search/steps.hpp"
#include "animator/value/spaces.hpp"
#include "animator/watch/plan_log.hpp"
#include "checker/analysis/structure.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

using checker::TypeKind;
using Action = PlannedStep::Action;
using StepPointer = std::unique_ptr<Step>;

// How promising it is to choose an unknown's value next; the first is best.
enum class Promise : std::uint8_t {
    Solved,     // arithmetic leaves it one value
    Joined,     // from a finite set, through an index
    Finite,     // from a finite set
    Element,    // of a given set, which is searched exactly even if it is open
    FiniteSet,  // built point by point within finite bounds
    Premature,  // from a finite set, though it would be better to choose others first
    Bounded,    // an integer with some bound
    Endless,    // an integer or a tree
    EndlessSet, // built point by point
    Last,       // others would tell more about it
};

// The set that a conjunct says an unknown lies in.
struct Source {
    const Term* conjunct = nullptr;
    const Term* set = nullptr;
};

class Planner {
public:
    Planner(Compiler& compiler, Agenda agenda)
        : compiler_(compiler), builder_(compiler.builder()), facts_(compiler.facts()), agenda_(std::move(agenda)) {}

    StepPointer plan() {
        while (true) {
            compiler_.machine().budget.tick();
            normalise(compiler_, agenda_);
            for (const auto attempt : {&Planner::filter, &Planner::finish, &Planner::assign, &Planner::separate}) {
                if (StepPointer step = (this->*attempt)()) {
                    return step;
                }
            }
            if (StepPointer step = chooseOrRewrite()) {
                return step;
            }
        }
    }

private:
    [[nodiscard]] Plan planOf(Agenda agenda) const { return {compiler_, std::move(agenda)}; }

    void log(Action action, const VariableList& variables, const TermList& terms) const {
        const Machine& machine = compiler_.machine();
        if (machine.loggedStep) {
            PlannedStep& step = machine.planLog->steps[*machine.loggedStep];
            step = {action, step.parent, variables, terms};
        }
    }

    template <typename Test>
    const Term* findConjunct(Test test) const {
        const auto found = std::ranges::find_if(agenda_.conjuncts, test);
        return found != agenda_.conjuncts.end() ? *found : nullptr;
    }

    StepPointer filter() {
        std::vector<const Predicate*> tests;
        TermList tested;
        Agenda rest{.unknowns = agenda_.unknowns, .wanted = agenda_.wanted};
        for (const Term* conjunct : agenda_.conjuncts) {
            if (knowledge_.isReady(conjunct)) {
                tests.push_back(compiler_.predicate(conjunct));
                tested.push_back(conjunct);
            } else {
                rest.conjuncts.push_back(conjunct);
            }
        }
        if (tests.empty()) {
            return nullptr;
        }
        log(Action::Test, {}, tested);
        return filterStep(std::move(tests), planOf(std::move(rest)));
    }

    StepPointer finish() { return agenda_.unknowns.empty() ? emitStep() : nullptr; }

    // Once the wanted variables have values, one way to choose the others is as good as all.
    [[nodiscard]] Plan planAfter(Agenda rest, const Agenda& before) const {
        if (!before.wanted.empty() && rest.wanted.empty() && !rest.unknowns.empty()) {
            return planOf({.conjuncts = {builder_.exists(rest.unknowns, builder_.conjunction(rest.conjuncts))}});
        }
        return planOf(std::move(rest));
    }

    StepPointer assign() {
        for (const bool allowPattern : {false, true}) {
            for (const Term* conjunct : agenda_.conjuncts) {
                for (std::size_t side = 0; conjunct->op == Op::Equal && side < 2; ++side) {
                    const Term* target = conjunct->operand(side);
                    const Term* value = conjunct->operand(1 - side);
                    if (!knowledge_.isReady(value) || (!allowPattern && target->op != Op::Variable)) {
                        continue;
                    }
                    Pattern pattern(compiler_, target, agenda_.unknowns);
                    if (pattern.binds().empty()) {
                        continue;
                    }
                    log(Action::Assign, pattern.binds(), {conjunct});
                    const Agenda others = agenda_.without({conjunct});
                    Plan next = planAfter((allowPattern ? agenda_ : others).knowing(pattern.binds()), agenda_);
                    return assignStep(std::move(pattern), compiler_.expression(value), std::move(next), planOf(others));
                }
            }
        }
        return nullptr;
    }

    StepPointer separate() {
        const std::vector<Agenda> parts = independentParts(facts_, agenda_);
        if (parts.size() < 2) {
            return nullptr;
        }
        const Agenda& first = parts.front();
        log(Action::Separate, first.unknowns, {});
        return productStep(planAfter(first, agenda_),
                           planAfter(agenda_.knowing(first.unknowns).without(first.conjuncts), agenda_));
    }

    // Gives no step if it has changed the agenda instead.
    StepPointer chooseOrRewrite() {
        const auto promiseOf = [&](const Variable* unknown) { return promise(unknown); };
        const Variable* best = std::ranges::min(agenda_.unknowns, {}, promiseOf);
        const Promise bestPromise = promise(best);
        if (bestPromise == Promise::Solved) {
            return generate(best);
        }
        const Term* compound =
            findConjunct([&](const Term* conjunct) { return isCompound(conjunct) && offersValue(conjunct); });
        if (compound == nullptr && bestPromise > Promise::Finite) {
            if (openMembership() || openSomeTuple()) {
                return nullptr;
            }
            compound = findConjunct(
                [&](const Term* conjunct) { return mayBoundIntegers(conjunct) || confinesElement(conjunct); });
        }
        if (compound != nullptr && compound->op == Op::Or) {
            return split(compound);
        }
        if (compound != nullptr) {
            openQuantifier(compiler_, agenda_, compound);
            return nullptr;
        }
        return isBuilt(best) ? build(best) : generate(best);
    }

    static bool isCompound(const Term* conjunct) {
        return conjunct->op == Op::Or || conjunct->op == Op::Exists || conjunct->op == Op::Let;
    }

    // Whether taking the predicate apart would lay bare an equation for an unknown.
    bool offersValue(const Term* predicate) {
        if (knowledge_.isReady(predicate)) {
            return false;
        }
        if (const auto found = offers_.find(predicate); found != offers_.end()) {
            return found->second;
        }
        const auto offers = [&](const Term* part) { return part->isPredicate() && offersValue(part); };
        bool answer = false;
        if (predicate->op == Op::Equal) {
            answer = std::ranges::any_of(predicate->operands, [&](const Term* side) { return isPattern(side); });
        } else if (predicate->op == Op::Implies) {
            answer = offers(predicate->operand(1));
        } else if (predicate->op == Op::And || isCompound(predicate)) {
            answer = std::ranges::any_of(predicate->operands, offers);
        }
        offers_.emplace(predicate, answer);
        return answer;
    }

    bool isPattern(const Term* term) { return !Pattern(compiler_, term, agenda_.unknowns).binds().empty(); }

    bool mayBoundIntegers(const Term* conjunct) {
        return isCompound(conjunct) &&
               std::ranges::any_of(knowledge_.unknownsIn(conjunct), [&](const Variable* unknown) {
                   return promise(unknown) >= Promise::Bounded && (!unknown->type->isSet() || conjunct->op != Op::Or);
               });
    }

    // Whether a finite source for an element of a given set lies within it.
    bool confinesElement(const Term* conjunct) {
        return isCompound(conjunct) &&
               std::ranges::any_of(knowledge_.unknownsIn(conjunct), [&](const Variable* unknown) {
                   return promise(unknown) == Promise::Element && facts_.isRestricted(unknown, {conjunct});
               });
    }

    StepPointer split(const Term* disjunction) {
        log(Action::Split, {}, {disjunction});
        TermList ready;
        std::vector<Plan> branches;
        for (const Term* disjunct : checker::disjuncts(disjunction)) {
            if (knowledge_.isReady(disjunct)) {
                ready.push_back(disjunct);
            } else {
                branches.push_back(planOf(agenda_.replacing(disjunction, disjunct)));
            }
        }
        return splitStep(compiler_.predicate(builder_.disjunction(ready)), planOf(agenda_.without({disjunction})),
                         std::move(branches));
    }

    // (a, b) \in R becomes p \in R \land (a, b) = p.
    bool openMembership() {
        const Term* membership = findConjunct([&](const Term* conjunct) {
            return conjunct->op == Op::Member && conjunct->operand(0)->op != Op::Variable &&
                   knowledge_.isReady(conjunct->operand(1)) && facts_.looksFinite(conjunct->operand(1)) &&
                   isPattern(conjunct->operand(0));
        });
        if (membership == nullptr) {
            return false;
        }
        const Term* pattern = membership->operand(0);
        agenda_.unknowns.push_back(compiler_.temporary(pattern->type));
        const Term* member = builder_.reference(agenda_.unknowns.back());
        agenda_ = agenda_.replacing(membership,
                                    builder_.predicate(Op::Member, {member, membership->operand(1)}, membership->span));
        agenda_.conjuncts.push_back(builder_.predicate(Op::Equal, {pattern, member}, membership->span));
        return true;
    }

    bool openSomeTuple() {
        const auto tuple = std::ranges::find_if(agenda_.unknowns, [&](const Variable* unknown) {
            const TypeKind kind = unknown->type->kind;
            return (kind == TypeKind::Product || kind == TypeKind::Binding) && !hasFiniteSource(unknown) &&
                   !dependsOnOthers(unknown);
        });
        if (tuple == agenda_.unknowns.end()) {
            return false;
        }
        openTuple(compiler_, agenda_, *tuple);
        return true;
    }

    std::vector<Source> sourcesOf(const Variable* unknown) {
        std::vector<Source> sources;
        for (const Term* conjunct : agenda_.conjuncts) {
            if (conjunct->op != Op::Member || !knowledge_.isReady(conjunct->operand(1))) {
                continue;
            }
            const Term* member = conjunct->operand(0);
            if (isVariable(member, unknown)) {
                sources.push_back({conjunct, conjunct->operand(1)});
            }
            const bool isPair = member->op == Op::Tuple && member->type->isPair();
            for (std::size_t side = 0; isPair && side < 2; ++side) {
                if (isVariable(member->operand(side), unknown) && knowledge_.isReady(member->operand(1 - side))) {
                    sources.push_back({conjunct, partnersOf(member->operand(1 - side), conjunct->operand(1), side)});
                }
            }
        }
        return sources;
    }

    // The values on one side of a relation that are paired with a known value.
    const Term* partnersOf(const Term* known, const Term* relation, std::size_t side) {
        const checker::Type* partner = relation->type->member()->parts[side];
        if (side == 0) {
            relation = builder_.expression(Op::Inverse, builder_.relationType(known->type, partner), {relation});
        }
        const Term* keys = builder_.expression(Op::SetDisplay, builder_.powerType(known->type), {known});
        return builder_.expression(Op::Image, builder_.powerType(partner), {relation, keys}, relation->span);
    }

    bool isSpace(const Term* set) { return traitsOf(unfolded(builder_, set)->op).has_value(); }

    bool hasFiniteSource(const Variable* unknown) {
        return facts_.looksFinite(builder_.carrier(unknown->type)) ||
               std::ranges::any_of(sourcesOf(unknown),
                                   [&](const Source& source) { return facts_.looksFinite(source.set); });
    }

    // A set is built point by point unless there is a list of sets to take it from.
    bool isBuilt(const Variable* unknown) {
        return unknown->type->isSet() && std::ranges::none_of(sourcesOf(unknown), [&](const Source& source) {
                   return facts_.looksFinite(source.set) && !isSpace(source.set);
               });
    }

    // Whether other unknowns define it, or a set that holds it.
    bool dependsOnOthers(const Variable* unknown) {
        const auto isGivenBy = [&](const Term* conjunct, std::size_t side) {
            const Term* other = conjunct->operand(1 - side);
            return isVariable(conjunct->operand(side), unknown) && !knowledge_.isReady(other) &&
                   !facts_.mentions(other, unknown);
        };
        return std::ranges::any_of(agenda_.conjuncts, [&](const Term* conjunct) {
            if (conjunct->op == Op::Equal) {
                return isGivenBy(conjunct, 0) || isGivenBy(conjunct, 1);
            }
            return conjunct->op == Op::Member && isGivenBy(conjunct, 0);
        });
    }

    std::vector<JoinEquation> joinsOf(const Variable* unknown) {
        std::vector<JoinEquation> joins;
        for (const Term* conjunct : agenda_.conjuncts) {
            for (std::size_t side = 0; conjunct->op == Op::Equal && side < 2; ++side) {
                const Term* known = conjunct->operand(1 - side);
                if (knowledge_.unknownsIn(conjunct->operand(side)) == VariableList{unknown} &&
                    knowledge_.isReady(known) && !facts_.freeIn(known).empty()) {
                    joins.push_back({conjunct->operand(side), known});
                }
            }
        }
        return joins;
    }

    bool isSolved(const Variable* unknown) {
        return findConjunct([&](const Term* conjunct) {
                   return isSolvableFor(compiler_, agenda_, conjunct, unknown);
               }) != nullptr;
    }

    Promise promise(const Variable* unknown) {
        const bool isInteger = unknown->type->kind == TypeKind::Integer;
        if (isInteger && isSolved(unknown)) {
            return Promise::Solved;
        }
        const bool isFinite = hasFiniteSource(unknown);
        if (dependsOnOthers(unknown)) {
            return isFinite ? Promise::Premature : Promise::Last;
        }
        if (isBuilt(unknown)) {
            return isFinite ? Promise::FiniteSet : Promise::EndlessSet;
        }
        if (isFinite) {
            return joinsOf(unknown).empty() ? Promise::Finite : Promise::Joined;
        }
        if (isElementType(unknown->type)) {
            return Promise::Element;
        }
        return isInteger && hasDirectBound(compiler_, agenda_, unknown) ? Promise::Bounded : Promise::Endless;
    }

    StepPointer generate(const Variable* unknown) {
        Generator generator{.slot = compiler_.slot(unknown), .type = unknown->type};
        TermList used;
        for (const Source& source : sourcesOf(unknown)) {
            generator.sets.push_back(compiler_.expression(source.set));
            used.push_back(source.conjunct);
        }
        if (unknown->type->kind == TypeKind::Integer) {
            generator.bounds = planBounds(compiler_, agenda_, unknown, hasFiniteSource(unknown) || isSolved(unknown));
        }
        const std::vector<JoinEquation> equations = joinsOf(unknown);
        if (compiler_.machine().loggedStep) {
            TermList shown = used;
            for (const auto& [key, known] : equations) {
                shown.push_back(builder_.predicate(Op::Equal, {key, known}));
            }
            const Action walk = equations.empty() ? Action::Enumerate : Action::Join;
            log(promise(unknown) == Promise::Solved ? Action::Solve : walk, {unknown}, shown);
        }
        if (!equations.empty()) {
            generator.join = planJoin(compiler_, agenda_, unknown, used, equations);
        }
        return generateStep(std::move(generator), planAfter(agenda_.without(used).knowing({unknown}), agenda_));
    }

    // All sets that are ready for it are built together, so that a conjunct about several prunes early.
    StepPointer build(const Variable* best) {
        VariableList sets;
        std::ranges::copy_if(agenda_.unknowns, std::back_inserter(sets), [&](const Variable* unknown) {
            return unknown == best || (isBuilt(unknown) && !dependsOnOthers(unknown));
        });
        const Agenda later = agenda_.knowing(sets);
        TermList goals;
        std::ranges::copy_if(agenda_.conjuncts, std::back_inserter(goals),
                             [&](const Term* conjunct) { return !facts_.mentionsAny(conjunct, later.unknowns); });
        log(Action::Build, sets, goals);
        return buildStep(planConstruction(compiler_, agenda_, sets, goals), planAfter(later.without(goals), agenda_));
    }

    Compiler& compiler_;
    checker::Builder& builder_;
    TermFacts& facts_;
    Agenda agenda_;
    Knowledge knowledge_{facts_, agenda_.unknowns};
    std::unordered_map<const Term*, bool> offers_;
};

} // namespace

std::unique_ptr<Step> planStep(Compiler& compiler, Agenda agenda) {
    return Planner(compiler, std::move(agenda)).plan();
}

} // namespace zrule::animator
