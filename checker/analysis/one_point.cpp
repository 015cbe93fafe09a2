#include "checker/analysis/one_point.hpp"

#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>

namespace zrule::checker {
namespace {

using Conjuncts = std::vector<const Term*>;
using Unknowns = std::vector<const Variable*>;

// Each split copies the other conjuncts, so their number is bounded.
constexpr std::size_t maxSplits = 256;

void addEquations(Builder& builder, const Term* conjunct, Variables variables, Conjuncts& result) {
    if (conjunct->op != Op::Equal || std::ranges::none_of(conjunct->operands, &Term::isTupleOrBinding) ||
        definitionIn(conjunct, variables)) {
        result.push_back(conjunct);
        return;
    }
    for (std::uint32_t i = 0; i < conjunct->operand(0)->type->parts.size(); ++i) {
        const auto part = [&](const Term* side) {
            return side->isTupleOrBinding() ? side->operand(i) : builder.select(side, i);
        };
        const std::array sides{part(conjunct->operand(0)), part(conjunct->operand(1))};
        addEquations(builder, builder.withOperands(conjunct, sides), variables, result);
    }
}

Conjuncts conjunctsAndEquations(Builder& builder, const Term* predicate, Variables variables) {
    Conjuncts result;
    for (const Term* conjunct : conjuncts(predicate)) {
        addEquations(builder, conjunct, variables, result);
    }
    return result;
}

// Whether an equation defines one of the variables on some way through the predicate's disjunctions.
bool mayDefine(Builder& builder, const Term* predicate, Variables variables) {
    if (predicate->op == Op::And || predicate->op == Op::Or || predicate->op == Op::Exists) {
        return std::ranges::any_of(predicate->operands,
                                   [&](const Term* part) { return mayDefine(builder, part, variables); });
    }
    return std::ranges::any_of(conjunctsAndEquations(builder, predicate, variables),
                               [&](const Term* part) { return definitionIn(part, variables).has_value(); });
}

// Conjuncts that are linked by the variables that they mention.
struct Group {
    Unknowns variables;
    Conjuncts conjuncts;
};

std::vector<Group> groupsOf(const Unknowns& variables, const Conjuncts& all) {
    // Each variable and then each conjunct has a label, and those that are linked come to share one.
    std::vector<std::size_t> labels(variables.size() + all.size());
    std::iota(labels.begin(), labels.end(), 0);
    for (std::size_t i = 0; i < all.size(); ++i) {
        for (const Variable* free : freeVariables(all[i])) {
            if (const auto found = std::ranges::find(variables, free); found != variables.end()) {
                const std::size_t from = labels[static_cast<std::size_t>(found - variables.begin())];
                const std::size_t to = labels[variables.size() + i];
                std::ranges::replace(labels, from, to);
            }
        }
    }
    std::vector<Group> groups(labels.size());
    for (std::size_t i = 0; i < variables.size(); ++i) {
        groups[labels[i]].variables.push_back(variables[i]);
    }
    for (std::size_t i = 0; i < all.size(); ++i) {
        groups[labels[variables.size() + i]].conjuncts.push_back(all[i]);
    }
    std::erase_if(groups, [](const Group& group) { return group.variables.empty() && group.conjuncts.empty(); });
    return groups;
}

// A quantifier over elements of given sets costs little, and far less than copies of the quantifiers within it.
bool isCheaperWhole(const Group& group) {
    const auto isElement = [](const Variable* variable) { return isElementType(variable->type); };
    return std::ranges::all_of(group.variables, isElement) && std::ranges::any_of(group.conjuncts, hasQuantifier);
}

class Simplifier {
public:
    explicit Simplifier(Builder& builder) : builder_(builder) {}

