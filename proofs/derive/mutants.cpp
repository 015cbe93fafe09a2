#include "proofs/derive/mutants.hpp"

#include "checker/analysis/one_point.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"
#include "proofs/derive/slips.hpp"
#include "proofs/rewrite/definedness.hpp"
#include "proofs/rewrite/shape.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::proofs::derive {
namespace {

using checker::Op;
using checker::Term;
using checker::Variable;

// Schemas that are shared make a conjunct far larger as a tree than it is on the page.
constexpr std::size_t maxPhrasesInConjunct = 300;

class Mutator {
public:
    Mutator(checker::Builder& builder, const checker::Operation& operation, const Anatomy& branch,
            const std::vector<Anatomy>& branches)
        : builder_(builder), operation_(operation), branch_(branch), branches_(branches),
          results_(resultsOf(operation)),
          isFunctional_(checker::eliminateDefined(builder, results_, branch.predicate).remaining.empty()) {}

    std::vector<Mutant> all() {
        for (const Term* conjunct : branch_.guard) {
            for (const Slip& slip : slipsInGuard(conjunct)) {
                add(conjunct, slip);
            }
        }
        for (const Term* conjunct : branch_.effects) {
            for (const Slip& slip : slipsInEffect(conjunct)) {
                add(conjunct, slip);
            }
            if (definedBy(conjunct) == nullptr) {
                add(conjunct, {"drop", fmt::format("`{}` is not ensured", briefly(conjunct)), {builder_.truth(true)}});
            }
        }
        for (const Term* conjunct : branch_.frames) {
            const Term* component = definedBy(conjunct);
            if (component->type->isSet() || component->type->kind == checker::TypeKind::Integer) {
                const Term* nothing = component->type->isSet()
                                          ? builder_.expression(Op::SetDisplay, component->type, {})
                                          : builder_.number(0);
                add(conjunct, {"bystander",
                               fmt::format("`{}` is lost", component->variable->name.key()),
                               {isEqual(component, nothing)}});
            }
        }
        return std::move(mutants_);
    }

private:
    const Term* isEqual(const Term* left, const Term* right) { return builder_.predicate(Op::Equal, {left, right}); }

    // The after-component or output that stands alone on one side of an equation; null if none does.
    const Term* definedBy(const Term* conjunct) const {
        const auto side = std::ranges::find_if(conjunct->operands, [&](const Term* operand) {
            return std::ranges::count(results_, operand->variable) > 0;
        });
        return conjunct->op == Op::Equal && side != conjunct->operands.end() ? *side : nullptr;
    }

    // Each slip comes back with the whole of `term` as its replacements.
    std::vector<Slip> slipsWithin(const Term* term, std::size_t& budget) {
        if (budget == 0 || rewrite::isTypeLike(term)) {
            return {};
        }
        --budget;
        std::vector<Slip> slips = slipsIn(builder_, operation_, term);
        for (std::size_t position = 0; position < term->operands.size(); ++position) {
            for (Slip& slip : slipsWithin(term->operand(position), budget)) {
                for (const Term*& replacement : slip.replacements) {
                    TermList operands(term->operands.begin(), term->operands.end());
                    operands[position] = replacement;
                    replacement = builder_.withOperands(term, operands);
                }
                slips.push_back(std::move(slip));
            }
        }
        return slips;
    }

    std::vector<Slip> slipsWithin(const Term* conjunct) {
        std::size_t budget = maxPhrasesInConjunct;
        return slipsWithin(conjunct, budget);
    }

    std::vector<Slip> slipsInGuard(const Term* conjunct) {
        std::vector<Slip> slips;
        if (branches_.size() > 1) {
            slips.push_back({"drop", fmt::format("`{}` is not checked", briefly(conjunct)), {builder_.truth(true)}});
            if (conjunct->op == Op::Equal && (conjunct->operand(0)->type->isSet() ||
                                              conjunct->operand(0)->type->kind == checker::TypeKind::Integer)) {
                const Op order = conjunct->operand(0)->type->isSet() ? Op::SubsetEqual : Op::LessEqual;
                for (const std::size_t side : {0U, 1U}) {
                    const Term* weaker =
                        builder_.predicate(order, {conjunct->operand(side), conjunct->operand(1 - side)});
                    slips.push_back({"weaken", fmt::format("only `{}` is checked", briefly(weaker)), {weaker}});
                }
            }
        }
        std::ranges::move(slipsWithin(conjunct), std::back_inserter(slips));
        return slips;
    }

    std::vector<Slip> slipsInEffect(const Term* conjunct) {
        std::vector<Slip> slips;
        const Term* component = definedBy(conjunct);
        for (std::size_t i = 0; component != nullptr && i < operation_.after.size(); ++i) {
            if (operation_.after[i] == component->variable) {
                slips.push_back({"too-little",
                                 fmt::format("`{}` does not change", operation_.before[i]->name.plain()),
                                 {isEqual(component, builder_.reference(operation_.before[i]))}});
            }
        }
        std::ranges::move(slipsWithin(conjunct), std::back_inserter(slips));
        return slips;
    }

