#include "proofs/simplify/arithmetic.hpp"

#include "checker/analysis/structure.hpp"

#include <algorithm>
#include <optional>
#include <string>

namespace zrule::proofs::simplification {
namespace {

using checker::Builder;
using checker::Op;
using checker::Term;

// Larger numbers count as unknowns, so that nothing overflows.
constexpr std::size_t maxDigits = 9;
constexpr std::int64_t maxFactor = 1'000'000;
// Each elimination can square the number of bounds.
constexpr std::size_t maxBounds = 64;

std::optional<std::int64_t> smallNumber(const Term* term) {
    if (term->op != Op::Number || term->digits.size() > maxDigits) {
        return std::nullopt;
    }
    return std::stoll(std::string(term->digits));
}

struct Multiple {
    std::int64_t factor = 0;
    const Term* unknown = nullptr;
};

// Invariant: no factor is 0, and no two unknowns are the same.
struct Sum {
    std::vector<Multiple> multiples;
    std::int64_t constant = 0;

    void add(const Term* term, std::int64_t factor) {
        if (const auto number = smallNumber(term)) {
            constant += factor * *number;
        } else if (term->op == Op::Add || term->op == Op::Subtract) {
            add(term->operand(0), factor);
            add(term->operand(1), term->op == Op::Add ? factor : -factor);
        } else if (term->op == Op::Negate) {
            add(term->operand(0), -factor);
        } else if (!addProduct(term, factor)) {
            addUnknown({factor, term});
        }
    }

    void add(const Sum& other) {
        constant += other.constant;
        std::ranges::for_each(other.multiples, [&](const Multiple& multiple) { addUnknown(multiple); });
    }

    [[nodiscard]] std::int64_t factorOf(const checker::Variable* variable) const {
        const auto found =
            std::ranges::find(multiples, variable, [](const Multiple& one) { return one.unknown->variable; });
        return found == multiples.end() ? 0 : found->factor;
    }

private:
    bool addProduct(const Term* term, std::int64_t factor) {
        for (std::size_t side = 0; term->op == Op::Multiply && side < 2; ++side) {
            const auto number = smallNumber(term->operand(side));
            if (number && std::abs(factor * *number) <= maxFactor) {
                add(term->operand(1 - side), factor * *number);
                return true;
            }
        }
        return false;
    }

    void addUnknown(const Multiple& multiple) {
        const auto same = std::ranges::find_if(
            multiples, [&](const Multiple& one) { return checker::sameTerm(one.unknown, multiple.unknown); });
        if (same == multiples.end()) {
            multiples.push_back(multiple);
        } else {
            same->factor += multiple.factor;
        }
        std::erase_if(multiples, [](const Multiple& one) { return one.factor == 0; });
    }
};

Sum difference(const Term* left, const Term* right, std::int64_t offset = 0) {
    Sum sum{.constant = offset};
    sum.add(left, 1);
    sum.add(right, -1);
    return sum;
}

bool isComparison(const Term* predicate) {
    return isOrdering(predicate->op) ||
           (predicate->op == Op::Equal && predicate->operand(0)->type->kind == checker::TypeKind::Integer);
}

// `sum comparison 0`
struct Comparison {
    Sum sum;
    Op op = Op::Equal;

    [[nodiscard]] bool isMetByConstant() const {
        const bool allowsLess = op == Op::Less || op == Op::LessEqual;
        const bool allowsMore = op == Op::Greater || op == Op::GreaterEqual;
        return sum.constant < 0 ? allowsLess : sum.constant > 0 ? allowsMore : op != Op::Less && op != Op::Greater;
    }

