#include "animator/explore/scope.hpp"

#include "animator/codes.hpp"
#include "animator/explore/system.hpp"
#include "animator/snapshot/keys.hpp"
#include "checker/analysis/structure.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::animator {
namespace {

using Values = std::vector<Value>;

// Lists the values of a type that lie within the scope.
class ScopedValues {
public:
    ScopedValues(const Snapshot& snapshot, const Scope& scope, const checker::Schema* operation)
        : snapshot_(snapshot), scope_(scope), operation_(operation) {}

    [[nodiscard]] Values of(const Declared& declared, std::uint64_t depth) const {
        const checker::Type* type = declared.type();
        if (type->kind == checker::TypeKind::Integer) {
            return integers();
        }
        if (type->isSet()) {
            return declared.isSequence() ? sequences(of(declared.member().part(1), depth))
                                         : sets(of(declared.member(), depth));
        }
        if (type->kind != checker::TypeKind::Given) {
            return tuples(declared, depth);
        }
        if (type->given->isFreeType()) {
            return constructions(declared, depth);
        }
        const auto members = std::ranges::find(snapshot_.given, type->given, &ClosedSet::set)->members.members();
        return {members.begin(), members.end()};
    }

    void admit(std::uint64_t count) const {
        if (count > InputChoices::maxChoices) {
            throw lang::Failure({.code = &codes::undecided,
                                 .span = operation_->span,
                                 .message = fmt::format("the scope gives {} more than {} choices of inputs",
                                                        operation_->name.plain(), InputChoices::maxChoices),
                                 .help = "make the scope smaller"});
        }
    }

private:
    // 0, 1, -1, 2 and so on, so that traces have small numbers.
    [[nodiscard]] Values integers() const {
        admit(scope_.maxInteger);
        Values values{Value::integer(0)};
        for (std::int64_t number = 1; std::cmp_less_equal(number, scope_.maxInteger); ++number) {
            values.insert(values.end(), {Value::integer(number), Value::integer(-number)});
        }
        return values;
    }

    // Each row with each item after it.
    [[nodiscard]] std::vector<Values> extended(const std::vector<Values>& rows, const Values& items) const {
        admit(rows.size() * items.size());
        std::vector<Values> longer;
        longer.reserve(rows.size() * items.size());
        for (const Values& row : rows) {
            for (const Value& item : items) {
                longer.emplace_back(row).push_back(item);
            }
        }
        return longer;
    }

    [[nodiscard]] Values sequences(const Values& items) const {
        Values values{Value::sequence({})};
        std::vector<Values> rows(1);
        for (std::uint64_t length = 1; length <= scope_.size && !rows.empty(); ++length) {
            rows = extended(rows, items);
            std::ranges::transform(rows, std::back_inserter(values), Value::sequence);
        }
        return values;
    }

    [[nodiscard]] Values sets(const Values& members) const {
        Values values{Value::set({})};
        std::vector<Values> growing(scope_.size > 0 ? 1 : 0);
        for (const Value& member : members) {
            for (Values& row : extended(growing, {member})) {
                values.push_back(Value::set(row));
                if (row.size() < scope_.size) {
                    growing.push_back(std::move(row));
                }
            }
            admit(values.size());
        }
        return values;
    }

    [[nodiscard]] Values tuples(const Declared& declared, std::uint64_t depth) const {
        std::vector<Values> rows(1);
        for (std::size_t index = 0; index < declared.type()->parts.size(); ++index) {
            rows = extended(rows, of(declared.part(index), depth));
        }
        Values values;
        std::ranges::transform(rows, std::back_inserter(values), Value::tuple);
        return values;
    }

    [[nodiscard]] Values constructions(const Declared& declared, std::uint64_t depth) const {
        Values values;
        for (const checker::Branch* branch : declared.type()->given->branches) {
            if (branch->domain == nullptr) {
                values.push_back(Value::constant(branch->index));
            } else if (depth > 0) {
                std::ranges::transform(
                    of(declared.argument(branch->index), depth - 1), std::back_inserter(values),
                    [&](const Value& argument) { return Value::construction(branch->index, argument); });
            }
        }
        admit(values.size());
        return values;
    }

    const Snapshot& snapshot_;
    const Scope& scope_;
    const checker::Schema* operation_;
};

} // namespace

void closeGivenSets(Snapshot& snapshot, const checker::Definitions& definitions, const Scope& scope) {
    for (const checker::GivenSet* set : definitions.givenSets) {
        if (set->isFreeType() || std::ranges::count(snapshot.given, set, &ClosedSet::set) > 0) {
            continue;
        }
        const std::uint32_t named = snapshot.elements->count(set);
        Values members(named + (scope.sizes.contains(set) ? scope.sizes.at(set) : scope.size));
        for (std::uint32_t number = 0; number < members.size(); ++number) {
            members[number] = number < named ? Value::element(number) : snapshot.elements->fresh(set);
        }
        snapshot.given.push_back({set, Value::set(std::move(members))});
    }
}

InputChoices::InputChoices(checker::Builder& builder, Animator& animator, const checker::Operation& operation,
                           const Scope& scope) {
    const ScopedValues scoped(animator.snapshot(), scope, operation.schema);
    values_.reserve(operation.inputs.size());
    for (const checker::Variable* input : operation.inputs) {
        // Animator::run checks any declaration that depends on other variables.
        std::vector<const checker::Term*> own = checker::conjuncts(operation.inputDeclarations);
        std::erase_if(own,
                      [&](const checker::Term* each) { return checker::freeVariables(each) != std::vector{input}; });
        const checker::Term* declaration = builder.conjunction(own);
        const Solutions all = animator.solve(declaration, {&input, 1}, maxWholeValues);
        Values values;
        std::ranges::transform(all.found, std::back_inserter(values), [](const Values& row) { return row.front(); });
        if (all.more != Truth::False || !std::ranges::all_of(values, [](const Value& one) { return isLasting(one); })) {
            narrowed_.push_back(input);
            values = scoped.of(declaredOf(input, {.declarations = operation.predicate}), scope.size);
            std::erase_if(values, [&](const Value& value) {
                return animator.evaluate(declaration, {{input, value}}).truth == Truth::False;
            });
        }
        count_ *= values.size();
        scoped.admit(count_);
        values_.emplace_back(input, std::move(values));
    }
}

Bindings InputChoices::at(std::size_t number) const {
    Bindings inputs;
    inputs.reserve(values_.size());
    for (const auto& [input, values] : values_) {
        inputs.push_back({input, values[number % values.size()]});
        number /= values.size();
    }
    return inputs;
}

} // namespace zrule::animator
