#include "proofs/derive/split.hpp"

#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"
#include "proofs/derive/partitions.hpp"
#include "proofs/rewrite/shape.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::proofs::derive {
namespace {

using checker::Op;
using checker::Term;

// A larger set has too many subsets to try each.
constexpr std::size_t maxMembersForSubsets = 3;

// The tactics that are not in the table of partitions. Each gives no cells for a phrase that it does not apply to.
class Splitter {
public:
    Splitter(checker::Builder& builder, const checker::Operation& operation)
        : builder_(builder), results_(resultsOf(operation)) {}

    Split byAlternatives(const Occurrence& phrase) {
        const Term* term = phrase.term;
        if (const Term* condition = conditionOf(term)) {
            return {"condition",
                    phrase,
                    {{"the condition holds", condition}, {"the condition fails", builder_.negation(condition)}}};
        }
        const TermList ways = alternativesOf(term);
        if (ways.size() < 2 || checker::mentionsAny(term, results_)) {
            return {};
        }
        Split split{"alternatives", phrase};
        for (std::size_t chosen = 0; chosen < ways.size(); ++chosen) {
            TermList conditions;
            for (std::size_t i = 0; i < ways.size(); ++i) {
                conditions.push_back(i == chosen ? ways[i] : builder_.negation(ways[i]));
            }
            split.cells.push_back({fmt::format("only alternative {}", chosen + 1), builder_.conjunction(conditions)});
        }
        split.cells.push_back({"all alternatives", builder_.conjunction(ways)});
        // One alternative may be defined only where another fails.
        split.subject.isCertain = false;
        return split;
    }

    Split byConstructors(const Occurrence& phrase) {
        const Term* term = phrase.term;
        const bool isRead = term->op == Op::Variable || term->op == Op::Apply || term->op == Op::Select;
        if (!isRead || term->type->given == nullptr || checker::mentionsAny(term, results_)) {
            return {};
        }
        Split split{"constructors", phrase};
        for (const checker::Branch* branch : term->type->given->branches) {
            split.cells.push_back({branch->name.plain(), isBuiltBy(branch, term)});
        }
        return split;
    }

    Split byMembers(const Occurrence& phrase) {
        const Term* term = phrase.term;
        if (term->op != Op::Member && term->op != Op::SubsetEqual && term->op != Op::ProperSubset) {
            return {};
        }
        const Term* set = checker::unfolded(builder_, term->operand(1));
        const bool isFamily = term->op == Op::Member && Op::Power <= set->op && set->op <= Op::Finite1;
        set = isFamily ? checker::unfolded(builder_, set->operand(0)) : set;
        if (set->op != Op::SetDisplay || set->operands.size() < 2) {
            return {};
        }
        if (isFamily || term->op != Op::Member) {
            return {"subsets", phrase, subsetsOf(set, term->operand(0))};
        }
        Split split{"members", phrase};
        for (const Term* member : set->operands) {
            split.cells.push_back({briefly(member), builder_.predicate(Op::Equal, {term->operand(0), member})});
        }
        return split;
    }

    Split byCount(const Occurrence& phrase) {
        const Term* term = phrase.term->op == Op::Not ? phrase.term->operand(0) : phrase.term;
        if (!checker::isBinder(term->op) || term->op == Op::Let || term->op == Op::Mu ||
            term->origin != checker::Origin::Written || !isSelective(term->constraint())) {
            return {};
        }
        const Term* some = builder_.binder(Op::Exists, term->bound, term->constraint(), builder_.truth(true));
        const Term* one = builder_.binder(Op::ExistsOne, term->bound, term->constraint(), builder_.truth(true));
        return {"range",
                phrase,
                {{"it ranges over nothing", builder_.negation(some)},
                 {"it ranges over one", one},
                 {"it ranges over many", builder_.conjunction(TermList{some, builder_.negation(one)})}}};
    }

private:
    // What chooses between two effects.
    const Term* conditionOf(const Term* term) const {
        const bool chooses = term->op == Op::Conditional ||
                             ((term->op == Op::Implies || term->op == Op::Iff) && checker::mentionsAny(term, results_));
        const auto condition = std::ranges::find_if(term->operands, [&](const Term* operand) {
            return operand->isPredicate() && !checker::mentionsAny(operand, results_);
        });
        return chooses && condition != term->operands.end() ? *condition : nullptr;
    }

