#include "animator/value/spaces.hpp"

#include "animator/value/defaulted.hpp"
#include "animator/value/integer.hpp"
#include "animator/value/integer_sets.hpp"
#include "animator/value/relations.hpp"
#include "animator/value/sequences.hpp"
#include "animator/value/symbolic.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

using checker::Op;

// Invariant: no factor is known to be empty.
class Product final : public SymbolicSet {
public:
    Product(Budget& budget, std::vector<Value> factors) : SymbolicSet(budget), factors_(std::move(factors)) {}

    [[nodiscard]] const std::vector<Value>& factors() const { return factors_; }

    [[nodiscard]] bool contains(const Value& member) const override {
        std::size_t index = 0;
        return std::ranges::all_of(
            factors_, [&](const Value& factor) { return animator::contains(factor, member.part(index++)); });
    }

    [[nodiscard]] Extent extent() const override {
        Extent whole = Extent::Finite;
        for (const Value& factor : factors_) {
            const Extent part = extentOf(factor);
            if (part == Extent::Finite && isEmpty(factor)) {
                return Extent::Finite;
            }
            whole = std::max(whole, part);
        }
        return whole;
    }

    bool forEach(Horizon& horizon, Visitor visit) const override {
        if (std::ranges::any_of(
                factors_, [](const Value& factor) { return extentOf(factor) == Extent::Finite && isEmpty(factor); })) {
            return true;
        }
        std::vector<Value> parts(factors_.size());
        return extend(parts, 0, horizon, visit);
    }

    [[nodiscard]] Value size() const override {
        Value total = Value::integer(1);
        for (const Value& factor : factors_) {
            if (extentOf(factor) != Extent::Finite) {
                return {};
            }
            total = multiply(total, sizeOf(factor));
        }
        return total;
    }

    [[nodiscard]] bool isEverything() const override { return std::ranges::all_of(factors_, animator::isEverything); }

    [[nodiscard]] Value related(const Value& key, Side side) const override {
        const std::size_t near = side == Side::Source ? 0 : 1;
        return animator::contains(factors_[near], key) ? factors_[1 - near] : emptySet();
    }

private:
    bool extend(std::vector<Value>& parts, std::size_t index, Horizon& horizon, Visitor visit) const {
        if (index == parts.size()) {
            return visit(Value::tuple(parts));
        }
        return animator::forEach(factors_[index], horizon, [&](const Value& part) {
            parts[index] = part;
            return extend(parts, index + 1, horizon, visit);
        });
    }

    std::vector<Value> factors_;
};

// The functions from `keys` to `values` that have some traits, or without `values` the subsets of `keys`.
class Space final : public SymbolicSet {
public:
    Space(Budget& budget, SpaceTraits traits, Value keys, Value values)
        : SymbolicSet(budget), traits_(traits), keys_(std::move(keys)), values_(std::move(values)) {}

    [[nodiscard]] bool contains(const Value& member) const override {
        if ((traits_.finite && extentOf(member) == Extent::Infinite) || (traits_.nonEmpty && isEmpty(member))) {
            return false;
        }
        if (!traits_.function) {
            return isSubset(traits_.finite && extentOf(member) != Extent::Finite ? listed(member) : member, keys_);
        }
        if (const std::optional<Defaulted> function = asDefaulted(member)) {
            return containsDefaulted(*function);
        }
        const Value pairs = listed(member);
        const bool isWellFormed =
            traits_.sequence ? isSequence(pairs) : isFunction(pairs) && sideWithin(pairs, 0, keys_);
        if (!isWellFormed || !sideWithin(pairs, 1, values_)) {
            return false;
        }
        if (traits_.total && !isSubset(keys_, sideOf(budget(), pairs, Side::Source))) {
            return false;
        }
        if (!traits_.injective && !traits_.surjective) {
            return true;
        }
        const Value range = sideOf(budget(), pairs, Side::Target);
        return (!traits_.injective || range.members().size() == pairs.members().size()) &&
               (!traits_.surjective || isSubset(values_, range));
    }

