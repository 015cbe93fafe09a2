#include "animator/search/generate.hpp"

#include "animator/value/algebra.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

using Sets = boost::container::small_vector<Value, 3>;

bool isCertainlyFinite(const Value& set) {
    try {
        return extentOf(set) == Extent::Finite;
    } catch (const Gap&) {
        return false;
    }
}

class GenerateStep final : public Step {
public:
    GenerateStep(Generator generator, Plan next) : generator_(std::move(generator)), next_(std::move(next)) {}

    bool run(Search& search) const override {
        Machine& machine = search.machine;
        machine.budget.checkStack();
        Sets sets;
        std::optional<Gap> gap;
        for (const Expression* source : generator_.sets) {
            if (Value set = source->evaluate(machine)) {
                sets.push_back(std::move(set));
            } else {
                keepGraver(gap, machine.gap);
            }
        }
        if (generator_.bounds) {
            const Range range = generator_.bounds->narrow(machine);
            if (range.isEmpty()) {
                return true;
            }
            sets.push_back(integerSet(machine.budget, range));
        }
        return gap ? search.doubt(*gap, [&](Search& trial) { return walk(trial, sets); }) : walk(search, sets);
    }

private:
    // Removes the set to walk from the others: the smallest, if any is finite.
    Value takeWalked(Machine& machine, Sets& sets) const {
        auto best = sets.end();
        Value bestSize;
        for (auto set = sets.begin(); set != sets.end() && sets.size() > 1; ++set) {
            if (Value size = knownSize(*set); size && (!bestSize || size < bestSize)) {
                best = set;
                bestSize = std::move(size);
            }
        }
        if (sets.size() == 1 && (sets.front().isListed() || isIntegerSet(sets.front()))) {
            best = sets.begin();
        }
        if (best == sets.end()) {
            best = std::ranges::find_if(sets, isCertainlyFinite);
        }
        if (best == sets.end()) {
            return takeEndless(machine, sets);
        }
        Value walked = std::move(*best);
        sets.erase(best);
        return walked;
    }

    Value takeEndless(Machine& machine, Sets& sets) const {
        Value walked = machine.universe.carrier(generator_.type);
        if (sets.empty() || machine.universe.isOpen(generator_.type) || isCertainlyFinite(walked)) {
            return walked;
        }
        if (std::ranges::none_of(sets, isIntegerSet)) {
            walked = std::move(sets.front());
            sets.erase(sets.begin());
            return walked;
        }
        for (const Value& set : sets) {
            walked = isIntegerSet(set) ? intersect(machine.budget, walked, set) : walked;
        }
        sets.erase(std::remove_if(sets.begin(), sets.end(), isIntegerSet), sets.end());
        return walked;
    }

    bool walk(Search& search, Sets others) const {
        const Value walked = takeWalked(search.machine, others);
        const auto candidates = generator_.join ? generator_.join->narrow(search.machine, walked) : std::nullopt;
        const Scoped restore(*generator_.slot, {});
        const auto visit = [&](const Value& candidate) {
            *generator_.slot = candidate;
            return others.empty() ? next_.run(search) : tryWithin(search, others, candidate);
        };
        if (candidates) {
            return std::ranges::all_of(
                *candidates, [&](const Value& candidate) { return search.horizon.proceed() && visit(candidate); });
        }
        try {
            return forEachCandidate(search, walked, generator_.type, visit);
        } catch (const Gap& gap) {
            keepGraver(search.gap, gap);
            return true;
        }
    }

    bool tryWithin(Search& search, const Sets& sets, const Value& candidate) const {
        std::optional<Gap> gap;
        for (const Value& set : sets) {
            try {
                if (!contains(set, candidate)) {
                    return true;
                }
            } catch (const Gap& caught) {
                keepGraver(gap, caught);
            }
        }
        return gap ? search.doubt(*gap, next_) : next_.run(search);
    }

    Generator generator_;
    Plan next_;
};

} // namespace

std::unique_ptr<Step> generateStep(Generator generator, Plan next) {
    return std::make_unique<GenerateStep>(std::move(generator), std::move(next));
}

} // namespace zrule::animator
