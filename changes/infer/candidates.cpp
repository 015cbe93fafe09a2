#include "changes/infer/candidates.hpp"

#include "changes/infer/linear.hpp"
#include "changes/infer/terms.hpp"
#include "checker/analysis/structure.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace zrule::changes::infer {
namespace {

using animator::Value;
using checker::Op;
using checker::Term;
using checker::TypeKind;

// An extreme that stands apart from the other values is a bound only if one observation in so many has it.
constexpr std::size_t shareOfLoneBound = 4;

bool isConstantOfFreeType(const Value& value) {
    return value.kind() == animator::Kind::Construction && !value.argument();
}

bool areNeighbours(const Value& one, const Value& other) {
    return one.isSmall() && other.isSmall() && std::abs(one.small() - other.small()) == 1;
}

// Whether columns with these values, were they unrelated, would be in order less often than so many coins all fall
// heads. A size is mostly below a sum of money, and that says nothing.
bool isOrderUnlikely(const Column& lower, const Column& upper, bool isStrict, std::size_t coins) {
    std::vector<Value> sorted = upper.values;
    std::ranges::sort(sorted, std::less());
    double chanceInBits = 0;
    for (const Value& value : lower.values) {
        const auto fitting = sorted.end() - (isStrict ? std::ranges::upper_bound(sorted, value, std::less())
                                                      : std::ranges::lower_bound(sorted, value, std::less()));
        if (fitting == 0) {
            return false; // they are not in order at all
        }
        chanceInBits -= std::log2(static_cast<double>(fitting) / static_cast<double>(sorted.size()));
    }
    return chanceInBits >= static_cast<double>(coins);
}

class Proposer {
public:
    Proposer(checker::Builder& builder, std::size_t leastSupport) : builder_(builder), leastSupport_(leastSupport) {}

    std::vector<Candidate> propose(const Sample& sample, std::span<const Column> columns) {
        for (const Column& column : columns) {
            equateOrLead(column);
        }
        // An effect says more than the equalities that follow from it, so it goes first.
        const std::vector<Candidate> equalities = std::exchange(candidates_, {});
        for (const Term* effect : effectsOf(builder_, sample)) {
            proposeEffect(effect);
        }
        std::ranges::copy(equalities, std::back_inserter(candidates_));
        std::vector<const Column*> integers = leaders_;
        std::erase_if(integers, [](const Column* column) { return column->term->type->kind != TypeKind::Integer; });
        for (const Term* equation : linearEquations(builder_, integers, (leastSupport_ + 1) / 2)) {
            add(equation);
        }
        for (const Column* column : leaders_) {
            proposeShapes(*column);
        }
        for (const Column* one : leaders_) {
            for (const Column* other : leaders_) {
                if (one != other) {
                    proposeRelations(*one, *other, one < other);
                }
            }
        }
        for (const Column* column : integers) {
            proposeBounds(*column);
        }
        return std::move(candidates_);
    }

private:
    // What holds of the constants alone is about the run, and not about the program.
    void add(const Term* predicate, const Term* evidence = nullptr) {
        if (!checker::freeVariables(predicate).empty()) {
            candidates_.push_back({predicate, evidence});
        }
    }

    const Term* relate(Op op, const Term* left, const Term* right) { return builder_.predicate(op, {left, right}); }

    const Term* hasMembers(const Term* set, std::int64_t count = 1) {
        return relate(Op::GreaterEqual, sizeOf(builder_, set), builder_.number(count));
    }

    // Null unless the column always has one value, which can be written without naming an element.
    const Term* fixedValueOf(const Column& column) {
        const Value& first = column.values.front();
        const checker::Type* type = column.term->type;
        const Term* literal = type->kind == TypeKind::Integer ? integerTerm(builder_, first.digits())
                              : isConstantOfFreeType(first)
                                  ? constantTerm(builder_, type->given->branches[first.branch()])
                              : type->isSet() && first.members().empty() ? emptySet(builder_, type)
                                                                         : nullptr;
        return std::ranges::all_of(column.values, [&](const Value& value) { return value == first; }) ? literal
                                                                                                      : nullptr;
    }

    // Of columns that are always equal, the first stands for all in the other facts.
    void equateOrLead(const Column& column) {
        const Term* term = column.term;
        if (mentionsAny(term, replaced_)) {
            return;
        }
        const auto leader = std::ranges::find_if(leaders_, [&](const Column* earlier) {
            return earlier->term->type == term->type && earlier->values == column.values;
        });
        const Term* same = leader != leaders_.end()               ? (*leader)->term
                           : checker::freeVariables(term).empty() ? nullptr
                                                                  : fixedValueOf(column);
        if (same == nullptr) {
            leaders_.push_back(&column);
            return;
        }
        add(relate(Op::Equal, term, same));
        if (term->op == Op::Variable && same->operands.empty()) {
            replaced_.push_back(term->variable);
        }
    }

