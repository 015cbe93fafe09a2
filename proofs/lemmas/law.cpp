#include "proofs/lemmas/law.hpp"

#include "checker/analysis/confinement.hpp"
#include "checker/analysis/structure.hpp"

#include <algorithm>

namespace zrule::proofs::lemmas {
namespace {

using checker::Builder;
using checker::Op;
using checker::Term;
using checker::TermList;
using checker::Variable;
using checker::VariableList;

constexpr int maxRounds = 3;
constexpr std::size_t maxInstances = 32;
constexpr std::size_t maxTriggers = 4;

// The smallest expressions that mention all the needed variables, or if there are such, the applications that do.
TermList triggersIn(const Term* predicate, checker::Variables needed) {
    const auto isTrigger = [&](const Term* term) {
        return !term->isPredicate() && term->op != Op::Variable && term->op != Op::Tuple && term->bound.empty() &&
               std::ranges::all_of(needed, [&](const Variable* one) { return checker::mentions(term, one); });
    };
    TermList smallest;
    TermList applications;
    checker::forEachSubterm(predicate, [&](const Term* part) {
        if (isTrigger(part) && std::ranges::none_of(part->operands, isTrigger)) {
            smallest.push_back(part);
        }
        if (part->op == Op::Apply && isTrigger(part) && !checker::mentionsAny(part->operand(0), needed)) {
            applications.push_back(part);
        }
        return part->bound.empty();
    });
    TermList triggers = applications.empty() ? smallest : applications;
    triggers.resize(std::min(triggers.size(), maxTriggers));
    return triggers;
}

class Instantiator {
public:
    Instantiator(Builder& builder, std::span<const Law> laws, checker::Variables scope)
        : builder_(builder), laws_(laws), scope_(scope) {}

    TermList run(const Term* subject) {
        for (int round = 0; round < maxRounds; ++round) {
            const std::size_t known = instances_.size();
            checker::forEachSubterm(subject, [&](const Term* part) {
                matchAll(part);
                return instances_.size() < maxInstances;
            });
            subject = builder_.conjunction(checker::Terms(instances_).subspan(known));
        }
        return std::move(instances_);
    }

private:
    void matchAll(const Term* part) {
        for (const Law& law : laws_) {
            VariableList holes = law.formals;
            std::ranges::copy(law.variables, std::back_inserter(holes));
            for (const Term* trigger : law.triggers) {
                for (Match& match :
                     trigger->op == part->op ? matchesOf(builder_, trigger, holes, part) : std::vector<Match>{}) {
                    add(law, std::move(match));
                }
            }
        }
    }

    // A match under a quantifier gives an instance for all values of that quantifier's variables.
    void add(const Law& law, Match match) {
        VariableList inner;
        for (const checker::Definition& definition : match.values) {
            for (const Variable* free : checker::freeVariables(definition.value)) {
                if (std::ranges::count(scope_, free) == 0 && std::ranges::count(inner, free) == 0) {
                    inner.push_back(free);
                }
            }
        }
        if (std::ranges::any_of(inner, [](const Variable* one) { return isAwkward(one->type); })) {
            return;
        }
        const Term* instance = instanceOf(builder_, law, std::move(match));
        if (instance == nullptr) {
            return;
        }
        if (!inner.empty()) {
            instance = filledIn(builder_, builder_.binder(Op::Forall, inner, builder_.truth(true), instance), {});
        }
        if (!checker::isAmong(instance, instances_)) {
            instances_.push_back(instance);
        }
    }

    Builder& builder_;
    std::span<const Law> laws_;
    checker::Variables scope_;
    TermList instances_;
};

bool reachesItself(const checker::GivenSet* set, const checker::Type* type) {
    return type->given == set ||
           std::ranges::any_of(type->parts, [&](const checker::Type* part) { return reachesItself(set, part); });
}

} // namespace

bool isAwkward(const checker::Type* type) {
    if (type->given == nullptr) {
        return type->isSet() || std::ranges::any_of(type->parts, isAwkward);
    }
    return std::ranges::any_of(type->given->branches, [&](const checker::Branch* branch) {
        return branch->domain != nullptr && reachesItself(type->given, branch->domain->type);
    });
}

Law lawOf(Builder& builder, const Term* predicate, checker::Variables formals) {
    Law law{.formals = {formals.begin(), formals.end()}};
    for (; predicate->op == Op::Forall; predicate = predicate->body()) {
        std::ranges::copy(predicate->bound, std::back_inserter(law.variables));
        law.exception.push_back(predicate->constraint());
    }
    const Term* denied = builder.negation(predicate);
    if (denied->op == Op::Exists) {
        std::ranges::copy(denied->bound, std::back_inserter(law.variables));
        std::ranges::copy(denied->operands, std::back_inserter(law.exception));
    } else {
        law.exception.push_back(denied);
    }
    const Term* whole = builder.conjunction(law.exception);
    law.confinedException = formals.empty() ? whole : checker::confined(builder, whole, formals, law.variables);
    if (!law.variables.empty()) {
        law.triggers = triggersIn(whole, law.variables);
    }
    VariableList awkward;
    std::ranges::copy_if(law.variables, std::back_inserter(awkward),
                         [](const Variable* one) { return isAwkward(one->type); });
    if (law.triggers.empty() && !awkward.empty()) {
        law.triggers = triggersIn(whole, awkward);
    }
    return law;
}

const Term* instanceOf(Builder& builder, const Law& law, Match match) {
    VariableList others;
    for (const VariableList* list : {&law.formals, &law.variables}) {
        for (const Variable* variable : *list) {
            const checker::Type* type = filledIn(builder, variable->type, match);
            if (type == nullptr) {
                return nullptr;
            }
            if (match.valueOf(variable) == nullptr) {
                match.values.push_back({variable, list == &law.formals ? builder.carrier(type->member())
                                                                       : builder.reference(others.emplace_back(
                                                                             builder.variable(variable->name, type)))});
            }
        }
    }
    const bool isForWholeTypes = std::ranges::all_of(
        law.formals, [&](const Variable* formal) { return match.valueOf(formal)->op == Op::Carrier; });
    const Term* exception =
        filledIn(builder, isForWholeTypes ? builder.conjunction(law.exception) : law.confinedException, match);
    if (exception == nullptr) {
        return nullptr;
    }
    return builder.negation(builder.exists(others, exception));
}

TermList instancesFor(Builder& builder, std::span<const Law> laws, const Term* subject, checker::Variables scope) {
    return Instantiator(builder, laws, scope).run(subject);
}

} // namespace zrule::proofs::lemmas
