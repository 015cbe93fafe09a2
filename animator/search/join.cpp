#include "animator/search/join.hpp"

#include "animator/value/integer.hpp"

#include <boost/container_hash/hash.hpp>

#include <bit>

namespace zrule::animator {
namespace {

constexpr std::size_t fewMembers = 16;
constexpr std::uint32_t endOfChain = UINT32_MAX;

} // namespace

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
    if (set.word() != lastSet_.word() || !reads_.areUnchanged(machine)) {
        lastSet_ = set;
        reads_.record(machine);
        index_.reset();
        return std::nullopt;
    }
    std::shared_ptr<const Index> index = index_;
    if (!index) {
        const Value size = knownSize(set);
        if (!size || clampToSize(size) <= fewMembers || clampToSize(size) > Budget::maxListed) {
            return std::nullopt;
        }
        index = std::make_shared<Index>(build(machine, listed(set)));
        // A recursive key may have used this join on another set meanwhile.
        lastSet_ = set;
        reads_.record(machine);
        index_ = index;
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