    // Only a call that changes the component speaks for a way of changing it.
    void proposeEffect(const Term* effect) {
        if (mentionsAny(effect->operand(0), replaced_)) {
            return;
        }
        const Term* changed = effect->operand(0);
        const auto isOld = [&](const checker::Variable* variable) {
            return changed->op == Op::Variable && variable->type == changed->type &&
                   variable->name.word == changed->variable->name.word;
        };
        const std::vector<const checker::Variable*> used = checker::freeVariables(effect->operand(1));
        const auto old = std::ranges::find_if(used, isOld);
        add(effect, old == used.end() ? hasMembers(changed)
                                      : builder_.negation(relate(Op::Equal, changed, builder_.reference(*old))));
    }

    void proposeShapes(const Column& column) {
        const Term* term = column.term;
        const checker::Type* type = term->type;
        if (type->isRelation()) {
            const Term* inverse =
                builder_.expression(Op::Inverse, builder_.relationType(type->target(), type->source()), {term});
            add(isInSpace(builder_, term, Op::PartialInjections), hasMembers(term, 2));
            add(isInSpace(builder_, term, Op::PartialFunctions), hasMembers(term, 2));
            add(isInSpace(builder_, inverse, Op::PartialFunctions), hasMembers(term, 2));
        } else if (type->isSet() && type->member()->kind == TypeKind::Integer) {
            add(relate(Op::SubsetEqual, term, builder_.expression(Op::Naturals1, type, {})), hasMembers(term));
            add(relate(Op::SubsetEqual, term, builder_.expression(Op::Naturals, type, {})), hasMembers(term));
        } else if (type->kind == TypeKind::Given && type->given->isFreeType()) {
            proposeChoice(column);
        }
    }

    // That a term of a free type keeps to some of the branches.
    void proposeChoice(const Column& column) {
        const checker::Type* type = column.term->type;
        std::set<std::uint32_t> seen;
        std::ranges::transform(column.values, std::inserter(seen, seen.end()), &Value::branch);
        if (seen.size() == type->given->branches.size() || column.values.size() < seen.size() * leastSupport_) {
            return;
        }
        const bool areConstants = std::ranges::all_of(column.values, isConstantOfFreeType);
        std::vector<const Term*> constants;
        for (const checker::Branch* branch : type->given->branches) {
            if (areConstants && seen.contains(branch->index)) {
                constants.push_back(constantTerm(builder_, branch));
            } else if (!areConstants && !seen.contains(branch->index)) {
                add(builder_.negation(isOfBranch(builder_, column.term, branch)));
            }
        }
        if (areConstants) {
            add(relate(Op::Member, column.term,
                       builder_.make({.op = Op::SetDisplay, .type = builder_.powerType(type), .operands = constants})));
        }
    }

    // Each pair comes twice, so what is symmetric is proposed only where it is `inOrder`.
    void proposeRelations(const Column& one, const Column& other, bool inOrder) {
        const Term* left = one.term;
        const Term* right = other.term;
        if (left->type->kind == TypeKind::Integer && left->type == right->type) {
            if (isOrderUnlikely(one, other, true, leastSupport_)) {
                add(relate(Op::Less, left, right));
            }
            if (isOrderUnlikely(one, other, false, leastSupport_)) {
                add(relate(Op::LessEqual, left, right));
            }
        }
        if (right->type->isSet() && right->type->member() == left->type) {
            add(relate(Op::Member, left, right));
            // An integer is outside most sets by chance.
            if (left->type->kind != TypeKind::Integer) {
                add(builder_.negation(relate(Op::Member, left, right)), hasMembers(right));
            }
        }
        if (left->type->isSet() && left->type == right->type) {
            add(relate(Op::SubsetEqual, left, right), hasMembers(left));
            if (inOrder) {
                add(relate(Op::Equal, builder_.expression(Op::Intersection, left->type, {left, right}),
                           emptySet(builder_, left->type)),
                    relate(Op::And, hasMembers(left), hasMembers(right)));
            }
        }
    }

    // Any sample has extremes. One is a bound if it is met often, and the values run up against it.
    void proposeBounds(const Column& column) {
        const std::set<Value> distinct(column.values.begin(), column.values.end());
        if (distinct.size() < 2) {
            return;
        }
        const auto propose = [&](Op op, const Value& extreme, const Value& next) {
            const auto count = static_cast<std::size_t>(std::ranges::count(column.values, extreme));
            const bool isCommon = 2 * count * distinct.size() >= column.values.size();
            if ((isCommon && areNeighbours(extreme, next)) || count * shareOfLoneBound >= column.values.size()) {
                const Term* bound = integerTerm(builder_, extreme.digits());
                add(relate(op, column.term, bound), relate(Op::Equal, column.term, bound));
            }
        };
        propose(Op::GreaterEqual, *distinct.begin(), *std::next(distinct.begin()));
        propose(Op::LessEqual, *distinct.rbegin(), *std::next(distinct.rbegin()));
        add(relate(Op::GreaterEqual, column.term, builder_.number(0)));
    }

    checker::Builder& builder_;
    std::size_t leastSupport_;
    std::vector<const Column*> leaders_;
    std::vector<const checker::Variable*> replaced_; // always equal to a name or a literal, as is all made of them
    std::vector<Candidate> candidates_;
};

} // namespace

std::vector<Candidate> candidatesFor(checker::Builder& builder, const Sample& sample, std::span<const Column> columns,
                                     std::size_t leastSupport) {
    return Proposer(builder, leastSupport).propose(sample, columns);
}

} // namespace zrule::changes::infer
