#include "animator/value/symbolic.hpp"

#include "animator/value/cofinite.hpp"
#include "animator/value/defaulted.hpp"
#include "animator/value/integer_sets.hpp"

namespace zrule::animator {
namespace {

class DescribedSet final : public SymbolicSet {
public:
    DescribedSet(Budget& budget, Description description) : SymbolicSet(budget), description_(std::move(description)) {}

    [[nodiscard]] bool contains(const Value& member) const override { return description_.contains(member); }

    [[nodiscard]] Extent extent() const override { return description_.extent; }

    bool forEach(Horizon& horizon, Visitor visit) const override { return description_.forEach(horizon, visit); }

    [[nodiscard]] Value related(const Value& key, Side side) const override {
        return description_.related ? description_.related(key, side) : Value();
    }

private:
    Description description_;
};

// Roughly the words that a member takes, not counting what its own parts point to.
std::size_t wordsOf(const Value& member) {
    constexpr std::size_t cellWords = 8;
    if (member.isImmediate() || member.cell()->references > 2) {
        return 1;
    }
    return cellWords + (member.isListed() ? member.members().size() : 0);
}

} // namespace

Value describedSet(Budget& budget, Description description) {
    return Value::adopt(new DescribedSet(budget, std::move(description)));
}

void Listing::add(Value member) {
    words_ += wordsOf(member);
    if (words_ > Budget::maxListed) {
        refuseListing();
    }
    members_.push_back(std::move(member));
}

void refuseListing() {
    giveUp("the set is too large to list");
}

bool equalSymbolic(const Value& one, const Value& other) {
    const Extent first = extentOf(one);
    const Extent second = extentOf(other);
    if (first != second && first != Extent::Unsure && second != Extent::Unsure) {
        return false;
    }
    const Value oneSize = knownSize(one);
    const Value otherSize = knownSize(other);
    if (oneSize && otherSize) {
        return oneSize == otherSize && (other.isListed() ? isSubset(other, one) : isSubset(one, other));
    }
    // One inclusion may fail plainly where the other cannot be decided.
    try {
        if (!isSubset(one, other)) {
            return false;
        }
    } catch (const Gap&) {
        if (!isSubset(other, one)) {
            return false;
        }
        throw;
    }
    return isSubset(other, one);
}

int compareSymbolic(const Value& one, const Value& other) {
    const Value first = settled(one);
    const Value second = settled(other);
    if (first.isListed() && second.isListed()) {
        return compare(first, second);
    }
    if (first == second) {
        return 0;
    }
    if (first.isListed() != second.isListed()) {
        return first.isListed() ? -1 : 1;
    }
    if (isIntegerSet(first) && isIntegerSet(second)) {
        return compareIntegerSets(first, second);
    }
    for (const auto byForm : {compareDefaulted, compareCofinite}) {
        if (const std::optional<int> order = byForm(first, second)) {
            return *order;
        }
    }
    giveUp("a set of several infinite sets cannot be held");
}

} // namespace zrule::animator
