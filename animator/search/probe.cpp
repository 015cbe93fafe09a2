#include "animator/search/probe.hpp"

#include "animator/evaluate/operators.hpp"
#include "animator/search/draft.hpp"
#include "animator/value/relations.hpp"

namespace zrule::animator {
namespace {

Truth waitFor(Machine& machine, Demand demand) {
    if (machine.demand.point == nullptr) {
        machine.demand = std::move(demand);
    }
    machine.fail(Truth::Unknown, nullptr, "undecided");
    return Truth::Unknown;
}

Truth isPresent(Machine& machine, Point& point, bool needsValue) {
    const Presence presence = point.owner->presenceOf(point);
    return presence == Presence::Open ? waitFor(machine, {&point, needsValue}) : truthOf(presence == Presence::Present);
}

Truth hasValue(Machine& machine, Point& point, const Value& other) {
    if (point.value) {
        return truthOf(point.value == other);
    }
    return point.excludes(other) ? Truth::False : waitFor(machine, {&point, true, settled(other)});
}

// Null, with a demand for its whole value, unless the point is a function that can be built point by point.
Draft* asFunction(Machine& machine, Point& point) {
    Draft* draft = point.asDraft();
    if (draft == nullptr || !draft->shape.isFunction()) {
        waitFor(machine, {&point, true});
        return nullptr;
    }
    return draft;
}

} // namespace

Probe::Place Probe::locate(Machine& machine) const {
    if (root_ != nullptr) {
        return {(*root_)->value, *root_};
    }
    const Place function = function_->locate(machine);
    const Value key = function.value || function.point != nullptr ? argument_->evaluate(machine) : Value();
    if (!key) {
        return {};
    }
    if (function.value) {
        return {applyFunction(machine, term_, function.value, key)};
    }
    Draft* draft = asFunction(machine, *function.point);
    if (draft == nullptr) {
        return {};
    }
    Point& point = draft->pointAt(key);
    const Truth present = isPresent(machine, point, true);
    if (present == Truth::False) {
        failOutsideDomain(machine, term_, key);
    }
    return present == Truth::True ? Place{point.value, &point} : Place{};
}

Value Probe::value(Machine& machine) const {
    try {
        const Place place = locate(machine);
        if (!place.value && place.point != nullptr) {
            waitFor(machine, {place.point, true});
        }
        return place.value;
    } catch (const Gap& gap) {
        return machine.fail(gap, term_);
    }
}

Truth Probe::equals(Machine& machine, const Value& other) const {
    const Place place = locate(machine);
    if (place.value) {
        return truthOf(place.value == other);
    }
    return place.point != nullptr ? hasValue(machine, *place.point, other) : machine.gap.truth;
}

Truth Probe::holds(Machine& machine, const Value& member) const {
    const Place place = locate(machine);
    if (place.value || place.point == nullptr) {
        return place.value ? truthOf(contains(place.value, member)) : machine.gap.truth;
    }
    Draft* draft = place.point->asDraft();
    if (draft == nullptr) {
        return waitFor(machine, {place.point, true});
    }
    if (!draft->shape.isFunction()) {
        return isPresent(machine, draft->pointAt(member), false);
    }
    Point& point = draft->pointAt(member.first());
    const Truth present = isPresent(machine, point, false);
    return present == Truth::True ? hasValue(machine, point, member.second()) : present;
}

Truth Probe::isDefinedAt(Machine& machine, const Value& key) const {
    const Place place = locate(machine);
    if (place.value) {
        return truthOf(!isEmpty(related(machine.budget, place.value, key, Side::Source)));
    }
    Draft* draft = place.point != nullptr ? asFunction(machine, *place.point) : nullptr;
    return draft != nullptr ? isPresent(machine, draft->pointAt(key), false) : machine.gap.truth;
}

} // namespace zrule::animator
