#include "animator/value/sets.hpp"

#include "animator/value/cofinite.hpp"
#include "animator/value/defaulted.hpp"
#include "animator/value/integer.hpp"
#include "animator/value/integer_sets.hpp"
#include "animator/value/spaces.hpp"
#include "animator/value/symbolic.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

constexpr std::size_t fewMembers = 8;

// The first position whose key is not below `key`. Elements and the indices of sequences lie densely, so interpolation
// mostly hits at once; galloping from the guess keeps the worst case logarithmic.
template <typename KeyOf>
std::size_t lowerBound(std::span<const Value> members, const Value& key, KeyOf keyOf) {
    const auto isBelow = [&](const Value& member) { return keyOf(member) < key; };
    std::size_t low = 0;
    std::size_t high = members.size();
    if (high > fewMembers && key.isImmediate()) {
        const Value& least = keyOf(members.front());
        const Value& greatest = keyOf(members.back());
        if (least.isImmediate() && greatest.isImmediate() && least.word() < greatest.word()) {
            const auto origin = static_cast<double>(least.word());
            const double width = std::max(static_cast<double>(greatest.word()) - origin, 1.0);
            const double share = std::clamp((static_cast<double>(key.word()) - origin) / width, 0.0, 1.0);
            const auto guess = static_cast<std::size_t>(share * static_cast<double>(high - 1));
            std::size_t step = 1;
            if (isBelow(members[guess])) {
                for (low = guess + 1; low + step <= high && isBelow(members[low + step - 1]); step *= 2) {
                    low += step;
                }
                high = std::min(high, low + step - 1);
            } else {
                for (high = guess; high >= step && !isBelow(members[high - step]); step *= 2) {
                    high -= step;
                }
                low = high >= step ? high - step + 1 : 0;
            }
        }
    }
    const auto rest = members.subspan(low, high - low);
    return low + static_cast<std::size_t>(std::ranges::partition_point(rest, isBelow) - rest.begin());
}

// The listing of a symbolic set if it has one already.
const Value& best(const Value& set) {
    return set.isSymbolic() && symbolic(set).listing ? symbolic(set).listing : set;
}

// No value if the pass left something out.
Value tryListing(const SymbolicSet& set) {
    Horizon horizon(set.budget(), 0);
    Listing members;
    set.forEach(horizon, [&](const Value& member) {
        members.add(member);
        return true;
    });
    set.listing = horizon.isCut() ? set.listWithSolver() : members.finish();
    return set.listing;
}

bool isTooLarge(const Value& set) {
    const Value size = knownSize(set);
    return size && clampToSize(size) > Budget::maxListed;
}

} // namespace

Value singleton(const Value& member) {
    return Value::sortedSet({settled(member)});
}

Extent extentOf(const Value& set) {
    return best(set).isListed() ? Extent::Finite : symbolic(set).extent();
}

bool contains(const Value& set, const Value& member) {
    if (!best(set).isListed()) {
        return symbolic(set).contains(member);
    }
    const std::span<const Value> members = best(set).members();
    const std::size_t position = lowerBound(members, member, std::identity());
    return position < members.size() && members[position] == member;
}

bool isEmpty(const Value& set) {
    if (const Value size = knownSize(set)) {
        return sign(size) == 0;
    }
    return extentOf(set) != Extent::Infinite && !anyMember(set, [](const Value&) { return true; });
}

bool isEverything(const Value& set) {
    return set.isSymbolic() && symbolic(set).isEverything();
}

bool isSubset(const Value& part, const Value& whole) {
    if (part.word() == whole.word() || (isEverything(whole) && part.isListed())) {
        return true;
    }
    if (part.isSymbolic()) {
        if (isIntegerSet(part) && (isIntegerSet(whole) || whole.isListed())) {
            return isEmpty(subtractIntegerSets(symbolic(part).budget(), part, whole));
        }
        const Extent extent = extentOf(part);
        if (isEverything(whole) || isSubspace(part, whole)) {
            return true;
        }
        if (extent == Extent::Infinite && extentOf(whole) == Extent::Finite) {
            return false;
        }
        for (const auto byForm : {isDefaultedSubset, isSubsetOfCofinite}) {
            if (const std::optional<bool> answer = byForm(part, whole)) {
                return *answer;
            }
        }
    }
    return !anyMember(part, [&](const Value& member) { return !contains(whole, member); });
}

Value knownSize(const Value& set) {
    if (best(set).isListed()) {
        return fromSize(best(set).members().size());
    }
    try {
        return symbolic(set).size();
    } catch (const Gap&) {
        return {};
    }
}

Value sizeOf(const Value& set) {
    if (extentOf(set) == Extent::Infinite) {
        undefinedBecause("the set is infinite");
    }
    if (Value size = best(set).isListed() ? Value() : symbolic(set).size()) {
        return size;
    }
    return fromSize(listed(set).members().size());
}

bool forEach(const Value& set, Horizon& horizon, Visitor visit) {
    if (!best(set).isListed()) {
        horizon.budget().checkStack();
        return symbolic(set).forEach(horizon, visit);
    }
    return std::ranges::all_of(best(set).members(),
                               [&](const Value& member) { return horizon.proceed() && visit(member); });
}

bool anyMember(const Value& set, Callback<bool(const Value&)> test) {
    if (best(set).isListed()) {
        return std::ranges::any_of(best(set).members(), test);
    }
    bool found = false;
    const bool decided = deepen(symbolic(set).budget(), [&](Horizon& horizon) {
        forEach(set, horizon, [&](const Value& member) {
            found = test(member);
            return !found;
        });
        return found;
    });
    if (!decided) {
        giveUp("the answer hangs on every member of a set that has no end");
    }
    return found;
}

Value listed(const Value& set) {
    const Extent extent = extentOf(set);
    if (best(set).isListed()) {
        return best(set);
    }
    if (extent == Extent::Infinite) {
        giveUp("an infinite set cannot be listed");
    }
    if (isTooLarge(set)) {
        refuseListing();
    }
    Value listing = tryListing(symbolic(set));
    if (!listing) {
        giveUp("the set may be infinite, and cannot be listed");
    }
    return listing;
}

Value settledSymbolic(const Value& set) {
    return extentOf(set) == Extent::Finite && !isTooLarge(set) ? listed(set) : set;
}

std::span<const Value> pairsAt(std::span<const Value> pairs, const Value& key) {
    const std::size_t first = lowerBound(pairs, key, [](const Value& pair) { return pair.first(); });
    std::size_t last = first;
    while (last < pairs.size() && pairs[last].first() == key) {
        ++last;
    }
    return pairs.subspan(first, last - first);
}

} // namespace zrule::animator
