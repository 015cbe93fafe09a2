#include "animator/explain/conflict.hpp"

#include "animator/explain/diagnosis.hpp"
#include "animator/search/query.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

// Gives unknowns the values that equations among some conjuncts force, for as long as it lasts.
class ForcedValues {
public:
    ForcedValues(Compiler& compiler, const TermList& conjuncts, VariableList unknowns)
        : compiler_(compiler), unknowns_(std::move(unknowns)) {
        while (std::ranges::any_of(conjuncts, [&](const Term* conjunct) { return force(conjunct); })) {
        }
    }

    [[nodiscard]] const VariableList& stillUnknown() const { return unknowns_; }

    // Null if the conjunct gave no unknown its value.
    [[nodiscard]] const Variable* fixedBy(const Term* conjunct) const {
        const auto found = fixed_.find(conjunct);
        return found != fixed_.end() ? found->second : nullptr;
    }

    // Unknown if it still has unknowns.
    [[nodiscard]] Truth test(const Term* conjunct) const {
        if (!compiler_.facts().mentionsAny(conjunct, unknowns_)) {
            return compiler_.predicate(conjunct)->test(compiler_.machine());
        }
        return Truth::Unknown;
    }

private:
    bool force(const Term* conjunct) {
        const Knowledge knowledge(compiler_.facts(), unknowns_);
        for (std::size_t side = 0; conjunct->op == Op::Equal && side < 2; ++side) {
            const Term* target = conjunct->operand(side);
            if (!knowledge.isUnknown(target) || !knowledge.isReady(conjunct->operand(1 - side))) {
                continue;
            }
            if (const Value value = compiler_.expression(conjunct->operand(1 - side))->evaluate(compiler_.machine())) {
                scope_.bind(compiler_.slot(target->variable), value);
                std::erase(unknowns_, target->variable);
                fixed_.emplace(conjunct, target->variable);
                return true;
            }
        }
        return false;
    }

    Compiler& compiler_;
    VariableList unknowns_;
    ScopedSlots scope_;
    std::unordered_map<const Term*, const Variable*> fixed_;
};

Truth haveSolution(Compiler& compiler, const TermList& conjuncts, const VariableList& unknowns) {
    Agenda agenda{.conjuncts = conjuncts};
    std::ranges::copy_if(unknowns, std::back_inserter(agenda.unknowns), [&](const Variable* unknown) {
        return std::ranges::any_of(conjuncts,
                                   [&](const Term* conjunct) { return compiler.facts().mentions(conjunct, unknown); });
    });
    const Impatience briefly(compiler.machine().budget);
    return Query(compiler, nullptr, std::move(agenda)).exists(compiler.machine());
}

// Drops each conjunct without which the rest still conflict. Declarations go last, as they keep the searches small.
void shrink(Compiler& compiler, TermList& kept, const VariableList& unknowns, bool& irreducible) {
    const auto isDeclaration = [](const Term* conjunct) { return conjunct->origin == checker::Origin::Declaration; };
    TermList order;
    std::remove_copy_if(kept.rbegin(), kept.rend(), std::back_inserter(order), isDeclaration);
    std::copy_if(kept.rbegin(), kept.rend(), std::back_inserter(order), isDeclaration);
    for (const Term* candidate : order) {
        TermList others = kept;
        std::erase(others, candidate);
        const Truth truth = haveSolution(compiler, others, unknowns);
        if (truth == Truth::False) {
            kept = std::move(others);
        }
        irreducible = irreducible && truth != Truth::Unknown;
    }
}

std::vector<Reason> reasonsFor(Compiler& compiler, const TermList& conjuncts, const VariableList& unknowns) {
    const ForcedValues forced(compiler, conjuncts, unknowns);
    std::vector<Reason> reasons;
    for (const Term* conjunct : conjuncts) {
        if (const Variable* fixed = forced.fixedBy(conjunct)) {
            reasons.push_back({.conjunct = conjunct, .truth = Truth::True, .fixes = {fixed}});
        } else if (forced.test(conjunct) == Truth::False) {
            reasons.push_back(diagnose(compiler, conjunct, Truth::False));
        } else {
            reasons.push_back({.conjunct = conjunct,
                               .truth = Truth::Unknown,
                               .seen = observe(compiler, conjunct, forced.stillUnknown())});
        }
    }
    return reasons;
}

bool holdsTerm(const Term* whole, const Term* part) {
    return part != nullptr && part->span.isKnown() && whole->span.contains(part->span);
}

} // namespace

Conflict explainConflict(Compiler& compiler, const TermList& conjuncts, const VariableList& unknowns) {
    Conflict conflict;
    TermList kept = conjuncts;
    try {
        const auto isFalse = [&](const Term* conjunct) {
            return !compiler.facts().mentionsAny(conjunct, unknowns) &&
                   compiler.predicate(conjunct)->test(compiler.machine()) == Truth::False;
        };
        if (const auto alone = std::ranges::find_if(conjuncts, isFalse); alone != conjuncts.end()) {
            kept = {*alone};
        } else {
            std::erase_if(kept,
                          [&](const Term* conjunct) { return !compiler.facts().mentionsAny(conjunct, unknowns); });
            shrink(compiler, kept, unknowns, conflict.irreducible);
        }
        conflict.reasons = reasonsFor(compiler, kept, unknowns);
    } catch (const Exhausted&) {
        // That there is a conflict is settled, so running out of time only makes the account of it poorer.
        conflict.irreducible = kept.size() == 1;
        for (const Term* conjunct : kept) {
            conflict.reasons.push_back(
                {.conjunct = conjunct, .truth = kept.size() == 1 ? Truth::False : Truth::Unknown});
        }
    }
    std::ranges::sort(conflict.reasons, {}, [](const Reason& reason) { return reason.conjunct->span; });
    return conflict;
}

Conflict explainUndefined(Compiler& compiler, const TermList& conjuncts, const VariableList& unknowns, const Gap& gap) {
    const auto holder =
        std::ranges::find_if(conjuncts, [&](const Term* conjunct) { return holdsTerm(conjunct, gap.term); });
    Reason reason{.conjunct = holder != conjuncts.end() ? *holder : gap.term, .truth = Truth::Undefined, .gap = gap};
    try {
        const ForcedValues forced(compiler, conjuncts, unknowns);
        const auto undefined = std::ranges::find_if(
            conjuncts, [&](const Term* conjunct) { return forced.test(conjunct) == Truth::Undefined; });
        if (undefined != conjuncts.end()) {
            reason = diagnose(compiler, *undefined, Truth::Undefined);
        } else if (holder != conjuncts.end()) {
            reason.seen = observe(compiler, *holder, forced.stillUnknown());
        }
    } catch (const Exhausted&) {
        reason.seen.clear();
    }
    if (reason.conjunct == nullptr) {
        return {};
    }
    return {.reasons = {std::move(reason)}};
}

} // namespace zrule::animator
