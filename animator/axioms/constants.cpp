#include "animator/axioms/constants.hpp"

#include "animator/explain/conflict.hpp"
#include "checker/analysis/substitution.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

constexpr const char* nothingSuits = "no values were found for the loose constants that suit the state";

} // namespace

void Constants::reset() {
    reading_ = nullptr;
    picks_.clear();
    picked_.clear();
}

const AxiomReading& Constants::reading() {
    if (reading_ == nullptr) {
        reading_ = &readingOf(machine_.universe.snapshot(), nullptr);
    }
    return *reading_;
}

const AxiomReading& Constants::readingOf(const Snapshot& snapshot, const Term* demand) {
    std::vector<const void*> known{demand};
    std::ranges::transform(snapshot.given, std::back_inserter(known), &ClosedSet::set);
    std::ranges::transform(snapshot.constants, std::back_inserter(known), &ConstantValue::constant);
    auto found = readings_.find(known);
    if (found == readings_.end()) {
        found = readings_.emplace(known, readAxioms(compiler_, definitions_, snapshot, demand)).first;
    }
    return found->second;
}

const Constants::Instance& Constants::instanceOf(const Term* reference) {
    const checker::Constant* constant = reference->constant;
    std::vector<const checker::Type*> types;
    for (const Term* actual : reference->operands) {
        types.push_back(actual->type);
    }
    Instance& instance = instances_[{constant, types}];
    if (instance.code == nullptr) {
        checker::Builder& builder = compiler_.builder();
        VariableList variables;
        TermList sets;
        for (const checker::Type* type : types) {
            variables.push_back(compiler_.temporary(type));
            sets.push_back(builder.reference(variables.back()));
        }
        const bool isAbbreviation = constant->definition != nullptr;
        const Term* definition =
            isAbbreviation ? compiler_.expanded(constant->definition) : genericDefinition(compiler_, constant);
        if (!sets.empty()) {
            definition = checker::instantiate(builder, definition,
                                              isAbbreviation ? constant->formals : constant->axiom->formals, sets);
        }
        instance = {compiler_.slots(variables), compiler_.expression(definition)};
    }
    return instance;
}

Value Constants::valueOf(const Term* reference, std::span<const Value> actuals) {
    machine_.budget.checkStack();
    const checker::Constant* constant = reference->constant;
    if (constant->definition != nullptr || !actuals.empty()) {
        const Instance& instance = instanceOf(reference);
        const ScopedSlots scope(instance.formals, actuals);
        return instance.code->evaluate(machine_);
    }
    const std::vector<ConstantValue>& provided = machine_.universe.snapshot().constants;
    if (const auto found = std::ranges::find(provided, constant, &ConstantValue::constant); found != provided.end()) {
        return found->value;
    }
    if (const auto found = reading().definitions.find(constant); found != reading().definitions.end()) {
        return compiler_.expression(found->second)->evaluate(machine_);
    }
    const auto group = std::ranges::find_if(reading().groups, [&](const ConstantGroup& candidate) {
        return std::ranges::count(candidate.constants, constant) > 0;
    });
    const Pick& found = pick(*group);
    if (found.truth == Truth::True) {
        return found.values[std::ranges::find(group->constants, constant) - group->constants.begin()];
    }
    return machine_.fail(found.gap, reference);
}

const Constants::Pick& Constants::pick(const ConstantGroup& group) {
    if (const auto found = picks_.find(&group); found != picks_.end()) {
        return found->second;
    }
    // This stands if the search needs its own result, or runs out of time.
    Pick& result = picks_[&group] = {.gap = {.cause = "the search for its value did not finish"}};
    const std::vector<Slot*> slots = compiler_.slots(group.variables);
    const std::uint64_t patience = machine_.budget.patience();
    std::optional<std::vector<Value>> first;
    const Truth hasAnother = group.query->run(machine_, [&] {
        std::vector<Value> values;
        values.reserve(slots.size());
        for (const Slot* slot : slots) {
            values.push_back(settled(*slot));
        }
        first = first.value_or(values);
        return *first == values;
    });
    if (!first) {
        const bool isImpossible = hasAnother == Truth::False;
        result.truth = isImpossible && group.readsPicks ? Truth::Unknown : hasAnother;
        result.gap = isImpossible ? Gap{.cause = "no value was found that meets the axioms"} : machine_.gap;
        return result;
    }
    machine_.budget.setPatience(patience);
    result = {.truth = Truth::True, .values = std::move(*first)};
    for (std::size_t index = 0; index < slots.size() && hasAnother != Truth::False; ++index) {
        picked_.push_back({group.constants[index], result.values[index]});
        machine_.universe.snapshot().constants.push_back(picked_.back());
    }
    return result;
}

