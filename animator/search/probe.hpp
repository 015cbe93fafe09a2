#pragma once

#include "animator/evaluate/machine.hpp"

namespace zrule::animator {

// Code that looks at one place in a set that is being built: the set itself, f(x), f(x)(y) and so on. Where the place
// is not decided yet, the answer is Unknown and the machine's demand says what to decide.
class Probe {
public:
    // The whole unknown, whose point `root` refers to while it is being built.
    explicit Probe(Point* const* root) : root_(root) {}

    // The application `term` of what another probe looks at.
    Probe(std::shared_ptr<const Probe> function, const Expression* argument, const checker::Term* term)
        : function_(std::move(function)), argument_(argument), term_(term) {}

    Value value(Machine& machine) const;

    // These may throw Gap.
    Truth equals(Machine& machine, const Value& other) const;
    Truth holds(Machine& machine, const Value& member) const;
    Truth isDefinedAt(Machine& machine, const Value& key) const;

private:
    // A value, or else a point that is present and has none yet, or else neither, with the machine's gap set.
    struct Place {
        Value value;
        Point* point = nullptr;
    };

    Place locate(Machine& machine) const;

    Point* const* root_ = nullptr;
    std::shared_ptr<const Probe> function_;
    const Expression* argument_ = nullptr;
    const checker::Term* term_ = nullptr;
};

} // namespace zrule::animator