    TermList alternativesOf(const Term* term) {
        if (term->op == Op::Implies) {
            return {builder_.negation(term->operand(0)), term->operand(1)};
        }
        if (term->op == Op::Iff) {
            const TermList neither{builder_.negation(term->operand(0)), builder_.negation(term->operand(1))};
            return {builder_.conjunction(term->operands), builder_.conjunction(neither)};
        }
        if (term->op == Op::Not && term->operand(0)->op == Op::And) {
            TermList ways = checker::conjuncts(term->operand(0));
            std::ranges::transform(ways, ways.begin(), [&](const Term* way) { return builder_.negation(way); });
            return ways;
        }
        return term->op == Op::Or ? checker::disjuncts(term) : TermList{};
    }

    const Term* isBuiltBy(const checker::Branch* branch, const Term* tree) {
        if (branch->domain == nullptr) {
            return builder_.predicate(
                Op::Equal, {tree, builder_.make({.op = Op::Construct, .type = tree->type, .branch = branch})});
        }
        const checker::Variable* variable = builder_.variable({"x"}, branch->domain->type->member());
        const Term* argument = builder_.reference(variable);
        const Term* built =
            builder_.make({.op = Op::Construct, .type = tree->type, .operands = {&argument, 1}, .branch = branch});
        return builder_.binder(Op::Exists, {&variable, 1}, builder_.predicate(Op::Member, {argument, branch->domain}),
                               builder_.predicate(Op::Equal, {tree, built}));
    }

    // All subsets of a small set; of a larger one, those with no, one or every member.
    std::vector<Cell> subsetsOf(const Term* display, const Term* subset) {
        std::vector<TermList> choices{{}};
        for (const Term* member : display->operands) {
            const std::size_t extensible = display->operands.size() <= maxMembersForSubsets ? choices.size() : 1;
            for (std::size_t i = 0; i < extensible; ++i) {
                TermList larger = choices[i];
                larger.push_back(member);
                choices.push_back(std::move(larger));
            }
        }
        if (display->operands.size() > maxMembersForSubsets) {
            choices.emplace_back(display->operands.begin(), display->operands.end());
        }
        std::vector<Cell> cells;
        for (const TermList& members : choices) {
            const Term* chosen = builder_.withOperands(display, members);
            cells.push_back(
                {members.empty() ? "empty" : briefly(chosen), builder_.predicate(Op::Equal, {subset, chosen})});
        }
        return cells;
    }

    // Whether it says more than what types the variables have.
    static bool isSelective(const Term* constraint) {
        return std::ranges::any_of(checker::conjuncts(constraint), [](const Term* conjunct) {
            return conjunct->op != Op::Member || !rewrite::isTypeLike(conjunct->operand(1));
        });
    }

    checker::Builder& builder_;
    std::vector<const checker::Variable*> results_;
};

std::vector<Occurrence> phrasesFor(checker::Builder& builder, const checker::Operation& operation,
                                   const Anatomy& branch, Tactic tactic) {
    std::vector<Occurrence> phrases = occurrencesIn(builder, branch, operation);
    for (const Term* declaration : branch.declarations) {
        const Term* declared = declaration->operand(0);
        if (tactic == Tactic::FreeTypes) {
            phrases.push_back({declared});
        } else if (declaration->op == Op::Member) {
            phrases.push_back({builder.withOperands(
                declaration, TermList{declared, checker::unfolded(builder, declaration->operand(1))})});
        }
    }
    return phrases;
}

} // namespace

std::vector<Split> splitsOf(checker::Specification& specification, const checker::Operation& operation,
                            const Anatomy& branch, Tactic tactic) {
    Splitter splitter(specification.builder(), operation);
    const Partitions table(specification, tactic);
    std::vector<Split> splits;
    for (const Occurrence& phrase : phrasesFor(specification.builder(), operation, branch, tactic)) {
        if (tactic == Tactic::Dnf) {
            splits.push_back(splitter.byAlternatives(phrase));
        } else if (tactic == Tactic::FreeTypes) {
            splits.push_back(splitter.byConstructors(phrase));
        } else if (tactic == Tactic::Sets) {
            splits.push_back(splitter.byMembers(phrase));
        } else if (tactic == Tactic::Quantifiers) {
            splits.push_back(splitter.byCount(phrase));
        } else if (!checker::mentionsAny(phrase.term, resultsOf(operation))) {
            std::ranges::move(table.splitsOf(phrase), std::back_inserter(splits));
        }
    }
    std::vector<Split> distinct;
    for (Split& split : splits) {
        const auto isSame = [&](const Split& other) {
            return std::ranges::equal(other.cells, split.cells, checker::sameTerm, &Cell::condition, &Cell::condition);
        };
        if (split.cells.size() > 1 && std::ranges::none_of(distinct, isSame)) {
            distinct.push_back(std::move(split));
        }
    }
    return distinct;
}

} // namespace zrule::proofs::derive
