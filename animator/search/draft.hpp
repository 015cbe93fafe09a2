#pragma once

#include "animator/value/shape.hpp"

#include <array>
#include <memory>
#include <unordered_map>

namespace zrule::animator {

class Draft;

enum class Presence : std::uint8_t { Open, Absent, Present };

// One argument of an unknown function, one possible member of an unknown set, or a whole unknown.
struct Point {
    Draft* owner = nullptr; // null for a whole unknown
    Value key;
    const checker::Type* type = nullptr; // of its value; null for a member of a set
    Presence presence = Presence::Open;
    Value value;                       // once it is decided
    std::vector<Value> excluded;       // values that it has been decided not to have
    std::unique_ptr<Draft> draft;      // if its value is a set that is being built in turn
    std::vector<std::size_t> watchers; // the goals that wait for it

    // Its draft, which is begun if need be; null if its value cannot be built point by point.
    Draft* asDraft();

    // Whether parts of its value have been decided.
    [[nodiscard]] bool isBegun() const;

    [[nodiscard]] bool excludes(const Value& candidate) const;

    // Visits the values that agree with all that has been decided about it.
    bool forEachValue(Horizon& horizon, Visitor visit) const;
};

// A set of which only some points are decided. A point is made when a conjunct first asks for it.
class Draft final : public Decisions {
public:
    Draft(Point* holder, Shape known) : holder(holder), shape(std::move(known)) {}

    Point& pointAt(const Value& key);

    // For a sequence, this follows from the bounds on its length.
    [[nodiscard]] Presence presenceOf(const Point& point) const;

    // Whether giving a point this value would break injectivity.
    [[nodiscard]] bool isTaken(const Value& value) const;

    [[nodiscard]] std::vector<Value> presentKeys() const override;
    [[nodiscard]] bool isAbsent(const Value& key) const override;
    bool forEachValue(const Value& key, Horizon& horizon, Visitor visit) const override;

    Point* holder;
    Shape shape;
    std::size_t decisions = 0; // at any depth within it
    std::size_t chosenKeys = 0;

private:
    Point& findOrAdd(const Value& key);

    std::unordered_map<Value, Point, HashValue> points_;
    std::array<Point*, 32> recent_{}; // by the low bits of the key, which spares most lookups the hashing
};

} // namespace zrule::animator
