#include "animator/search/bounds.hpp"

#include "animator/value/integer.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

// Propagation may creep by 1 for ever, as in x < y \land y < x.
constexpr int maxRounds = 8;

template <typename Item>
using Few = boost::container::small_vector<Item, 8>;

bool isAtLeast(const Range& range, std::int64_t least) {
    return range.low && !(range.low < Value::integer(least));
}

// An inequality with its known parts evaluated.
struct Row {
    const Inequality* inequality = nullptr;
    Few<Value> coefficients;
    Value constant;
};

class Propagation {
public:
    explicit Propagation(Few<Range> ranges) : ranges_(std::move(ranges)) {}

    Range run(const Few<Row>& rows) {
        for (int round = 0; round < maxRounds && std::exchange(hasChanged_, false) && !isImpossible_; ++round) {
            for (const Row& row : rows) {
                revise(row);
            }
        }
        return isImpossible_ ? Range{Value::integer(1), Value::integer(0)} : ranges_.front();
    }

private:
    [[nodiscard]] Range rangeOf(const Monomial& monomial) const {
        const Range& one = ranges_[monomial.first];
        if (!monomial.second) {
            return one;
        }
        const Range& other = ranges_[*monomial.second];
        if (isAtLeast(one, 0) && isAtLeast(other, 0)) {
            return {multiply(one.low, other.low), one.high && other.high ? multiply(one.high, other.high) : Value()};
        }
        return {.low = monomial.first == *monomial.second ? Value::integer(0) : Value()};
    }

    void restrict(std::size_t unknown, const Range& limit) {
        Range& range = ranges_[unknown];
        const Range narrower = intersect(range, limit);
        hasChanged_ = hasChanged_ || narrower.low != range.low || narrower.high != range.high;
        isImpossible_ = isImpossible_ || narrower.isEmpty();
        range = narrower;
    }

    void restrictFactor(std::size_t factor, std::size_t other, const Range& product) {
        if (!isAtLeast(ranges_[factor], 0) || !isAtLeast(ranges_[other], 0)) {
            return;
        }
        if (isAtLeast(product, 1)) {
            restrict(factor, {.low = Value::integer(1)});
        }
        if (product.high && isAtLeast(ranges_[other], 1)) {
            restrict(factor, {.high = divide(product.high, ranges_[other].low)});
        }
    }

    void restrict(const Monomial& monomial, const Range& limit) {
        if (!monomial.second) {
            restrict(monomial.first, limit);
        } else if (monomial.first != *monomial.second) {
            restrictFactor(monomial.first, *monomial.second, limit);
            restrictFactor(*monomial.second, monomial.first, limit);
        } else if (limit.high && sign(limit.high) >= 0) {
            const Value root = squareRoot(limit.high);
            restrict(monomial.first, {negate(root), root});
        }
    }

    // Each monomial can be at most what the least values of the others leave.
    void revise(const Row& row) {
        const std::vector<Monomial>& monomials = row.inequality->monomials;
        Few<Value> least;
        Value sum = row.constant;
        for (std::size_t index = 0; index < monomials.size(); ++index) {
            const Value& coefficient = row.coefficients[index];
            const Range range = sign(coefficient) == 0 ? Range{coefficient, coefficient} : rangeOf(monomials[index]);
            const Value& end = sign(coefficient) > 0 ? range.low : range.high;
            least.push_back(end ? multiply(coefficient, end) : Value());
            sum = end ? add(sum, least.back()) : sum;
        }
        const auto unbounded = std::ranges::count_if(least, [](const Value& value) { return !value; });
        isImpossible_ = isImpossible_ || (unbounded == 0 && sign(sum) > 0);
        for (std::size_t index = 0; index < monomials.size() && !isImpossible_; ++index) {
            const Value& coefficient = row.coefficients[index];
            if (sign(coefficient) == 0 || unbounded > (least[index] ? 0 : 1)) {
                continue;
            }
            const Value room = least[index] ? subtract(least[index], sum) : negate(sum);
            restrict(monomials[index], sign(coefficient) > 0 ? Range{.high = divide(room, coefficient)}
                                                             : Range{.low = negate(divide(room, negate(coefficient)))});
        }
    }

    Few<Range> ranges_;
    bool hasChanged_ = true;
    bool isImpossible_ = false;
};

// Nothing if a known part has no value: the conjunct is then not false, and is left to its test.
std::optional<Row> evaluateRow(Machine& machine, const Inequality& inequality) {
    Row row{.inequality = &inequality, .constant = inequality.constant->evaluate(machine)};
    for (const Monomial& monomial : inequality.monomials) {
        if (!row.coefficients.emplace_back(monomial.coefficient->evaluate(machine))) {
            return std::nullopt;
        }
    }
    return row.constant ? std::optional(std::move(row)) : std::nullopt;
}

} // namespace

Range Bounds::narrow(Machine& machine) const {
    Few<Range> ranges(sets.size());
    for (std::size_t unknown = 0; unknown < sets.size(); ++unknown) {
        for (const Expression* set : sets[unknown]) {
            if (const Value members = set->evaluate(machine)) {
                ranges[unknown] = intersect(ranges[unknown], hullOf(members));
            }
        }
    }
    Few<Row> rows;
    for (const Inequality& inequality : inequalities) {
        std::optional<Row> row = evaluateRow(machine, inequality);
        if (!row) {
            continue;
        }
        rows.push_back(*row);
        if (inequality.isEquation) {
            std::ranges::transform(row->coefficients, row->coefficients.begin(), negate);
            row->constant = negate(row->constant);
            rows.push_back(std::move(*row));
        }
    }
    return Propagation(std::move(ranges)).run(rows);
}

} // namespace zrule::animator
