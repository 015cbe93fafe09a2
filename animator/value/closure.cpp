#include "animator/value/closure.hpp"

#include "animator/value/relations.hpp"
#include "animator/value/symbolic.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

namespace zrule::animator {
namespace {

class ClosureSet final : public SymbolicSet {
public:
    // Without a carrier it is not reflexive.
    ClosureSet(Budget& budget, const Value& relation, Value carrier)
        : SymbolicSet(budget), steps_(settled(relation)), carrier_(std::move(carrier)) {}

    [[nodiscard]] bool contains(const Value& pair) const override {
        const Value source = pair.first();
        const Value target = pair.second();
        return (source == target && isInCarrier(source)) ||
               !forEachReached({&source, 1}, Side::Source, [&](const Value& reached) { return reached != target; });
    }

    [[nodiscard]] Extent extent() const override {
        return carrier_ && extentOf(carrier_) != Extent::Unsure ? extentOf(carrier_) : extentOfSteps();
    }

    bool forEach(Horizon& horizon, Visitor visit) const override {
        const auto visitLoop = [&](const Value& member) { return visit(Value::pair(member, member)); };
        const auto visitFrom = [&](const Value& source) {
            return forEachReached({&source, 1}, Side::Source, [&](const Value& reached) {
                return horizon.proceed() && visit(Value::pair(source, reached));
            });
        };
        return (!carrier_ || animator::forEach(carrier_, horizon, visitLoop)) &&
               animator::forEach(sideOf(budget(), steps_, Side::Source), horizon, visitFrom);
    }

    [[nodiscard]] Value related(const Value& key, Side side) const override { return reachedFrom({&key, 1}, side); }

    [[nodiscard]] Value reachedFrom(std::span<const Value> keys, Side side) const {
        Listing reached;
        for (const Value& key : keys) {
            if (isInCarrier(key)) {
                reached.add(key);
            }
        }
        forEachReached(keys, side, [&](const Value& value) {
            reached.add(value);
            return true;
        });
        return reached.finish();
    }

private:
    [[nodiscard]] bool isInCarrier(const Value& value) const { return carrier_ && animator::contains(carrier_, value); }

    [[nodiscard]] Extent extentOfSteps() const {
        return carrier_ && extentOf(steps_) == Extent::Finite ? Extent::Unsure : extentOf(steps_);
    }

    // Visits all that one or more steps reach from the keys, nearest first.
    bool forEachReached(std::span<const Value> keys, Side side, Visitor visit) const {
        boost::unordered_flat_set<Value, HashValue> seen;
        std::vector<Value> queue(keys.begin(), keys.end());
        for (std::size_t next = 0; next < queue.size(); ++next) {
            if (!steps_.isListed() && next >= keys.size() + budget().patience()) {
                giveUp("the closure may reach infinitely many values");
            }
            const Value neighbours = listed(animator::related(budget(), steps_, queue[next], side));
            for (const Value& reached : neighbours.members()) {
                budget().tick();
                if (!seen.insert(reached).second) {
                    continue;
                }
                if (!visit(reached)) {
                    return false;
                }
                queue.push_back(reached);
            }
        }
        return true;
    }

    Value steps_;
    Value carrier_;
};

} // namespace

Value transitiveClosure(Budget& budget, const Value& relation) {
    return Value::adopt(new ClosureSet(budget, relation, {}));
}

Value reflexiveClosure(Budget& budget, const Value& relation, const Value& carrier) {
    return Value::adopt(new ClosureSet(budget, relation, carrier));
}

Value imageOfClosure(const Value& relation, const Value& keys, Side side) {
    const auto* closure = symbolicAs<ClosureSet>(relation);
    return closure == nullptr ? Value() : closure->reachedFrom(keys.members(), side);
}

} // namespace zrule::animator
