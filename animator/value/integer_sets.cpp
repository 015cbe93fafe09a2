#include "animator/value/integer_sets.hpp"

#include "animator/value/integer.hpp"
#include "animator/value/symbolic.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

using Ranges = std::vector<Range>;

Value above(const Value& number) {
    return add(number, Value::integer(1));
}

Value below(const Value& number) {
    return subtract(number, Value::integer(1));
}

bool forEachInRange(const Range& range, Horizon& horizon, Visitor visit) {
    if (range.isBounded()) {
        for (Value number = range.low; !(range.high < number); number = above(number)) {
            if (!horizon.proceed() || !visit(number)) {
                return false;
            }
        }
        return true;
    }
    horizon.cut();
    // Outwards from the one bound, or from 0, so that the simplest witness comes first.
    Value start = range.low ? range.low : range.high;
    if (!start) {
        start = Value::integer(0);
    }
    for (std::int64_t distance = 0; distance <= horizon.depth(); ++distance) {
        const Value step = Value::integer(distance);
        if (!horizon.proceed() || (!range.high && !visit(add(start, step)))) {
            return false;
        }
        if (!range.low && (range.high || distance > 0) && !visit(subtract(start, step))) {
            return false;
        }
    }
    return true;
}

// Invariant: there is a range, none is empty, and they ascend without touching.
class IntegerSet final : public SymbolicSet {
public:
    IntegerSet(Budget& budget, Ranges ranges) : SymbolicSet(budget), ranges_(std::move(ranges)) {}

    [[nodiscard]] const Ranges& ranges() const { return ranges_; }

    [[nodiscard]] bool contains(const Value& member) const override {
        const auto range = std::ranges::partition_point(
            ranges_, [&](const Range& candidate) { return candidate.high && candidate.high < member; });
        return range != ranges_.end() && range->holds(member);
    }

    [[nodiscard]] Extent extent() const override {
        return ranges_.front().low && ranges_.back().high ? Extent::Finite : Extent::Infinite;
    }

    bool forEach(Horizon& horizon, Visitor visit) const override {
        return std::ranges::all_of(ranges_, [&](const Range& range) { return forEachInRange(range, horizon, visit); });
    }

    [[nodiscard]] Value size() const override {
        if (extent() == Extent::Infinite) {
            return {};
        }
        Value total = Value::integer(0);
        for (const Range& range : ranges_) {
            total = add(total, above(subtract(range.high, range.low)));
        }
        return total;
    }

    [[nodiscard]] bool isEverything() const override { return !ranges_.front().low && !ranges_.front().high; }

private:
    Ranges ranges_;
};

Value fromRanges(Budget& budget, Ranges ranges) {
    return ranges.empty() ? emptySet() : Value::adopt(new IntegerSet(budget, std::move(ranges)));
}

Ranges complement(const Ranges& ranges) {
    Ranges gaps;
    Value start;
    for (const Range& range : ranges) {
        if (range.low) {
            gaps.push_back({start, below(range.low)});
        }
        if (!range.high) {
            return gaps;
        }
        start = above(range.high);
    }
    gaps.push_back({start, {}});
    return gaps;
}

Ranges intersect(const Ranges& one, const Ranges& other) {
    Ranges shared;
    auto left = one.begin();
    auto right = other.begin();
    while (left != one.end() && right != other.end()) {
        if (Range both = intersect(*left, *right); !both.isEmpty()) {
            shared.push_back(std::move(both));
        }
        const bool leftEndsFirst = left->high && (!right->high || left->high < right->high);
        ++(leftEndsFirst ? left : right);
    }
    return shared;
}

int compareBounds(const Value& one, const Value& other) {
    if (one && other) {
        return compare(one, other);
    }
    return static_cast<int>(static_cast<bool>(one)) - static_cast<int>(static_cast<bool>(other));
}

Range exactHull(const Value& set) {
    Range hull = hullOf(isIntegerSet(set) ? set : listed(set));
    if (hull.isEmpty()) {
        undefinedBecause("the set is empty");
    }
    return hull;
}

} // namespace

Range intersect(const Range& one, const Range& other) {
    return {.low = !one.low || (other.low && one.low < other.low) ? other.low : one.low,
            .high = !one.high || (other.high && other.high < one.high) ? other.high : one.high};
}

Value integerSet(Budget& budget, const Range& range) {
    return range.isEmpty() ? emptySet() : fromRanges(budget, {range});
}

bool isIntegerSet(const Value& set) {
    return symbolicAs<IntegerSet>(set) != nullptr;
}

std::vector<Range> rangesOf(const Value& set) {
    if (const auto* integers = symbolicAs<IntegerSet>(set)) {
        return integers->ranges();
    }
    Ranges ranges;
    for (const Value& number : set.members()) {
        if (!ranges.empty() && above(ranges.back().high) == number) {
            ranges.back().high = number;
        } else {
            ranges.push_back({number, number});
        }
    }
    return ranges;
}

Value uniteIntegerSets(Budget& budget, const Value& one, const Value& other) {
    return fromRanges(budget, complement(intersect(complement(rangesOf(one)), complement(rangesOf(other)))));
}

Value intersectIntegerSets(Budget& budget, const Value& one, const Value& other) {
    return fromRanges(budget, intersect(rangesOf(one), rangesOf(other)));
}

Value subtractIntegerSets(Budget& budget, const Value& one, const Value& other) {
    return fromRanges(budget, intersect(rangesOf(one), complement(rangesOf(other))));
}

int compareIntegerSets(const Value& one, const Value& other) {
    const Ranges left = rangesOf(one);
    const Ranges right = rangesOf(other);
    for (std::size_t index = 0; index < std::min(left.size(), right.size()); ++index) {
        const int byLow = compareBounds(left[index].low, right[index].low);
        if (const int order = byLow != 0 ? byLow : compareBounds(left[index].high, right[index].high); order != 0) {
            return order;
        }
    }
    return compare(fromSize(left.size()), fromSize(right.size()));
}

Range hullOf(const Value& set) {
    if (set.isListed()) {
        const std::span<const Value> members = set.members();
        return members.empty() ? Range{Value::integer(1), Value::integer(0)} : Range{members.front(), members.back()};
    }
    if (const auto* integers = symbolicAs<IntegerSet>(set)) {
        return {integers->ranges().front().low, integers->ranges().back().high};
    }
    return {};
}

Value leastMember(const Value& set) {
    Value least = exactHull(set).low;
    if (!least) {
        undefinedBecause("the set has no least member");
    }
    return least;
}

Value greatestMember(const Value& set) {
    Value greatest = exactHull(set).high;
    if (!greatest) {
        undefinedBecause("the set has no greatest member");
    }
    return greatest;
}

} // namespace zrule::animator
