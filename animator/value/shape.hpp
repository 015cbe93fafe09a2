#pragma once

#include "animator/value/sets.hpp"

#include <limits>

namespace zrule::animator {

// What is known of a set before it is built point by point. A function's points are its arguments; any other set's
// points are its members. A set with this shape may still fail other conditions, such as being onto.
struct Shape {
    static constexpr std::size_t unbounded = std::numeric_limits<std::size_t>::max();

    Value keys;     // the points that it may have
    Value values;   // what a function may give; no value for any other set
    Value required; // the points that it must have, if any
    bool injective = false;
    bool sequence = false; // its points are 1 .. its size
    bool finite = false;   // even if it may have infinitely many points to choose from
    std::size_t minSize = 0;
    std::size_t maxSize = unbounded;

    [[nodiscard]] bool isFunction() const { return static_cast<bool>(values); }
};

// What a search has settled about a set so far.
class Decisions {
public:
    virtual ~Decisions() = default;

    [[nodiscard]] virtual std::vector<Value> presentKeys() const = 0;
    [[nodiscard]] virtual bool isAbsent(const Value& key) const = 0;
    virtual bool forEachValue(const Value& key, Horizon& horizon, Visitor visit) const = 0;
};

// Visits the finite sets of a shape, smallest first, that agree with the decisions, if there are any.
bool forEachOfShape(const Shape& shape, const Decisions* decisions, Horizon& horizon, Visitor visit);

} // namespace zrule::animator
