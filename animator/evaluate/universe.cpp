#include "animator/evaluate/universe.hpp"

#include "animator/evaluate/machine.hpp"
#include "animator/value/integer_sets.hpp"
#include "animator/value/spaces.hpp"
#include "animator/value/symbolic.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

using checker::Branch;
using checker::GivenSet;
using checker::Type;
using checker::TypeKind;

// Values built from more fresh elements than this are too many to try anyway.
constexpr std::size_t maxFreshInValues = 32;

class OpenSet final : public SymbolicSet {
public:
    OpenSet(Budget& budget, Universe& universe, const GivenSet* set)
        : SymbolicSet(budget), universe_(universe), set_(set) {}

    [[nodiscard]] bool contains(const Value& /*member*/) const override { return true; }

    [[nodiscard]] Extent extent() const override { return Extent::Infinite; }

    [[nodiscard]] bool isEverything() const override { return true; }

    bool forEach(Horizon& horizon, Visitor visit) const override {
        horizon.cut();
        const std::size_t wanted = std::clamp<std::size_t>(horizon.depth(), 1, maxFreshInValues);
        universe_.freshElement(set_, wanted - 1);
        FreshElements& fresh = universe_.freshOf(set_);
        fresh.pinned = std::max(fresh.pinned, wanted);
        return universe_.forEachKnownElement(set_, horizon, visit);
    }

private:
    Universe& universe_;
    const GivenSet* set_;
};

class FreeType final : public SymbolicSet {
public:
    FreeType(Budget& budget, Universe& universe, const GivenSet* set)
        : SymbolicSet(budget), universe_(universe), set_(set) {}

    [[nodiscard]] bool contains(const Value& /*member*/) const override { return true; }

    [[nodiscard]] bool isEverything() const override { return true; }

    [[nodiscard]] Extent extent() const override {
        if (extent_) {
            return *extent_;
        }
        if (isMeasuring_) {
            // The type is recursive, and a constant is a start from which it can grow.
            const auto isConstant = [](const Branch* branch) { return branch->domain == nullptr; };
            return std::ranges::any_of(set_->branches, isConstant) ? Extent::Infinite : Extent::Unsure;
        }
        const Scoped measuring(isMeasuring_, true);
        Extent whole = Extent::Finite;
        for (const Branch* branch : set_->branches) {
            if (branch->domain != nullptr && whole != Extent::Infinite) {
                const Extent part = extentOf(universe_.domainOf(branch));
                whole = part == Extent::Finite ? whole : part;
            }
        }
        extent_ = whole;
        return whole;
    }

    bool forEach(Horizon& horizon, Visitor visit) const override {
        for (const Branch* branch : set_->branches) {
            if (branch->domain == nullptr && !(horizon.proceed() && visit(Value::constant(branch->index)))) {
                return false;
            }
        }
        // Only now, since it may take a search in each constructor's domain, and a constant is often all that is
        // sought.
        const bool isFinite = extent() == Extent::Finite;
        if (!isFinite) {
            horizon.cut();
        }
        if (!isFinite && horizon.depth() == 0) {
            return true;
        }
        Horizon inner = horizon.at(horizon.depth() - (isFinite ? 0 : 1));
        return std::ranges::all_of(set_->branches, [&](const Branch* branch) {
            return branch->domain == nullptr ||
                   animator::forEach(universe_.domainOf(branch), inner, [&](const Value& argument) {
                       return horizon.proceed() && visit(Value::construction(branch->index, argument));
                   });
        });
    }

private:
    Universe& universe_;
    const GivenSet* set_;
    mutable std::optional<Extent> extent_;
    mutable bool isMeasuring_ = false;
};

} // namespace

void Universe::load(Snapshot snapshot) {
    snapshot_ = std::move(snapshot);
    carriers_.clear();
    fresh_.clear();
}

bool Universe::isOpen(const Type* type) const {
    return isElementType(type) && std::ranges::count(snapshot_.given, type->given, &ClosedSet::set) == 0;
}

Value Universe::carrier(const Type* type) {
    if (const auto found = carriers_.find(type); found != carriers_.end()) {
        return found->second;
    }
    Value made = makeCarrier(type);
    carriers_.emplace(type, made);
    return made;
}

Value Universe::makeCarrier(const Type* type) {
    switch (type->kind) {
    case TypeKind::Integer:
        return integerSet(budget_, {});
    case TypeKind::Parameter:
        giveUp("a generic parameter stands for no set in particular");
    case TypeKind::Power:
        return space(budget_, checker::Op::Power, carrier(type->member()));
    case TypeKind::Given:
        break;
    case TypeKind::Product:
    case TypeKind::Binding: {
        std::vector<Value> factors;
        for (const Type* part : type->parts) {
            factors.push_back(carrier(part));
        }
        return product(budget_, std::move(factors));
    }
    }
    if (type->given->isFreeType()) {
        return Value::adopt(new FreeType(budget_, *this, type->given));
    }
    if (isOpen(type)) {
        return Value::adopt(new OpenSet(budget_, *this, type->given));
    }
    return std::ranges::find(snapshot_.given, type->given, &ClosedSet::set)->members;
}

Value Universe::freshElement(const GivenSet* set, std::size_t position) {
    std::vector<Value>& pool = fresh_[set].pool;
    while (pool.size() <= position) {
        pool.push_back(snapshot_.elements->fresh(set));
    }
    return pool[position];
}

bool Universe::forEachKnownElement(const GivenSet* set, Horizon& horizon, Visitor visit) {
    const FreshElements& fresh = fresh_[set];
    const std::uint32_t count = snapshot_.elements->count(set);
    std::size_t spare = fresh.taken();
    for (std::uint32_t number = 0; number < count; ++number) {
        if (spare < fresh.pool.size() && fresh.pool[spare].number() == number) {
            ++spare;
        } else if (!horizon.proceed() || !visit(Value::element(number))) {
            return false;
        }
    }
    return true;
}

void Universe::pinAllFresh() {
    for (auto& [set, fresh] : fresh_) {
        fresh.pinned = fresh.pool.size();
    }
}

} // namespace zrule::animator
