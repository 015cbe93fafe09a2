#include "animator/value/shape.hpp"

#include "animator/value/algebra.hpp"
#include "animator/value/defaulted.hpp"
#include "animator/value/integer.hpp"
#include "animator/value/spaces.hpp"
#include "animator/value/symbolic.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

class Enumeration {
public:
    Enumeration(const Shape& shape, const Decisions* decisions, Horizon& horizon, Visitor visit)
        : shape_(shape), decisions_(decisions), horizon_(horizon), visit_(visit), maxSize_(shape.maxSize) {
        if (shape.isFunction()) {
            const Value choices = extentOf(shape.values) == Extent::Finite ? sizeOf(shape.values) : Value();
            if (choices && (shape.injective || sign(choices) == 0)) {
                maxSize_ = std::min(maxSize_, clampToSize(choices));
            }
        }
    }

    bool sequences() {
        std::size_t longest = maxSize_;
        if (longest == Shape::unbounded) {
            horizon_.cut();
            longest = shape_.minSize + horizon_.depth();
        }
        if (shape_.minSize > Budget::maxListed) {
            refuseListing();
        }
        std::vector<Value> keys;
        for (std::size_t length = shape_.minSize; length <= longest; ++length) {
            while (keys.size() < length) {
                keys.push_back(fromSize(keys.size() + 1));
            }
            if (!withKeys(keys)) {
                return false;
            }
        }
        return true;
    }

    bool sets() {
        std::vector<Value> present = decisions_ != nullptr ? decisions_->presentKeys() : std::vector<Value>();
        if (shape_.required) {
            if (extentOf(shape_.required) == Extent::Infinite) {
                return defaultedFunctions(Value::set(std::move(present)));
            }
            const Value required = listed(shape_.required);
            present.insert(present.end(), required.members().begin(), required.members().end());
        }
        fixed_ = Value::set(std::move(present));
        const std::size_t fixedCount = fixed_.members().size();
        if (fixedCount > maxSize_) {
            return true;
        }
        const std::size_t fewest = std::max(shape_.minSize, fixedCount) - fixedCount;
        if (fewest == 0 && !choose(0, 0)) {
            return false;
        }
        if (fixedCount == maxSize_) {
            return true;
        }
        if (!listOptionalKeys()) {
            return false;
        }
        std::size_t most = std::min(optional_.size(), maxSize_ - fixedCount);
        if (extentOf(shape_.keys) != Extent::Finite) {
            horizon_.cut();
            most = std::min(most, fewest + horizon_.depth());
        }
        for (std::size_t count = std::max<std::size_t>(fewest, 1); count <= most; ++count) {
            if (!choose(0, count)) {
                return false;
            }
        }
        return true;
    }

private:
    // Of the functions on an infinite domain, those that are constant apart from the keys that a search has asked
    // about.
    bool defaultedFunctions(const Value& keys) {
        if (shape_.isFunction() && extentOf(shape_.values) == Extent::Finite && isEmpty(shape_.values)) {
            return true;
        }
        if (!shape_.isFunction() || shape_.injective) {
            giveUp("a set that must be infinite cannot be searched for");
        }
        horizon_.cut();
        const Value domain = unite(horizon_.budget(), shape_.required, keys);
        const auto withFallback = [&](const Value& fallback) {
            const auto withTable = [&](const Value& table) {
                return visit_(defaultedFunction(horizon_.budget(), domain, table, fallback));
            };
            return Enumeration(shape_, decisions_, horizon_, withTable).assign(keys.members());
        };
        if (!forEach(shape_.values, horizon_, withFallback)) {
            return false;
        }
        // Those were all finite if they are sets, but one set may have to serve infinitely many arguments.
        const std::optional<Shape> sets = shapeOf(shape_.values);
        const bool holdsWholeSet =
            sets && !sets->isFunction() && !sets->finite && extentOf(sets->keys) == Extent::Infinite;
        return !holdsWholeSet || withFallback(sets->keys);
    }

    bool listOptionalKeys() {
        Listing keys;
        const bool finished = forEach(shape_.keys, horizon_, [&](const Value& key) {
            if (!contains(fixed_, key) && (decisions_ == nullptr || !decisions_->isAbsent(key))) {
                keys.add(key);
            }
            return true;
        });
        const Value distinct = keys.finish();
        optional_.assign(distinct.members().begin(), distinct.members().end());
        return finished;
    }

    // Adds `count` of the optional keys, from position `from` on.
    bool choose(std::size_t from, std::size_t count) {
        if (count == 0) {
            std::vector<Value> keys;
            keys.reserve(fixed_.members().size() + chosen_.size());
            std::ranges::merge(fixed_.members(), chosen_, std::back_inserter(keys), std::less());
            return withKeys(std::move(keys));
        }
        horizon_.budget().checkStack();
        for (std::size_t index = from; index + count <= optional_.size(); ++index) {
            chosen_.push_back(optional_[index]);
            const bool goOn = choose(index + 1, count - 1);
            chosen_.pop_back();
            if (!goOn) {
                return false;
            }
        }
        return true;
    }

    bool withKeys(std::vector<Value> keys) {
        if (!horizon_.proceed()) {
            return false;
        }
        return shape_.isFunction() ? assign(keys) : visit_(Value::sortedSet(std::move(keys)));
    }

    // Gives a value to each key that has none in `pairs_` yet.
    bool assign(std::span<const Value> keys) {
        if (keys.empty()) {
            return visit_(Value::sortedSet(pairs_));
        }
        horizon_.budget().checkStack();
        const auto withValue = [&](const Value& value) {
            const auto hasValue = [&](const Value& pair) { return pair.second() == value; };
            if (shape_.injective && std::ranges::any_of(pairs_, hasValue)) {
                return true;
            }
            pairs_.push_back(Value::pair(keys.front(), value));
            const bool goOn = assign(keys.subspan(1));
            pairs_.pop_back();
            return goOn;
        };
        return decisions_ != nullptr ? decisions_->forEachValue(keys.front(), horizon_, withValue)
                                     : forEach(shape_.values, horizon_, withValue);
    }

    const Shape& shape_;
    const Decisions* decisions_;
    Horizon& horizon_;
    Visitor visit_;
    std::size_t maxSize_;
    Value fixed_;
    std::vector<Value> optional_;
    std::vector<Value> chosen_;
    std::vector<Value> pairs_;
};

} // namespace

bool forEachOfShape(const Shape& shape, const Decisions* decisions, Horizon& horizon, Visitor visit) {
    Enumeration enumeration(shape, decisions, horizon, visit);
    return shape.sequence ? enumeration.sequences() : enumeration.sets();
}

} // namespace zrule::animator
