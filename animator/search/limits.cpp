#include "animator/search/limits.hpp"

#include "animator/value/algebra.hpp"
#include "animator/value/integer.hpp"
#include "animator/value/integer_sets.hpp"
#include "animator/value/relations.hpp"
#include "animator/value/spaces.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

// Gathers the limits in any order; whether the set is a function is known only at the end.
class ShapeMaker {
public:
    ShapeMaker(Machine& machine, const checker::Type* type)
        : budget_(machine.budget), members_(machine.universe.carrier(type->member())) {
        if (type->isRelation()) {
            domain_ = machine.universe.carrier(type->source());
            range_ = machine.universe.carrier(type->target());
        }
    }

    void add(Limit::Kind kind, const Value& value) {
        switch (kind) {
        case Limit::Kind::MemberOf:
            if (const std::optional<Shape> shape = shapeOf(value)) {
                addShape(*shape);
            }
            break;
        case Limit::Kind::Within:
            narrow(members_, value);
            break;
        case Limit::Kind::Includes:
            includedMembers_ = unite(budget_, includedMembers_, value);
            break;
        case Limit::Kind::DomainWithin:
            narrow(domain_, value);
            break;
        case Limit::Kind::DomainIncludes:
            includedKeys_ = unite(budget_, includedKeys_, value);
            break;
        case Limit::Kind::RangeWithin:
            narrow(range_, value);
            break;
        case Limit::Kind::SizeAtLeast:
            shape_.minSize = std::max(shape_.minSize, clampToSize(value));
            break;
        case Limit::Kind::SizeAtMost:
            shape_.maxSize = std::min(shape_.maxSize, clampToSize(value));
            break;
        case Limit::Kind::ItemsAre:
            addItems(listed(value));
            break;
        }
    }

    Shape finish() {
        if (!isFunction_) {
            shape_.keys = domain_ ? intersect(budget_, members_, product(budget_, {domain_, range_})) : members_;
            shape_.required = includedMembers_;
            return shape_;
        }
        if (members_.isListed()) {
            narrow(domain_, sideOf(budget_, members_, Side::Source));
            narrow(range_, sideOf(budget_, members_, Side::Target));
        }
        shape_.keys = domain_;
        shape_.values = range_;
        shape_.required = includedKeys_;
        if (shape_.sequence) {
            if (const Value needed = knownSize(includedKeys_)) {
                add(Limit::Kind::SizeAtLeast, needed);
            }
            if (const Value possible = knownSize(domain_)) {
                add(Limit::Kind::SizeAtMost, possible);
            }
        }
        return shape_;
    }

    [[nodiscard]] std::string_view doubtAbout(const Shape& shape) const {
        if (shape.sequence) {
            return {};
        }
        if (assumesSequence_) {
            return "only sequences were tried, and for any other relation a term is undefined";
        }
        const bool leavesNoneOut = shape.finite || shape.maxSize == Shape::unbounded ||
                                   extentOf(shape.keys) == Extent::Finite ||
                                   (shape.injective && extentOf(shape.values) == Extent::Finite);
        return leavesNoneOut ? "" : "only finite sets were tried, and the size of an infinite one is undefined";
    }

private:
    void narrow(Value& set, const Value& limit) { set = intersect(budget_, limit, set); }

    void addShape(const Shape& shape) {
        shape_.minSize = std::max(shape_.minSize, shape.minSize);
        shape_.finite = shape_.finite || shape.finite;
        if (!shape.isFunction()) {
            narrow(members_, shape.keys);
            return;
        }
        isFunction_ = true;
        shape_.injective = shape_.injective || shape.injective;
        shape_.sequence = shape_.sequence || shape.sequence;
        narrow(domain_, shape.keys);
        narrow(range_, shape.values);
        if (shape.required) {
            add(Limit::Kind::DomainIncludes, shape.required);
        }
    }

    void addItems(const Value& bag) {
        assumesSequence_ = true;
        Value total = Value::integer(0);
        for (const Value& pair : bag.members()) {
            total = animator::add(total, pair.second());
        }
        add(Limit::Kind::SizeAtLeast, total);
        add(Limit::Kind::SizeAtMost, total);
        narrow(range_, sideOf(budget_, bag, Side::Source));
    }

    Budget& budget_;
    Shape shape_;
    bool isFunction_ = false;
    bool assumesSequence_ = false;
    Value members_;
    Value domain_;
    Value range_;
    Value includedMembers_ = emptySet();
    Value includedKeys_ = emptySet();
};

} // namespace

Confinement confine(Machine& machine, const checker::Type* type, std::span<const Limit> limits) {
    ShapeMaker maker(machine, type);
    for (const Limit& limit : limits) {
        if (const Value value = limit.value->evaluate(machine)) {
            maker.add(limit.kind, value);
        }
    }
    Shape shape = maker.finish();
    const std::string_view doubt = maker.doubtAbout(shape);
    return {std::move(shape), doubt};
}

} // namespace zrule::animator