    [[nodiscard]] Extent extent() const override {
        const Extent keys = extentOf(keys_);
        if (!traits_.function) {
            return keys;
        }
        const Extent values = extentOf(values_);
        if (values == Extent::Finite && (keys == Extent::Finite || isEmpty(values_))) {
            return Extent::Finite;
        }
        if ((keys == Extent::Finite && isEmpty(keys_)) ||
            (values == Extent::Finite && traits_.sequence && traits_.injective)) {
            return Extent::Finite;
        }
        const bool mayBeFew = traits_.surjective || (traits_.total && keys == Extent::Infinite);
        return mayBeFew || keys == Extent::Unsure || values == Extent::Unsure ? Extent::Unsure : Extent::Infinite;
    }

    bool forEach(Horizon& horizon, Visitor visit) const override {
        // Infinite members are never visited, and infinitely many of them may exist.
        if (traits_.surjective && extent() != Extent::Finite) {
            horizon.cut();
        }
        return forEachOfShape(shape(), nullptr, horizon, [&](const Value& member) {
            return (traits_.surjective && !contains(member)) || visit(member);
        });
    }

    [[nodiscard]] Value size() const override {
        if (extentOf(keys_) != Extent::Finite || (values_ && extentOf(values_) != Extent::Finite)) {
            return {};
        }
        const Value keys = sizeOf(keys_);
        if (!traits_.function) {
            return subtract(power(Value::integer(2), keys), Value::integer(traits_.nonEmpty ? 1 : 0));
        }
        const Value values = sizeOf(values_);
        if (!traits_.injective && !traits_.surjective) {
            return power(add(values, Value::integer(traits_.total ? 0 : 1)), keys);
        }
        if (!traits_.injective || !traits_.total) {
            return {};
        }
        Value injections = Value::integer(traits_.surjective && keys != values ? 0 : 1);
        for (std::size_t taken = 0; taken < clampToSize(keys) && sign(injections) != 0; ++taken) {
            budget().tick();
            injections = multiply(injections, subtract(values, fromSize(taken)));
        }
        return injections;
    }

    [[nodiscard]] bool isEverything() const override {
        return !traits_.function && !traits_.finite && !traits_.nonEmpty && animator::isEverything(keys_);
    }

    [[nodiscard]] Shape shape() const {
        Shape shape{.keys = keys_, .values = values_, .injective = traits_.injective, .sequence = traits_.sequence};
        shape.finite = traits_.finite;
        shape.required = traits_.total ? keys_ : Value();
        shape.minSize = traits_.nonEmpty ? 1 : 0;
        if (const Value covered = traits_.surjective ? knownSize(values_) : Value()) {
            shape.minSize = clampToSize(covered);
        }
        return shape;
    }

    [[nodiscard]] bool isWithin(const Space& other) const {
        const SpaceTraits& needed = other.traits_;
        for (const auto trait : {&SpaceTraits::total, &SpaceTraits::injective, &SpaceTraits::surjective,
                                 &SpaceTraits::finite, &SpaceTraits::nonEmpty, &SpaceTraits::sequence}) {
            if (needed.*trait && !(traits_.*trait)) {
                return false;
            }
        }
        if (!needed.function) {
            return isSubset(values_ ? product(budget(), {keys_, values_}) : keys_, other.keys_);
        }
        return traits_.function && (needed.total ? keys_ == other.keys_ : isSubset(keys_, other.keys_)) &&
               (needed.surjective ? values_ == other.values_ : isSubset(values_, other.values_));
    }

private:
    // It takes one value infinitely often, so it is no injection.
    [[nodiscard]] bool containsDefaulted(const Defaulted& function) const {
        const Value range = valuesOf(function);
        return !traits_.injective && isSubset(range, values_) && isSubset(function.domain, keys_) &&
               (!traits_.total || isSubset(keys_, function.domain)) &&
               (!traits_.surjective || isSubset(values_, range));
    }