    // An implementation that evaluates an undefined term has gone wrong as surely as one that gets false.
    const Term* fails(const Term* predicate) { return builder_.negation(rewrite::definitely(builder_, predicate)); }

    const Term* forSome(const Slip& slip, TermList conjuncts) {
        if (slip.premise != nullptr) {
            conjuncts.insert(conjuncts.begin(), slip.premise);
        }
        return builder_.exists(slip.variables, builder_.conjunction(conjuncts));
    }

    const Term* eachFails(const Slip& slip, bool definedness) {
        TermList conjuncts;
        for (const Term* replacement : slip.replacements) {
            conjuncts.push_back(definedness ? fails(replacement) : builder_.negation(replacement));
        }
        return forSome(slip, conjuncts);
    }

    const Term* outcomeOf(const Anatomy& branch) {
        return builder_.conjunction(
            TermList{builder_.conjunction(branch.effects), builder_.conjunction(branch.frames)});
    }

    // The mutated branch refuses the outcome, and no other branch makes up for that.
    void addRefusal(Mutant& mutant, const Slip& slip) {
        TermList conjuncts{branch_.predicate};
        for (const Anatomy& other : branches_) {
            if (&other != &branch_) {
                conjuncts.push_back(builder_.negation(
                    builder_.conjunction(TermList{builder_.conjunction(other.guard), outcomeOf(other)})));
            }
        }
        conjuncts.push_back(eachFails(slip, true));
        mutant.distinctions.push_back(builder_.conjunction(conjuncts));
        mutant.conditions.push_back(eachFails(slip, false));
    }

    // The branch is taken where it should not be, and that shows. Later conjuncts may be undefined there.
    void addWrongTurn(Mutant& mutant, const Slip& slip) {
        const auto place = std::ranges::find(branch_.guard, mutant.conjunct);
        TermList taken{operation_.predicate};
        taken.insert(taken.end(), branch_.guard.begin(), place);
        taken.push_back(builder_.negation(mutant.conjunct));
        taken.push_back(fails(builder_.negation(builder_.conjunction(TermList(place + 1, branch_.guard.end())))));
        taken.push_back(builder_.negation(outcomeOf(branch_)));
        taken.push_back(forSome(slip, slip.replacements));
        mutant.distinctions.push_back(builder_.conjunction(taken));
        mutant.conditions.push_back(builder_.conjunction(TermList{builder_.negation(mutant.conjunct), taken.back()}));
    }

    // The mutated branch has a further outcome, which the operation does not allow.
    void addWrongOutcome(Mutant& mutant, const Slip& slip) {
        TermList ways;
        for (const Term* replacement : slip.replacements) {
            TermList conjuncts = checker::conjuncts(branch_.predicate);
            std::ranges::replace(conjuncts, mutant.conjunct, replacement);
            conjuncts.push_back(builder_.negation(branches_.size() > 1 ? operation_.predicate : mutant.conjunct));
            const std::vector<const Variable*> copies = builder_.copies(results_);
            const Term* wrong =
                checker::substituteVariables(builder_, builder_.conjunction(conjuncts), results_, copies);
            ways.push_back(builder_.exists(copies, wrong));
        }
        mutant.distinctions.push_back(builder_.conjunction(TermList{operation_.predicate, forSome(slip, ways)}));
        mutant.conditions.push_back(builder_.truth(true));
    }

    void add(const Term* conjunct, const Slip& slip) {
        const std::string mark = markOf(builder_.predicate(Op::And, {conjunct, eachFails(slip, false)}));
        const auto isSame = [&](const Mutant& other) {
            return other.conjunct == conjunct && checker::sameTerm(other.conditions.front(), eachFails(slip, false));
        };
        if (checker::sameTerm(slip.replacements.front(), conjunct) || std::ranges::any_of(mutants_, isSame)) {
            return;
        }
        Mutant& mutant = mutants_.emplace_back(Mutant{mark, slip.kind, slip.title, conjunct});
        const bool isInGuard = std::ranges::count(branch_.guard, conjunct) > 0;
        addRefusal(mutant, slip);
        if (isInGuard && branches_.size() > 1) {
            addWrongTurn(mutant, slip);
        }
        // Where equations give the outcome, a wrong one is a different one, which those above look for.
        if (!isFunctional_ || (!isInGuard && definedBy(conjunct) == nullptr)) {
            addWrongOutcome(mutant, slip);
        }
    }

    checker::Builder& builder_;
    const checker::Operation& operation_;
    const Anatomy& branch_;
    const std::vector<Anatomy>& branches_;
    std::vector<const Variable*> results_;
    bool isFunctional_;
    std::vector<Mutant> mutants_;
};

} // namespace

std::vector<Mutant> mutantsOf(checker::Builder& builder, const checker::Operation& operation, const Anatomy& branch,
                              const std::vector<Anatomy>& branches) {
    return Mutator(builder, operation, branch, branches).all();
}

} // namespace zrule::proofs::derive
