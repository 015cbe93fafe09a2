#include "animator/evaluate/binders.hpp"

#include "animator/axioms/rules.hpp"
#include "animator/evaluate/representatives.hpp"

namespace zrule::animator {
namespace {

// Looks for two different results. True if there are; False if there is at most one, which is then `only`.
Truth findSeveral(Machine& machine, const Query& query, const Expression* result, Value& only) {
    std::optional<Gap> gap;
    const Truth several = query.run(machine, [&] {
        try {
            const Value value = machine.orThrow(result->evaluate(machine));
            only = only ? only : value;
            return only == value;
        } catch (const Gap& caught) {
            keepGraver(gap, caught);
            return true;
        }
    });
    if (several == Truth::False && gap) {
        machine.gap = *gap;
        return gap->truth;
    }
    return several;
}

const Predicate* uniqueExistence(Compiler& compiler, const Term* term) {
    checker::Builder& builder = compiler.builder();
    TermList parts = builder.references(term->bound);
    // Only the identity of a solution matters, so the tuple is padded to two parts.
    parts.resize(std::max<std::size_t>(parts.size(), 2), builder.number(0));
    const Expression* witness = compiler.expression(builder.tuple(parts));
    const VariableList bound(term->bound.begin(), term->bound.end());
    auto query = std::make_shared<Query>(compiler, term, Agenda{bound, bound, {term->constraint(), term->body()}});
    return compiler.makePredicate([=](Machine& machine) {
        Value only;
        const Truth several = findSeveral(machine, *query, witness, only);
        return isDefinite(several) ? truthOf(several == Truth::False && only) : several;
    });
}

// The search of a quantifier, with each variable that has representatives confined to those.
class ConfinedSearch {
public:
    ConfinedSearch(Compiler& compiler, const Term* quantifier, Agenda agenda) {
        checker::Builder& builder = compiler.builder();
        for (const Variable* variable : quantifier->bound) {
            if (std::optional<Representatives> planned = Representatives::plan(compiler, quantifier, variable)) {
                const Variable* points = compiler.temporary(builder.powerType(variable->type));
                agenda.conjuncts.push_back(
                    builder.predicate(Op::Member, {builder.reference(variable), builder.reference(points)}));
                confinements_.emplace_back(compiler.slot(points), std::move(*planned));
            }
        }
        if (!confinements_.empty()) {
            query_ = std::make_shared<Query>(compiler, quantifier, std::move(agenda));
        }
    }

    // Nothing if the search cannot be confined.
    std::optional<Truth> exists(Machine& machine) const {
        if (query_ == nullptr) {
            return std::nullopt;
        }
        ScopedSlots scope;
        for (const auto& [slot, representatives] : confinements_) {
            const Value points = representatives.find(machine);
            if (!points) {
                return std::nullopt;
            }
            scope.bind(slot, points);
        }
        return query_->exists(machine);
    }

private:
    std::vector<std::pair<Slot*, Representatives>> confinements_;
    std::shared_ptr<const Query> query_;
};

} // namespace

std::shared_ptr<const Query> queryForResult(Compiler& compiler, const Term* binder, const Term* result) {
    Agenda agenda{.unknowns = {binder->bound.begin(), binder->bound.end()}, .conjuncts = {binder->constraint()}};
    for (const Variable* variable : binder->bound) {
        if (compiler.facts().mentions(result, variable)) {
            agenda.wanted.push_back(variable);
        }
    }
    return std::make_shared<Query>(compiler, binder, std::move(agenda));
}

const Predicate* translateQuantifier(Compiler& compiler, const Term* term) {
    if (term->op == Op::ExistsOne) {
        return uniqueExistence(compiler, term);
    }
    // A universal claim is a search for a counterexample, so that its body too can narrow the search.
    const bool isUniversal = term->op == Op::Forall;
    const Term* sought = isUniversal ? compiler.builder().negation(term->body()) : term->body();
    const Agenda agenda{.unknowns = {term->bound.begin(), term->bound.end()},
                        .conjuncts = {term->constraint(), sought}};
    auto query = std::make_shared<Query>(compiler, term, agenda);
    return compiler.makePredicate([=, confined = ConfinedSearch(compiler, term, agenda)](Machine& machine) {
        const std::optional<Truth> quick = confined.exists(machine);
        const Truth exists = quick ? *quick : query->exists(machine);
        return isUniversal ? negation(exists) : exists;
    });
}

const Expression* translateMu(Compiler& compiler, const Term* term) {
    const auto query = queryForResult(compiler, term, term->body());
    const Expression* result = compiler.expression(term->body());
    const bool standsForAxioms = term->origin == axiomsOrigin;
    return compiler.makeExpression([=](Machine& machine) -> Value {
        Value only;
        const Truth several = findSeveral(machine, *query, result, only);
        if (!isDefinite(several) || (several == Truth::False && only)) {
            return isDefinite(several) ? only : Value();
        }
        if (standsForAxioms) {
            return machine.fail(Truth::Unknown, term, "the axioms do not settle the value that is needed");
        }
        return machine.fail(Truth::Undefined, term, only ? "more than one value fits" : "no value fits");
    });
}

} // namespace zrule::animator