    const Term* exists(Unknowns variables, const Term* predicate) {
        const Term* opened = openNested(predicate, variables);
        const Elimination rest = eliminateDefined(builder_, variables, opened);
        Conjuncts parts;
        for (const Group& group : groupsOf(rest.remaining, rest.conjuncts)) {
            parts.push_back(group.variables.empty() ? builder_.conjunction(group.conjuncts) : quantify(group));
        }
        return builder_.conjunction(parts);
    }

private:
    // An equation under an inner quantifier may define an outer variable.
    const Term* openNested(const Term* predicate, Unknowns& variables) {
        Conjuncts parts = conjuncts(predicate);
        for (const Term*& part : parts) {
            if (part->op == Op::Exists && mayDefine(builder_, part, variables) &&
                !isCheaperWhole({variables, {part->constraint()}})) {
                part = openNested(openExists(builder_, part, variables), variables);
            }
        }
        return builder_.conjunction(parts);
    }

    const Term* quantify(const Group& group) {
        const auto choice = std::ranges::find_if(group.conjuncts, [&](const Term* conjunct) {
            return conjunct->op == Op::Or && conjunct->operands.size() <= splitsLeft_ &&
                   (conjunct->origin == Origin::SchemaOperator ||
                    (mayDefine(builder_, conjunct, group.variables) && !isCheaperWhole(group)));
        });
        if (choice == group.conjuncts.end()) {
            return builder_.exists(group.variables, builder_.conjunction(group.conjuncts));
        }
        splitsLeft_ -= (*choice)->operands.size();
        Conjuncts ways;
        for (const Term* disjunct : (*choice)->operands) {
            Conjuncts way = group.conjuncts;
            way[static_cast<std::size_t>(choice - group.conjuncts.begin())] = disjunct;
            ways.push_back(exists(group.variables, builder_.conjunction(way)));
        }
        return builder_.disjunction(ways);
    }

    Builder& builder_;
    std::size_t splitsLeft_ = maxSplits;
};

} // namespace

std::optional<Definition> definitionIn(const Term* conjunct, Variables variables) {
    if (conjunct->op != Op::Equal) {
        return std::nullopt;
    }
    for (auto variable = variables.rbegin(); variable != variables.rend(); ++variable) {
        for (std::size_t side = 0; side < 2; ++side) {
            const Term* value = conjunct->operand(1 - side);
            if (conjunct->operand(side)->variable == *variable && !mentions(value, *variable)) {
                return Definition{*variable, value};
            }
        }
    }
    return std::nullopt;
}

Elimination eliminateDefined(Builder& builder, Variables variables, const Term* predicate) {
    Elimination result{.remaining = {variables.begin(), variables.end()},
                       .conjuncts = conjunctsAndEquations(builder, predicate, variables)};
    std::size_t position = 0;
    while (position < result.conjuncts.size()) {
        const std::optional<Definition> found = definitionIn(result.conjuncts[position], result.remaining);
        if (!found) {
            ++position;
            continue;
        }
        const auto replaced = [&](const Term* term) {
            return mentions(term, found->variable)
                       ? substitute(builder, term, {&found->variable, 1}, {&found->value, 1})
                       : term;
        };
        result.conjuncts[position] = builder.truth(true);
        std::ranges::transform(result.conjuncts, result.conjuncts.begin(), replaced);
        result.conjuncts = conjunctsAndEquations(builder, builder.conjunction(result.conjuncts), result.remaining);
        for (Definition& earlier : result.definitions) {
            earlier.value = replaced(earlier.value);
        }
        result.definitions.push_back(*found);
        std::erase(result.remaining, found->variable);
        position = 0;
    }
    return result;
}

const Term* simplifiedExists(Builder& builder, Variables variables, const Term* predicate) {
    return Simplifier(builder).exists({variables.begin(), variables.end()}, predicate);
}

const Term* openExists(Builder& builder, const Term* quantifier, std::vector<const Variable*>& variables) {
    const std::vector<const Variable*> copies = builder.copies(quantifier->bound);
    variables.insert(variables.end(), copies.begin(), copies.end());
    return substituteVariables(builder, builder.conjunction(quantifier->operands), quantifier->bound, copies);
}

} // namespace zrule::checker
