#include "conformance/generate/repair.hpp"

#include "animator/value/integer.hpp"
#include "checker/analysis/structure.hpp"

#include <algorithm>

namespace zrule::conformance {
namespace {

using checker::Op;
using checker::Term;

constexpr std::size_t maxRepairs = 4;

Component* componentOf(Sketch& sketch, const Component::Owner& owner) {
    const auto found = std::ranges::find(sketch.components, owner, &Component::owner);
    return found == sketch.components.end() ? nullptr : &*found;
}

} // namespace

Repairer::Repairer(Scout& scout) : scout_(scout) {
    for (const Term* term : checker::conjuncts(scout.oracle().operation().invariant)) {
        Conjunct conjunct{term};
        checker::forEachSubterm(term, [&](const Term* part) {
            if (!part->isPredicate() && part->type->kind == checker::TypeKind::Integer) {
                if (part->op == Op::Variable) {
                    conjunct.integers.emplace_back(part->variable);
                } else if (part->op == Op::Constant) {
                    conjunct.integers.emplace_back(part->constant);
                }
            }
            return true;
        });
        conjuncts_.push_back(std::move(conjunct));
    }
}

std::optional<Sketch> Repairer::repaired(Sketch sketch) {
    for (std::size_t repairs = 0;; ++repairs) {
        scout_.load(snapshotOf(sketch));
        const auto broken =
            std::ranges::find_if(conjuncts_, [&](const Conjunct& conjunct) { return !scout_.holds(conjunct.term); });
        if (broken == conjuncts_.end()) {
            return scout_.isWellFormed() ? std::optional(std::move(sketch)) : std::nullopt;
        }
        if (repairs == maxRepairs || !mend(sketch, *broken)) {
            return std::nullopt;
        }
    }
}

bool Repairer::mend(Sketch& sketch, const Conjunct& broken) {
    const Term* term = broken.term;
    if (term->op == Op::Equal && (assign(sketch, term->operand(0), term->operand(1), false) ||
                                  assign(sketch, term->operand(1), term->operand(0), false))) {
        return true;
    }
    if (term->op == Op::SubsetEqual && assign(sketch, term->operand(1), term->operand(0), true)) {
        return true;
    }
    return std::ranges::any_of(broken.integers,
                               [&](const Component::Owner& integer) { return adjust(sketch, broken, integer); });
}

bool Repairer::assign(Sketch& sketch, const Term* variable, const Term* source, bool keepsMembers) {
    Component* component = variable->op == Op::Variable ? componentOf(sketch, variable->variable) : nullptr;
    const Value value = component != nullptr ? scout_.valueOf(source) : Value();
    if (!value || (keepsMembers && !component->value.isListed())) {
        return false;
    }
    if (keepsMembers) {
        std::vector<Value> members(value.members().begin(), value.members().end());
        std::ranges::copy(component->value.members(), std::back_inserter(members));
        component->value = Value::set(std::move(members));
    } else {
        component->value = value;
    }
    return true;
}

bool Repairer::adjust(Sketch& sketch, const Conjunct& broken, const Component::Owner& integer) {
    Component* component = componentOf(sketch, integer);
    if (component == nullptr) {
        return false;
    }
    if (component->role == Component::Role::Constant) {
        // By little at first, so that states stay near the bound.
        const Value step = animator::add(animator::divide(component->value, Value::integer(2)), Value::integer(1));
        component->value = animator::add(component->value, step);
        return true;
    }
    const std::array unknown{std::get<const checker::Variable*>(integer)};
    const std::vector<animator::Bindings> solutions = scout_.solve(broken.term, unknown, 1);
    if (!solutions.empty()) {
        component->value = solutions.front().front().value;
    }
    return !solutions.empty();
}

} // namespace zrule::conformance
