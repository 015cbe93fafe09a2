#pragma once

#include "animator/value/sets.hpp"

#include <functional>

namespace zrule::animator {

// A set that is described and not listed. Every method may throw Gap. Call them through sets.hpp, which uses the
// listing once there is one.
class SymbolicSet : public Cell {
public:
    explicit SymbolicSet(Budget& budget) : Cell{.form = Form::Symbolic}, budget_(budget) {}

    virtual ~SymbolicSet() = default;
    SymbolicSet(const SymbolicSet&) = delete;
    SymbolicSet& operator=(const SymbolicSet&) = delete;

    [[nodiscard]] virtual bool contains(const Value& member) const = 0;
    [[nodiscard]] virtual Extent extent() const = 0;

    // A member may be visited more than once.
    virtual bool forEach(Horizon& horizon, Visitor visit) const = 0;

    // The number of members of a finite set, where arithmetic gives it.
    [[nodiscard]] virtual Value size() const { return {}; }

    // The last resort where a pass has left something out. No value unless these are certainly all the members.
    [[nodiscard]] virtual Value listWithSolver() const { return {}; }

    // Whether it is certainly the whole of its type.
    [[nodiscard]] virtual bool isEverything() const { return false; }

    // Of a relation. No value if there is no better way than to look through all pairs.
    [[nodiscard]] virtual Value related(const Value& /*key*/, Side /*side*/) const { return {}; }

    [[nodiscard]] Budget& budget() const { return budget_; }

    // The same set with its members listed, once that has been asked for.
    mutable Value listing;
    // The term that it is the value of, which is how it is printed.
    mutable const checker::Term* origin = nullptr;

private:
    Budget& budget_;
};

inline const SymbolicSet& symbolic(const Value& set) {
    return *static_cast<const SymbolicSet*>(set.cell());
}

// Null unless the set is symbolic and of that class.
template <typename Class>
const Class* symbolicAs(const Value& set) {
    return set.isSymbolic() ? dynamic_cast<const Class*>(&symbolic(set)) : nullptr;
}

// The methods of a SymbolicSet, for the many that need no class of their own.
struct Description {
    Extent extent = Extent::Unsure;
    std::function<bool(const Value&)> contains;
    std::function<bool(Horizon&, Visitor)> forEach;
    std::function<Value(const Value&, Side)> related; // optional
};

Value describedSet(Budget& budget, Description description);

// Collects the members of a set that is being listed, and throws Gap when they would not fit in memory.
class Listing {
public:
    void add(Value member);

    [[nodiscard]] Value finish() { return Value::set(std::move(members_)); }

private:
    std::vector<Value> members_;
    std::size_t words_ = 0;
};

[[noreturn]] void refuseListing();

// For two sets of which at least one is symbolic.
bool equalSymbolic(const Value& one, const Value& other);
int compareSymbolic(const Value& one, const Value& other);

} // namespace zrule::animator
