#pragma once

#include "animator/evaluate/machine.hpp"
#include "animator/value/shape.hpp"

namespace zrule::animator {

// Something that a conjunct implies about an unknown set, in terms of a known value.
struct Limit {
    enum class Kind : std::uint8_t {
        MemberOf,
        Within,
        Includes,
        DomainWithin,
        DomainIncludes,
        RangeWithin,
        SizeAtLeast,
        SizeAtMost,
        ItemsAre, // the value is the bag of the sequence's items
    };

    Kind kind = Kind::MemberOf;
    const Expression* value = nullptr;
};

struct Confinement {
    Shape shape;
    // Not empty if the shape leaves out sets for which a conjunct is undefined, and not false. It is a clause.
    std::string_view doubt;
};

// The tightest shape that the limits give a set of the type. A limit that has no value is passed over. Throws Gap.
Confinement confine(Machine& machine, const checker::Type* type, std::span<const Limit> limits);

} // namespace zrule::animator
