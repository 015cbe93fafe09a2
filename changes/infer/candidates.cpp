#include "changes/infer/candidates.hpp"

#include "changes/infer/linear.hpp"
#include "changes/infer/terms.hpp"
#include "checker/analysis/structure.hpp"

#include <algorithm>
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

class Proposer {
public:
    Proposer(checker::Builder& builder, std::size_t leastSupport) : builder_(builder), leastSupport_(leastSupport) {}

    std::vector<Candidate> propose(const Sample& sample, std::span<const Column> columns) {
        for (const Column& column : columns) {
            equateOrLead(column);
        }
        for (const Term* effect : effectsOf(builder_, sample)) {
            proposeEffect(effect);
        }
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
        } else if (std::ranges::all_of(column.values, isConstantOfFreeType)) {
            proposeChoice(column);
        }
    }

    void proposeChoice(const Column& column) {
        const checker::Type* type = column.term->type;
        std::vector<const Term*> seen;
        for (const Value& value : std::set(column.values.begin(), column.values.end())) {
            seen.push_back(constantTerm(builder_, type->given->branches[value.branch()]));
        }
        if (seen.size() < type->given->branches.size() && column.values.size() >= seen.size() * leastSupport_) {
            add(relate(Op::Member, column.term,
                       builder_.make({.op = Op::SetDisplay, .type = builder_.powerType(type), .operands = seen})));
        }
    }

    // Each pair comes twice, so what is symmetric is proposed only where it is `inOrder`.
    void proposeRelations(const Column& one, const Column& other, bool inOrder) {
        const Term* left = one.term;
        const Term* right = other.term;
        const bool areIntegers = left->type->kind == TypeKind::Integer && left->type == right->type;
        // Where all values of one are below all of the other, that is a matter of their ranges.
        if (areIntegers && !(std::ranges::max(one.values, std::less()) < std::ranges::min(other.values, std::less()))) {
            add(relate(Op::Less, left, right));
            add(relate(Op::LessEqual, left, right));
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
            const bool isCommon = count * distinct.size() >= column.values.size();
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
