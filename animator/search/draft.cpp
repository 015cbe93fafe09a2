#include "animator/search/draft.hpp"

#include "animator/value/integer.hpp"
#include "animator/value/spaces.hpp"

#include <algorithm>

namespace zrule::animator {

Draft* Point::asDraft() {
    if (!draft && owner != nullptr) {
        if (std::optional<Shape> shape = shapeOf(owner->shape.values)) {
            draft = std::make_unique<Draft>(this, std::move(*shape));
        }
    }
    return draft.get();
}

bool Point::isBegun() const {
    return draft && draft->decisions > 0;
}

bool Point::excludes(const Value& candidate) const {
    return std::ranges::find(excluded, candidate) != excluded.end();
}

bool Point::forEachValue(Horizon& horizon, Visitor visit) const {
    if (value) {
        return visit(value);
    }
    if (owner != nullptr && !isBegun()) {
        return forEach(owner->shape.values, horizon,
                       [&](const Value& candidate) { return excludes(candidate) || visit(candidate); });
    }
    return forEachOfShape(draft->shape, draft.get(), horizon, [&](const Value& candidate) {
        const bool fits = !excludes(candidate) && (owner == nullptr || contains(owner->shape.values, candidate));
        return !fits || visit(candidate);
    });
}

Point& Draft::pointAt(const Value& key) {
    const auto word = static_cast<std::uint64_t>(key.word());
    Point*& recent = recent_[((word >> 1U) ^ (word >> 6U)) % recent_.size()];
    if (recent == nullptr || recent->key.word() != key.word()) {
        recent = &findOrAdd(key);
    }
    return *recent;
}

Point& Draft::findOrAdd(const Value& key) {
    if (const auto found = points_.find(key); found != points_.end()) {
        return found->second;
    }
    Point point{.owner = this, .key = key, .type = shape.isFunction() ? holder->type->target() : nullptr};
    if (!contains(shape.keys, key)) {
        point.presence = Presence::Absent;
    } else if (shape.required && contains(shape.required, key)) {
        point.presence = Presence::Present;
    }
    return points_.emplace(key, std::move(point)).first->second;
}

Presence Draft::presenceOf(const Point& point) const {
    if (!shape.sequence || sign(point.key) <= 0) {
        return point.presence;
    }
    const std::size_t index = clampToSize(point.key);
    if (index <= shape.minSize) {
        return Presence::Present;
    }
    return index > shape.maxSize ? Presence::Absent : Presence::Open;
}

bool Draft::isTaken(const Value& value) const {
    return shape.injective &&
           std::ranges::any_of(points_, [&](const auto& entry) { return entry.second.value == value; });
}

std::vector<Value> Draft::presentKeys() const {
    std::vector<Value> keys;
    for (const auto& [key, point] : points_) {
        if (point.presence == Presence::Present) {
            keys.push_back(key);
        }
    }
    return keys;
}

bool Draft::isAbsent(const Value& key) const {
    const auto found = points_.find(key);
    return found != points_.end() && found->second.presence == Presence::Absent;
}

bool Draft::forEachValue(const Value& key, Horizon& horizon, Visitor visit) const {
    const auto found = points_.find(key);
    return found != points_.end() ? found->second.forEachValue(horizon, visit) : forEach(shape.values, horizon, visit);
}

} // namespace zrule::animator
