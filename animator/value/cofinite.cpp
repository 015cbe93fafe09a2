#include "animator/value/cofinite.hpp"

#include "animator/value/algebra.hpp"
#include "animator/value/integer_sets.hpp"
#include "animator/value/spaces.hpp"
#include "animator/value/symbolic.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

// Invariant: something is missing, and the base is neither of this class nor held as ranges.
class CofiniteSet final : public SymbolicSet {
public:
    CofiniteSet(Budget& budget, Cofinite form) : SymbolicSet(budget), form_(std::move(form)) {}

    [[nodiscard]] const Cofinite& form() const { return form_; }

    [[nodiscard]] bool contains(const Value& member) const override {
        return !animator::contains(form_.missing, member) && animator::contains(form_.base, member);
    }

    [[nodiscard]] Extent extent() const override { return Extent::Infinite; }

    bool forEach(Horizon& horizon, Visitor visit) const override {
        return animator::forEach(form_.base, horizon, [&](const Value& member) {
            return animator::contains(form_.missing, member) || visit(member);
        });
    }

    [[nodiscard]] Value related(const Value& key, Side side) const override {
        const Value all = symbolic(form_.base).related(key, side);
        return all ? difference(budget(), all, image(form_.missing, key, side)) : Value();
    }

private:
    static Value image(const Value& pairs, const Value& key, Side side) {
        const std::size_t near = side == Side::Source ? 0 : 1;
        std::vector<Value> partners;
        for (const Value& pair : pairs.members()) {
            if (pair.part(near) == key) {
                partners.push_back(pair.part(1 - near));
            }
        }
        return Value::set(std::move(partners));
    }

    Cofinite form_;
};

// Any other set counts as a base from which nothing is missing.
Cofinite formOf(const Value& set) {
    const Cofinite* form = asCofinite(set);
    return form != nullptr ? *form : Cofinite{set, emptySet()};
}

bool isPlainlyWithin(const Value& part, const Value& whole) {
    return part.word() == whole.word() || isEverything(whole) || isSubspace(part, whole);
}

bool arePlainlyEqual(const Value& one, const Value& other) {
    return isPlainlyWithin(one, other) && isPlainlyWithin(other, one);
}

} // namespace

Value allBut(Budget& budget, const Value& base, const Value& removed) {
    if (isIntegerSet(base)) {
        return subtractIntegerSets(budget, base, removed);
    }
    Cofinite form = formOf(base);
    const Value present = filter(budget, removed, [&](const Value& member) { return contains(form.base, member); });
    form.missing = unite(budget, form.missing, present);
    return isEmpty(form.missing) ? form.base : Value::adopt(new CofiniteSet(budget, std::move(form)));
}

const Cofinite* asCofinite(const Value& set) {
    const auto* cofinite = symbolicAs<CofiniteSet>(set);
    return cofinite != nullptr ? &cofinite->form() : nullptr;
}

Value missingFrom(Budget& budget, const Value& base, const Value& set) {
    if (isIntegerSet(base) && isIntegerSet(set)) {
        const Value missing = settled(subtractIntegerSets(budget, base, set));
        return missing.isListed() && isSubset(set, base) ? missing : Value();
    }
    const Cofinite form = formOf(set);
    return arePlainlyEqual(form.base, base) ? form.missing : Value();
}

Value uniteCofinite(Budget& budget, const Value& one, const Value& other) {
    const Cofinite* form = asCofinite(one);
    if (form == nullptr) {
        return asCofinite(other) != nullptr ? uniteCofinite(budget, other, one) : Value();
    }
    const bool staysWithinBase =
        other.isListed() ? isSubset(other, form->base) : isPlainlyWithin(formOf(other).base, form->base);
    return staysWithinBase ? allBut(budget, form->base, difference(budget, form->missing, other)) : Value();
}

Value intersectCofinite(Budget& budget, const Value& one, const Value& other) {
    if (asCofinite(one) == nullptr && asCofinite(other) == nullptr) {
        return {};
    }
    const Cofinite left = formOf(one);
    const Cofinite right = formOf(other);
    return arePlainlyEqual(left.base, right.base) ? allBut(budget, one, right.missing) : Value();
}

std::optional<bool> isSubsetOfCofinite(const Value& part, const Value& whole) {
    if (asCofinite(part) == nullptr && asCofinite(whole) == nullptr) {
        return std::nullopt;
    }
    const Cofinite outer = formOf(whole);
    if (std::ranges::any_of(outer.missing.members(), [&](const Value& member) { return contains(part, member); })) {
        return false;
    }
    return isPlainlyWithin(formOf(part).base, outer.base) ? std::optional(true) : std::nullopt;
}

std::optional<int> compareCofinite(const Value& one, const Value& other) {
    const Cofinite left = formOf(one);
    const Cofinite right = formOf(other);
    return arePlainlyEqual(left.base, right.base) ? std::optional(compare(left.missing, right.missing)) : std::nullopt;
}

} // namespace zrule::animator
