#include "animator/snapshot/declared_sets.hpp"

#include "animator/value/integer_sets.hpp"
#include "animator/value/spaces.hpp"
#include "animator/value/symbolic.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

using checker::Branch;
using checker::GivenSet;
using checker::Op;
using checker::TypeKind;

// An open given set, or an infinite free type. Only an animator can come up with members, so a pass leaves all out.
class WholeType final : public SymbolicSet {
public:
    using SymbolicSet::SymbolicSet;

    [[nodiscard]] bool contains(const Value& /*member*/) const override { return true; }

    [[nodiscard]] Extent extent() const override { return Extent::Infinite; }

    [[nodiscard]] bool isEverything() const override { return true; }

    bool forEach(Horizon& horizon, Visitor /*visit*/) const override {
        horizon.cut();
        return true;
    }
};

bool isConstant(const Branch* branch) {
    return branch->domain == nullptr;
}

// Each method gives no value for a set that only an animator could work out.
class SetMaker {
public:
    explicit SetMaker(const Snapshot& snapshot) : snapshot_(snapshot), budget_(snapshot.elements->budget()) {}

    Value set(const Declared& declared) {
        const checker::Term* term = declared.set();
        if (term == nullptr || term->op == Op::Carrier || term->op == Op::Product) {
            return byType(declared);
        }
        Value made = byOperator(declared, term);
        if (made.isSymbolic()) {
            symbolic(made).origin = term;
        }
        return made;
    }

private:
    Value byOperator(const Declared& declared, const checker::Term* term) {
        if (term->op == Op::Naturals || term->op == Op::Naturals1) {
            return integerSet(budget_, {.low = Value::integer(term->op == Op::Naturals ? 0 : 1)});
        }
        // A recursive type is taken to be infinite before it is known to have enough members for an injection.
        const std::optional<SpaceTraits> traits = traitsOf(term->op);
        if (!traits || (traits->total && traits->injective && !entered_.empty())) {
            return {};
        }
        const Declared& member = declared.member();
        if (term->operands.size() == 2) {
            const Value source = set(member.part(0));
            const Value target = set(member.part(1));
            return source && target ? space(budget_, term->op, source, target) : Value();
        }
        const Value base = set(declared.isFunction() ? member.part(term->op == Op::Bags ? 0 : 1) : member);
        return base ? space(budget_, term->op, base) : Value();
    }

    Value byType(const Declared& declared) {
        const checker::Type* type = declared.type();
        if (type->kind == TypeKind::Integer) {
            return integerSet(budget_, {});
        }
        if (type->kind == TypeKind::Given) {
            return type->given->isFreeType() ? freeType(declared) : givenSet(type->given);
        }
        if (type->isSet()) {
            const Value base = set(declared.member());
            return base ? space(budget_, Op::Power, base) : Value();
        }
        std::vector<Value> factors;
        for (std::size_t index = 0; index < type->parts.size(); ++index) {
            if (!factors.emplace_back(set(declared.part(index)))) {
                return {};
            }
        }
        Value whole = factors.empty() ? Value() : product(budget_, std::move(factors));
        if (whole.isSymbolic()) {
            symbolic(whole).origin = declared.set();
        }
        return whole;
    }

    Value givenSet(const GivenSet* given) {
        const auto closed = std::ranges::find(snapshot_.given, given, &ClosedSet::set);
        return closed != snapshot_.given.end() ? closed->members : Value::adopt(new WholeType(budget_));
    }

    Value freeType(const Declared& declared) {
        const GivenSet* given = declared.type()->given;
        if (std::ranges::all_of(given->branches, isConstant)) {
            std::vector<Value> constants;
            for (const Branch* branch : given->branches) {
                constants.push_back(Value::constant(branch->index));
            }
            return Value::set(std::move(constants));
        }
        if (std::ranges::count(entered_, given) > 0) {
            // If a constructor takes infinitely many arguments when the type is infinite, it takes a new one whenever
            // the type grows. A constant is a start from which it does.
            return std::ranges::any_of(given->branches, isConstant) ? Value::adopt(new WholeType(budget_)) : Value();
        }
        entered_.push_back(given);
        const bool isInfinite = std::ranges::any_of(given->branches, [&](const Branch* branch) {
            const Value arguments = isConstant(branch) ? Value() : set(declared.argument(branch->index));
            return arguments && extentOf(arguments) == Extent::Infinite;
        });
        entered_.pop_back();
        return isInfinite ? Value::adopt(new WholeType(budget_)) : Value();
    }

    const Snapshot& snapshot_;
    Budget& budget_;
    std::vector<const GivenSet*> entered_;
};

} // namespace

Value infiniteSetOf(const Declared& declared, const Snapshot& snapshot) {
    Value set = SetMaker(snapshot).set(declared);
    return set && extentOf(set) == Extent::Infinite ? set : Value();
}

} // namespace zrule::animator