    // The same claim, strict if this one is not and the other way round.
    [[nodiscard]] Comparison otherForm() const {
        Comparison other = *this;
        if (op == Op::Less || op == Op::LessEqual) {
            other.op = op == Op::Less ? Op::LessEqual : Op::Less;
            other.sum.constant += op == Op::Less ? 1 : -1;
        } else if (op != Op::Equal) {
            other.op = op == Op::Greater ? Op::GreaterEqual : Op::Greater;
            other.sum.constant += op == Op::Greater ? -1 : 1;
        }
        return other;
    }
};

const Term* plus(Builder& builder, const Term* sum, const Term* addend) {
    return sum == nullptr ? addend : builder.expression(Op::Add, builder.integerType(), {sum, addend});
}

// The multiples whose factors have this sign; null if there are none.
const Term* sideOf(Builder& builder, const Sum& sum, std::int64_t sign) {
    const Term* side = nullptr;
    for (const auto& [factor, unknown] : sum.multiples) {
        if (factor * sign == 1) {
            side = plus(builder, side, unknown);
        } else if (factor * sign > 1) {
            side = plus(builder, side,
                        builder.expression(Op::Multiply, unknown->type, {builder.number(factor * sign), unknown}));
        }
    }
    return side;
}

// `familiar` is a bound that the author wrote, which is worth keeping: `n + 1 \leq 10` becomes `n < 10`.
const Term* termOf(Builder& builder, Comparison comparison, std::optional<std::int64_t> familiar) {
    const Term* left = sideOf(builder, comparison.sum, 1);
    const Term* right = sideOf(builder, comparison.sum, -1);
    if (left == nullptr && right == nullptr) {
        return builder.truth(comparison.isMetByConstant());
    }
    const bool isBoundedByNumber = left == nullptr || right == nullptr;
    const Comparison other = comparison.otherForm();
    if (std::abs(other.sum.constant) == (isBoundedByNumber ? familiar.value_or(0) : 0)) {
        comparison = other;
    }
    const std::int64_t constant = comparison.sum.constant;
    if (left == nullptr) {
        return builder.predicate(converseOf(comparison.op), {right, builder.number(constant)});
    }
    if (right == nullptr) {
        right = builder.number(-constant);
    } else if (constant > 0) {
        left = plus(builder, left, builder.number(constant));
    } else if (constant < 0) {
        right = plus(builder, right, builder.number(-constant));
    }
    return builder.predicate(comparison.op, {left, right});
}

// Adds sums that the conjunct keeps at or below 0.
void addBounds(Builder& builder, const Term* conjunct, std::vector<Sum>& bounds) {
    if (conjunct->op == Op::Member) {
        const Term* number = conjunct->operand(0);
        const Term* set = conjunct->operand(1);
        if (set->op == Op::Naturals || set->op == Op::Naturals1) {
            bounds.push_back(difference(builder.number(set->op == Op::Naturals ? 0 : 1), number));
        } else if (set->op == Op::Interval) {
            bounds.push_back(difference(set->operand(0), number));
            bounds.push_back(difference(number, set->operand(1)));
        }
    } else if (isComparison(conjunct)) {
        const std::int64_t gap = conjunct->op == Op::Less || conjunct->op == Op::Greater ? 1 : 0;
        if (conjunct->op != Op::Greater && conjunct->op != Op::GreaterEqual) {
            bounds.push_back(difference(conjunct->operand(0), conjunct->operand(1), gap));
        }
        if (conjunct->op != Op::Less && conjunct->op != Op::LessEqual) {
            bounds.push_back(difference(conjunct->operand(1), conjunct->operand(0), gap));
        }
    }
}

std::vector<Sum> withoutVariable(const std::vector<Sum>& bounds, const checker::Variable* variable) {
    std::vector<Sum> remaining;
    for (const Sum& lower : bounds) {
        if (lower.factorOf(variable) == 0) {
            remaining.push_back(lower);
        }
        for (const Sum& upper : bounds) {
            if (lower.factorOf(variable) == -1 && upper.factorOf(variable) == 1 && remaining.size() < maxBounds &&
                std::abs(lower.constant + upper.constant) < maxFactor * maxFactor) {
                remaining.emplace_back(lower).add(upper);
            }
        }
    }
    return remaining;
}

} // namespace

const Term* tidyComparison(Builder& builder, const Term* predicate) {
    if (!isComparison(predicate)) {
        return predicate;
    }
    const std::optional<std::int64_t> onTheRight = smallNumber(predicate->operand(1));
    const Term* tidy = termOf(builder, {difference(predicate->operand(0), predicate->operand(1)), predicate->op},
                              onTheRight ? onTheRight : smallNumber(predicate->operand(0)));
    return checker::sameTerm(tidy, predicate) ? predicate : tidy;
}

const Term* boundsWithout(Builder& builder, checker::Variables variables, checker::Terms conjuncts) {
    std::vector<Sum> bounds;
    for (const Term* conjunct : conjuncts) {
        addBounds(builder, conjunct, bounds);
    }
    for (const checker::Variable* variable : variables) {
        bounds = withoutVariable(bounds, variable);
    }
    std::vector<const Term*> claims;
    for (const Sum& bound : bounds) {
        const Term* claim = termOf(builder, {bound, Op::LessEqual}, std::nullopt);
        if (!checker::mentionsAny(claim, variables)) {
            claims.push_back(claim);
        }
    }
    return builder.conjunction(claims);
}

} // namespace zrule::proofs::simplification
