#include "animator/value/order.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

using checker::Type;

int compareWritten(const Value& one, const Value& other, const Type* type, const Elements& elements) {
    if (one.word() == other.word()) {
        return 0;
    }
    if (isElementType(type)) {
        return elements.name(type->given, one).compare(elements.name(type->given, other));
    }
    if (one.kind() == Kind::Construction && one.branch() == other.branch()) {
        return compareWritten(one.argument(), other.argument(), argumentType(type, one.branch()), elements);
    }
    if (one.kind() == Kind::Tuple) {
        for (std::size_t index = 0; index < one.arity(); ++index) {
            if (const int order = compareWritten(one.part(index), other.part(index), type->parts[index], elements)) {
                return order;
            }
        }
        return 0;
    }
    if (!one.isListed() || !other.isListed()) {
        return compare(one, other);
    }
    const std::vector<Value> left = inWrittenOrder(one, type->member(), elements);
    const std::vector<Value> right = inWrittenOrder(other, type->member(), elements);
    for (std::size_t index = 0; index < std::min(left.size(), right.size()); ++index) {
        if (const int order = compareWritten(left[index], right[index], type->member(), elements)) {
            return order;
        }
    }
    return static_cast<int>(left.size() > right.size()) - static_cast<int>(left.size() < right.size());
}

// For a large set of elements, or function from them: each member goes straight to its element's rank.
std::optional<std::vector<Value>> placeByRank(std::span<const Value> members, const Type* member,
                                              const Elements& elements) {
    constexpr std::size_t maxSparseness = 16;
    const Type* key = member->isPair() ? member->parts[0] : member;
    if (!isElementType(key) || members.size() * maxSparseness < elements.count(key->given)) {
        return std::nullopt;
    }
    const std::span<const std::uint32_t> ranks = elements.ranks(key->given);
    std::vector<Value> placed(ranks.size());
    for (const Value& value : members) {
        Value& place = placed[ranks[(member->isPair() ? value.first() : value).number()]];
        if (place) {
            return std::nullopt;
        }
        place = value;
    }
    std::erase_if(placed, [](const Value& value) { return !value; });
    return placed;
}

} // namespace

std::vector<Value> inWrittenOrder(const Value& set, const Type* member, const Elements& elements) {
    if (auto placed = placeByRank(set.members(), member, elements)) {
        return std::move(*placed);
    }
    std::vector<Value> members(set.members().begin(), set.members().end());
    const auto before = [&](const Value& one, const Value& other) {
        return compareWritten(one, other, member, elements) < 0;
    };
    if (!std::ranges::is_sorted(members, before)) {
        std::ranges::sort(members, before);
    }
    return members;
}

const Type* argumentType(const Type* freeType, std::uint32_t branch) {
    return freeType->given->branches[branch]->domain->type->member();
}

} // namespace zrule::animator
