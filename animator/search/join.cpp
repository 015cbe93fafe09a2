#include "animator/search/join.hpp"

#include "animator/value/integer.hpp"

#include <boost/container_hash/hash.hpp>

#include <bit>

namespace zrule::animator {
namespace {

constexpr std::size_t tooFewToJoin = 16;
constexpr std::size_t manyMembers = 10'000;
constexpr std::uint32_t endOfChain = UINT32_MAX;

} // namespace

struct Join::Index {
    Value members;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> entries; // for each member: its hash, the next in its chain
    std::vector<std::uint32_t> chains;
    std::vector<Value> unkeyed; // the members for which a key has no value
};

struct Join::Memory {
    Dependencies reads;
    Value lastSet;
    std::shared_ptr<const Index> index;
};

std::shared_ptr<Join::Memory> Join::makeMemory(std::vector<Slot*> reads) {
    return std::make_shared<Memory>(Memory{.reads = Dependencies(std::move(reads))});
}

bool Join::isFilteredOut(Machine& machine) const {
    try {
        return std::ranges::any_of(filters_,
                                   [&](const Predicate* filter) { return filter->test(machine) == Truth::False; });
    } catch (const Gap&) {
        return false;
    }
}

std::optional<std::uint32_t> Join::hashOf(Machine& machine, const Expression* Equation::* side) const {
    std::size_t seed = 0;
    try {
        for (const Equation& equation : equations_) {
            const Value value = (equation.*side)->evaluate(machine);
            if (!value) {
                return std::nullopt;
            }
            boost::hash_combine(seed, HashValue()(value));
        }
    } catch (const Gap&) {
        return std::nullopt;
    }
    return static_cast<std::uint32_t>(seed);
}

Join::Index Join::build(Machine& machine, const Value& members) const {
    const std::span<const Value> all = members.members();
    Index index{.members = members};
    index.entries.resize(all.size());
    index.chains.resize(std::bit_ceil(all.size()), endOfChain);
    // Backwards, so that each chain ascends.
    for (auto position = static_cast<std::uint32_t>(all.size()); position-- > 0;) {
        machine.budget.tick();
        const Scoped bound(*unknown_, all[position]);
        if (isFilteredOut(machine)) {
            continue;
        }
        if (const auto hash = hashOf(machine, &Equation::key)) {
            std::uint32_t& chain = index.chains[*hash & (index.chains.size() - 1)];
            index.entries[position] = {*hash, std::exchange(chain, position)};
        } else {
            index.unkeyed.push_back(all[position]);
        }
    }
    return index;
}

std::optional<Join::Candidates> Join::narrow(Machine& machine, const Value& set) const {
    if (set.word() != memory_->lastSet.word() || !memory_->reads.areUnchanged(machine)) {
        memory_->lastSet = set;
        memory_->reads.record(machine);
        memory_->index.reset();
        // A filter makes the index of a large set cost little more than one search.
        if (filters_.empty() || !set.isListed() || set.members().size() < manyMembers) {
            return std::nullopt;
        }
    }
    std::shared_ptr<const Index> index = memory_->index;
    if (!index) {
        const Value size = knownSize(set);
        if (!size || clampToSize(size) <= tooFewToJoin || clampToSize(size) > Budget::maxListed) {
            return std::nullopt;
        }
        index = std::make_shared<Index>(build(machine, listed(set)));
        // A recursive key may have used this join on another set meanwhile.
        memory_->lastSet = set;
        memory_->reads.record(machine);
        memory_->index = index;
    }
    const auto hash = hashOf(machine, &Equation::probe);
    if (!hash) {
        return std::nullopt;
    }
    Candidates candidates(index->unkeyed.begin(), index->unkeyed.end());
    for (std::uint32_t position = index->chains[*hash & (index->chains.size() - 1)]; position != endOfChain;
         position = index->entries[position].second) {
        if (index->entries[position].first == *hash) {
            candidates.push_back(index->members.members()[position]);
        }
    }
    return candidates;
}

} // namespace zrule::animator
