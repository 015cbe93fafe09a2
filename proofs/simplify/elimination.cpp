#include "proofs/simplify/elimination.hpp"

#include "checker/analysis/one_point.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"

#include <algorithm>
#include <array>

namespace zrule::proofs::simplification {
namespace {

using checker::Builder;
using checker::Op;
using checker::Origin;
using checker::Term;

bool isWholeType(const Term* set) {
    const bool keepsAll =
        set->op == Op::Carrier || set->op == Op::Power || set->op == Op::Product || set->op == Op::Relations;
    return keepsAll && std::ranges::all_of(set->operands, isWholeType);
}

bool isPlainlyTrue(const Term* predicate) {
    return (predicate->op == Op::Member && isWholeType(predicate->operand(1))) ||
           (predicate->op == Op::Equal && checker::sameTerm(predicate->operand(0), predicate->operand(1)));
}

class Eliminator {
public:
    Eliminator(Builder& builder, checker::Terms facts, const checker::TermSet& written)
        : builder_(builder), written_(written), state_(checker::freeVariables(builder.conjunction(facts))) {
        std::ranges::for_each(facts, [&](const Term* fact) { facts_.insert(fact); });
    }

    // A quantifier that is left has had the rule applied, but those within it have not.
    const Term* exists(checker::Variables variables, const Term* predicate) {
        return clean(checker::simplifiedExists(builder_, variables, clean(predicate, variables)), {}, false);
    }

private:
    // The declarations of the `bound` variables stay, so that they can be printed.
    const Term* clean(const Term* predicate, checker::Variables bound, bool appliesRule = true) {
        if (isDeclarationOf(predicate, bound)) {
            return predicate;
        }
        if (facts_.contains(predicate) || isPlainlyTrue(predicate)) {
            return builder_.truth(true);
        }
        if (predicate->op == Op::And || (predicate->op == Op::Or && !written_.contains(predicate))) {
            return connective(predicate, bound, appliesRule);
        }
        if (predicate->op == Op::Let && !written_.contains(predicate)) {
            return clean(checker::unfoldLet(builder_, predicate), bound);
        }
        if (predicate->op != Op::Exists || written_.contains(predicate)) {
            return predicate;
        }
        const Term* body = builder_.conjunction(predicate->operands);
        if (appliesRule && ++rulesApplied_ < maxRules) {
            return exists(predicate->bound, body);
        }
        const Term* rest = clean(body, predicate->bound, false);
        return mayStayUnchanged(predicate->bound, rest)
                   ? builder_.truth(true)
                   : builder_.binder(Op::Exists, predicate->bound, rest, builder_.truth(true));
    }

    // An after-state that only the invariant constrains may as well be the state before.
    bool mayStayUnchanged(checker::Variables variables, const Term* predicate) {
        std::vector<const Term*> before;
        for (const checker::Variable* variable : variables) {
            const auto same = std::ranges::find_if(state_, [&](const checker::Variable* other) {
                return other->name.word == variable->name.word && other->type == variable->type;
            });
            if (same == state_.end()) {
                return false;
            }
            before.push_back(builder_.reference(*same));
        }
        return std::ranges::all_of(
            checker::conjuncts(checker::substitute(builder_, predicate, variables, before)),
            [&](const Term* conjunct) { return facts_.contains(conjunct) || isPlainlyTrue(conjunct); });
    }

    const Term* connective(const Term* predicate, checker::Variables bound, bool appliesRule) {
        const bool isConjunction = predicate->op == Op::And;
        std::vector<const Term*> parts = isConjunction
                                             ? checker::conjuncts(predicate)
                                             : std::vector(predicate->operands.begin(), predicate->operands.end());
        for (const Term*& part : parts) {
            part = clean(part, bound, appliesRule);
            if (part->op == (isConjunction ? Op::False : Op::True)) {
                return part;
            }
        }
        if (!isConjunction) {
            // Its origin tells the one-point rule that the disjunction is one of branches.
            return builder_.withOperands(predicate, parts);
        }
        parts = checker::conjuncts(builder_.conjunction(parts));
        std::ranges::stable_partition(parts, [&](const Term* part) {
            return isDeclarationOf(part, bound) || (bound.empty() && written_.contains(part));
        });
        return builder_.conjunction(parts);
    }

    // A schema that is shared is visited once for each use, and those can be exponentially many.
    static constexpr std::size_t maxRules = 1000;

    Builder& builder_;
    const checker::TermSet& written_;
    std::vector<const checker::Variable*> state_; // the variables of the facts
    checker::TermSet facts_;
    std::size_t rulesApplied_ = 0;
};

void addLength(const Term* term, std::size_t& length) {
    ++length;
    for (std::size_t i = 0; i < term->operands.size() && length < maxLength; ++i) {
        addLength(term->operand(i), length);
    }
}

} // namespace

checker::TermSet writtenConditions(const Term* predicate) {
    const auto isResult = [](const checker::Variable* variable) {
        return !variable->name.decoration.empty() && !variable->name.endsIn('?');
    };
    checker::TermSet written;
    checker::forEachSubterm(predicate, [&](const Term* part) {
        if (part->op != Op::And && part->origin == Origin::Written &&
            std::ranges::none_of(checker::freeVariables(part), isResult)) {
            written.insert(part);
        }
        return part->op == Op::And || part->op == Op::Or || part->op == Op::Exists;
    });
    return written;
}

const Term* eliminate(Builder& builder, checker::Variables variables, const Term* predicate, checker::Terms facts,
                      const checker::TermSet& written) {
    return Eliminator(builder, facts, written).exists(variables, predicate);
}

bool isDeclarationOf(const Term* conjunct, checker::Variables variables) {
    return conjunct->op == Op::Member && conjunct->origin == Origin::Declaration &&
           std::ranges::count(variables, conjunct->operand(0)->variable) > 0 &&
           !checker::mentionsAny(conjunct->operand(1), variables);
}

const Term* presentable(Builder& builder, const Term* predicate) {
    if (predicate->op != Op::And && predicate->op != Op::Or && predicate->op != Op::Exists) {
        return predicate;
    }
    std::vector<const Term*> parts;
    std::ranges::transform(predicate->operands, std::back_inserter(parts),
                           [&](const Term* operand) { return presentable(builder, operand); });
    if (predicate->op != Op::Exists || predicate->body()->op != Op::True) {
        return builder.withOperands(predicate, parts);
    }
    std::vector<const Term*> declarations;
    std::vector<const Term*> rest;
    for (const Term* conjunct : checker::conjuncts(parts.front())) {
        (isDeclarationOf(conjunct, predicate->bound) ? declarations : rest).push_back(conjunct);
    }
    return builder.withOperands(predicate, std::array{builder.conjunction(declarations), builder.conjunction(rest)});
}

std::size_t lengthOf(const Term* term) {
    std::size_t length = 0;
    addLength(term, length);
    return length;
}

} // namespace zrule::proofs::simplification
