#pragma once

#include "animator/evaluate/universe.hpp"

#include <boost/container/small_vector.hpp>

namespace zrule::animator {

class Profile;
class Query;
class Solver;
struct PlanLog;
struct Point;

// Each variable has one slot, which compiled terms point to. Whoever binds it puts the old value back afterwards, and
// so recursion needs no frames.
using Slot = Value;

// Gives an object another value for as long as a scope lasts.
template <typename Object>
class Scoped {
public:
    Scoped(Object& object, std::type_identity_t<Object> value)
        : object_(object), saved_(std::exchange(object, std::move(value))) {}

    ~Scoped() { object_ = std::move(saved_); }

    Scoped(const Scoped&) = delete;
    Scoped& operator=(const Scoped&) = delete;

private:
    Object& object_;
    Object saved_;
};

// The same for any number of slots.
class ScopedSlots {
public:
    ScopedSlots() = default;
    ScopedSlots(std::span<Slot* const> slots, std::span<const Value> values);
    ~ScopedSlots();
    ScopedSlots(const ScopedSlots&) = delete;
    ScopedSlots& operator=(const ScopedSlots&) = delete;

    void bind(Slot* slot, Value value);

private:
    boost::container::small_vector<std::pair<Slot*, Value>, 4> saved_;
};

// What an evaluation had to know of a set that is still being built.
struct Demand {
    Point* point = nullptr;
    bool needsValue = false; // and not only whether the point is there
    Value hint;              // the value that it was compared with, if any
};

// The state of evaluation. A compiled term that has no value says why in `gap`; none of them throws Gap.
struct Machine {
    explicit Machine(Universe::DomainOf domainOf) : universe(budget, std::move(domainOf)) {}

    Budget budget;
    Universe universe;
    std::uint64_t epoch = 1; // changes with the snapshot
    Solver* solver = nullptr;
    std::vector<const Query*> beyondSolver; // in this call, so that a loop does not ask again at each turn
    Profile* profile = nullptr;
    PlanLog* planLog = nullptr;
    std::optional<std::size_t> loggedStep; // the one that is being planned
    Gap gap;
    Demand demand; // the first since it was cleared

    // These set `gap`, and give no value.
    Value fail(Truth truth, const checker::Term* term, std::string_view cause);
    Value fail(const Gap& caught, const checker::Term* term);

    // The value if there is one; otherwise throws `gap`.
    [[nodiscard]] Value orThrow(Value value) const;
};

// Keeps the graver of two gaps, or the earlier of equals. Unknown is graver, as it may yet be true.
void keepGraver(std::optional<Gap>& kept, const Gap& gap);

class Expression {
public:
    virtual ~Expression() = default;

    virtual Value evaluate(Machine& machine) const = 0;
};

class Predicate {
public:
    virtual ~Predicate() = default;

    virtual Truth test(Machine& machine) const = 0;
};

inline Truth truthOf(bool holds) {
    return holds ? Truth::True : Truth::False;
}

inline bool isDefinite(Truth truth) {
    return truth == Truth::True || truth == Truth::False;
}

inline Truth negation(Truth truth) {
    return isDefinite(truth) ? truthOf(truth == Truth::False) : truth;
}

// Tells whether some variables still have the very values that they had when something was computed from them.
// This is how work is hoisted out of loops: it is done when first needed, and again only if what it reads has changed.
class Dependencies {
public:
    explicit Dependencies(std::vector<Slot*> slots) : slots_(std::move(slots)), values_(slots_.size()) {}

    [[nodiscard]] bool areUnchanged(const Machine& machine) const;
    void record(const Machine& machine);

private:
    std::vector<Slot*> slots_;
    std::vector<Value> values_;
    std::uint64_t epoch_ = 0;
};

} // namespace zrule::animator