// The picked constants count as provided from now on, and nothing that was worked out from others is kept.
void Constants::adopt(Snapshot snapshot, std::vector<ConstantValue> picked) {
    std::ranges::copy(picked, std::back_inserter(snapshot.constants));
    machine_.universe.load(std::move(snapshot));
    ++machine_.epoch;
    reset();
    picked_ = std::move(picked);
}

Truth Constants::pickAgain(const Term* demand) {
    const std::vector<ConstantValue> before = picked_;
    const auto isLoose = [&](const checker::Constant* constant) {
        return std::ranges::count(before, constant, &ConstantValue::constant) > 0;
    };
    Snapshot provided = machine_.universe.snapshot();
    std::erase_if(provided.constants, [&](const ConstantValue& each) { return isLoose(each.constant); });
    std::vector<ConstantValue> after;
    std::optional<Gap> gap;
    for (const ConstantGroup& group : readingOf(provided, demand).groups) {
        const Truth truth = group.query->run(machine_, [&] {
            for (std::size_t index = 0; index < group.constants.size(); ++index) {
                if (isLoose(group.constants[index])) {
                    after.push_back({group.constants[index], settled(*compiler_.slot(group.variables[index]))});
                }
            }
            return false;
        });
        if (truth == Truth::Unknown) {
            keepGraver(gap, machine_.gap);
        } else if (truth != Truth::True && group.readsPicks) {
            keepGraver(gap, {.cause = nothingSuits});
        } else if (truth != Truth::True) {
            return truth;
        }
    }
    if (!gap) {
        // A recursive definition was read with the old values, so the new ones are checked afresh.
        adopt(provided, std::move(after));
        Trust trust;
        if (Explanation why;
            checkAxioms(why, trust) == Truth::True && compiler_.predicate(demand)->test(machine_) == Truth::True) {
            return Truth::True;
        }
        adopt(std::move(provided), before);
    }
    machine_.gap = gap.value_or(Gap{.cause = nothingSuits});
    return Truth::Unknown;
}

Truth Constants::checkAxioms(Explanation& why, Trust& trust) {
    trust = {reading().assumed, reading().byRules};
    std::optional<Gap> unknown;
    std::optional<Gap> undefined;
    bool isFalse = false;
    for (const ConstantGroup& group : reading().groups) {
        const Pick& found = pick(group);
        if (found.truth == Truth::False) {
            isFalse = true;
            why.push_back(explainConflict(compiler_, group.conjuncts, group.variables));
        } else if (found.truth == Truth::Undefined) {
            undefined = found.gap;
            why.push_back(explainUndefined(compiler_, group.conjuncts, group.variables, found.gap));
        } else if (found.truth == Truth::Unknown) {
            keepGraver(unknown, found.gap);
        }
    }
    for (const Term* conjunct : reading().tentative) {
        const Impatience briefly(machine_.budget);
        const Truth truth = compiler_.predicate(conjunct)->test(machine_);
        if (truth == Truth::False) {
            isFalse = true;
            why.push_back(explainConflict(compiler_, {conjunct}, {}));
        } else if (truth != Truth::True) {
            trust.conjuncts.push_back(conjunct);
        }
    }
    if (isFalse || (!unknown && !undefined)) {
        return truthOf(!isFalse);
    }
    machine_.gap = undefined ? *undefined : *unknown;
    return machine_.gap.truth;
}

} // namespace zrule::animator