    [[nodiscard]] bool sideWithin(const Value& pairs, std::size_t part, const Value& set) const {
        return animator::isEverything(set) || std::ranges::all_of(pairs.members(), [&](const Value& pair) {
                   budget().tick();
                   return animator::contains(set, pair.part(part));
               });
    }

    SpaceTraits traits_;
    Value keys_;
    Value values_;
};

} // namespace

std::optional<SpaceTraits> traitsOf(Op op) {
    switch (op) {
    case Op::Power:
    case Op::Relations:
        return SpaceTraits{};
    case Op::Power1:
        return SpaceTraits{.nonEmpty = true};
    case Op::Finite:
        return SpaceTraits{.finite = true};
    case Op::Finite1:
        return SpaceTraits{.finite = true, .nonEmpty = true};
    case Op::PartialFunctions:
    case Op::Bags:
        return SpaceTraits{.function = true};
    case Op::TotalFunctions:
        return SpaceTraits{.function = true, .total = true};
    case Op::PartialInjections:
        return SpaceTraits{.function = true, .injective = true};
    case Op::TotalInjections:
        return SpaceTraits{.function = true, .total = true, .injective = true};
    case Op::PartialSurjections:
        return SpaceTraits{.function = true, .surjective = true};
    case Op::TotalSurjections:
        return SpaceTraits{.function = true, .total = true, .surjective = true};
    case Op::Bijections:
        return SpaceTraits{.function = true, .total = true, .injective = true, .surjective = true};
    case Op::FiniteFunctions:
        return SpaceTraits{.function = true, .finite = true};
    case Op::FiniteInjections:
        return SpaceTraits{.function = true, .injective = true, .finite = true};
    case Op::Sequences:
        return SpaceTraits{.function = true, .finite = true, .sequence = true};
    case Op::Sequences1:
        return SpaceTraits{.function = true, .finite = true, .nonEmpty = true, .sequence = true};
    case Op::InjectiveSequences:
        return SpaceTraits{.function = true, .injective = true, .finite = true, .sequence = true};
    default:
        return std::nullopt;
    }
}

Value product(Budget& budget, std::vector<Value> factors) {
    if (std::ranges::any_of(factors, [](const Value& factor) { return factor.isListed() && isEmpty(factor); })) {
        return emptySet();
    }
    return Value::adopt(new Product(budget, std::move(factors)));
}

std::span<const Value> factorsOf(const Value& set) {
    const auto* tuples = symbolicAs<Product>(set);
    return tuples != nullptr ? std::span(tuples->factors()) : std::span<const Value>();
}

Value space(Budget& budget, Op op, const Value& first, const Value& second) {
    const SpaceTraits traits = *traitsOf(op);
    Value keys = first;
    Value values = second;
    if (op == Op::Relations) {
        keys = product(budget, {first, second});
        values = {};
    } else if (op == Op::Bags) {
        values = integerSet(budget, {.low = Value::integer(1)});
    } else if (traits.sequence) {
        keys = integerSet(budget, {.low = Value::integer(1)});
        values = first;
    }
    return Value::adopt(new Space(budget, traits, std::move(keys), std::move(values)));
}

std::optional<Shape> shapeOf(const Value& set) {
    const auto* sets = symbolicAs<Space>(set);
    return sets != nullptr ? std::optional(sets->shape()) : std::nullopt;
}

bool isSubspace(const Value& part, const Value& whole) {
    try {
        if (const auto* inner = symbolicAs<Space>(part)) {
            const auto* outer = symbolicAs<Space>(whole);
            return outer != nullptr && inner->isWithin(*outer);
        }
        const auto* inner = symbolicAs<Product>(part);
        const auto* outer = symbolicAs<Product>(whole);
        return inner != nullptr && outer != nullptr && std::ranges::equal(inner->factors(), outer->factors(), isSubset);
    } catch (const Gap&) {
        return false;
    }
}

} // namespace zrule::animator
