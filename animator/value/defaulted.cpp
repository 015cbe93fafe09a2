#include "animator/value/defaulted.hpp"

#include "animator/value/algebra.hpp"
#include "animator/value/cofinite.hpp"
#include "animator/value/relations.hpp"
#include "animator/value/spaces.hpp"
#include "animator/value/symbolic.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

// The argument must be in the domain.
Value valueAt(const Defaulted& function, const Value& argument) {
    const std::span<const Value> pairs = pairsAt(function.table.members(), argument);
    return pairs.empty() ? function.fallback : pairs.front().second();
}

class DefaultedFunction final : public SymbolicSet {
public:
    DefaultedFunction(Budget& budget, Defaulted form) : SymbolicSet(budget), form_(std::move(form)) {}

    [[nodiscard]] const Defaulted& form() const { return form_; }

    [[nodiscard]] bool contains(const Value& pair) const override {
        return animator::contains(form_.domain, pair.first()) && valueAt(form_, pair.first()) == pair.second();
    }

    [[nodiscard]] Extent extent() const override { return Extent::Infinite; }

    // The table comes first, since its arguments may lie far beyond the horizon.
    bool forEach(Horizon& horizon, Visitor visit) const override {
        return animator::forEach(form_.table, horizon, visit) &&
               animator::forEach(form_.domain, horizon, [&](const Value& argument) {
                   return visit(Value::pair(argument, valueAt(form_, argument)));
               });
    }

    [[nodiscard]] Value related(const Value& key, Side side) const override {
        if (side == Side::Source) {
            return animator::contains(form_.domain, key) ? singleton(valueAt(form_, key)) : emptySet();
        }
        if (key == form_.fallback) {
            return allBut(budget(), form_.domain, sideOf(budget(), form_.table, Side::Source));
        }
        return animator::related(budget(), form_.table, key, side);
    }

private:
    Defaulted form_;
};

// Whether the two give the same wherever the table has an argument that is in the first one's domain.
bool agreeOn(const Value& table, const Defaulted& one, const Defaulted& other) {
    return std::ranges::all_of(table.members(), [&](const Value& pair) {
        const Value argument = pair.first();
        return !contains(one.domain, argument) || valueAt(one, argument) == valueAt(other, argument);
    });
}

} // namespace

Value defaultedFunction(Budget& budget, const Value& domain, const Value& table, const Value& fallback) {
    Defaulted form{.domain = domain, .fallback = settled(fallback)};
    form.table = filter(budget, table, [&](const Value& pair) {
        return contains(domain, pair.first()) && pair.second() != form.fallback;
    });
    return Value::adopt(new DefaultedFunction(budget, std::move(form)));
}

std::optional<Defaulted> asDefaulted(const Value& relation) {
    if (const auto* function = symbolicAs<DefaultedFunction>(relation)) {
        return function->form();
    }
    const std::span<const Value> factors = factorsOf(relation);
    const bool isConstant = factors.size() == 2 && factors[1].isListed() && factors[1].members().size() == 1 &&
                            extentOf(factors[0]) == Extent::Infinite;
    return isConstant ? std::optional(Defaulted{factors[0], emptySet(), factors[1].members().front()}) : std::nullopt;
}

Value valuesOf(const Defaulted& function) {
    std::vector<Value> values{function.fallback};
    std::ranges::transform(function.table.members(), std::back_inserter(values), &Value::second);
    return Value::set(std::move(values));
}

Value restrictDefaulted(Budget& budget, const Defaulted& function, const Value& smallerDomain) {
    const Value domain = settled(smallerDomain);
    if (!domain.isListed()) {
        return extentOf(domain) == Extent::Infinite
                   ? defaultedFunction(budget, domain, function.table, function.fallback)
                   : Value();
    }
    std::vector<Value> pairs;
    for (const Value& argument : domain.members()) {
        budget.tick();
        pairs.push_back(Value::pair(argument, valueAt(function, argument)));
    }
    return Value::sortedSet(std::move(pairs));
}

Value uniteDefaulted(Budget& budget, const Value& one, const Value& other) {
    if (one.isListed() == other.isListed()) {
        return {};
    }
    const Value& pairs = one.isListed() ? one : other;
    const std::optional<Defaulted> function = asDefaulted(one.isListed() ? other : one);
    if (!function || !isFunction(pairs)) {
        return {};
    }
    const bool clashes = std::ranges::any_of(pairs.members(), [&](const Value& pair) {
        return contains(function->domain, pair.first()) && valueAt(*function, pair.first()) != pair.second();
    });
    if (clashes) {
        return {};
    }
    const Value domain = unite(budget, function->domain, sideOf(budget, pairs, Side::Source));
    return defaultedFunction(budget, domain, unite(budget, function->table, pairs), function->fallback);
}

std::optional<bool> isDefaultedSubset(const Value& part, const Value& whole) {
    const std::optional<Defaulted> inner = asDefaulted(part);
    if (!inner) {
        return std::nullopt;
    }
    if (const std::span<const Value> factors = factorsOf(whole); !factors.empty()) {
        return isSubset(valuesOf(*inner), factors[1]) && isSubset(inner->domain, factors[0]);
    }
    const std::optional<Defaulted> outer = asDefaulted(whole);
    if (!outer) {
        return std::nullopt;
    }
    // Infinitely many arguments are in neither table, so the fallbacks must agree.
    return inner->fallback == outer->fallback && agreeOn(inner->table, *inner, *outer) &&
           agreeOn(outer->table, *inner, *outer) && isSubset(inner->domain, outer->domain);
}

std::optional<int> compareDefaulted(const Value& one, const Value& other) {
    const std::optional<Defaulted> left = asDefaulted(one);
    const std::optional<Defaulted> right = asDefaulted(other);
    if (!left || !right) {
        return std::nullopt;
    }
    for (const auto part : {&Defaulted::fallback, &Defaulted::table, &Defaulted::domain}) {
        if (const int order = compare(*left.*part, *right.*part); order != 0) {
            return order;
        }
    }
    return 0;
}

} // namespace zrule::animator
