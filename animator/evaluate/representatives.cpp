#include "animator/evaluate/representatives.hpp"

#include "animator/value/defaulted.hpp"
#include "animator/value/integer.hpp"
#include "animator/value/integer_sets.hpp"
#include "checker/analysis/structure.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

// The terms that a variable meets within a quantifier.
struct Uses {
    TermList functions;
    TermList sets;
    TermList families;
    TermList numbers;
    bool hasOthers = false;

    // A term is fixed if it mentions none of the variables that are bound within the quantifier.
    void add(TermFacts& facts, const VariableList& bound, const Term* term, std::size_t position) {
        const Term* other = term->operands.size() == 2 ? term->operand(1 - position) : nullptr;
        const bool isFixed = other != nullptr && !facts.mentionsAny(other, bound);
        if (isFixed && term->op == Op::Apply) {
            functions.push_back(other);
        } else if (isFixed && term->op == Op::Member) {
            sets.push_back(other);
        } else if (isFixed && (term->op == Op::Equal || isOrdering(term->op))) {
            numbers.push_back(other);
        } else if (term->op == Op::Member && other->op == Op::Apply && !facts.mentionsAny(other->operand(0), bound)) {
            families.push_back(other->operand(0));
        } else {
            hasOthers = true;
        }
    }
};

// The numbers at which something may change, each with its neighbours.
class Landmarks {
public:
    void addNumber(const Value& number) {
        for (const int offset : {-1, 0, 1}) {
            points_.push_back(add(number, Value::integer(offset)));
        }
    }

    // False unless the set is listed or held as ranges.
    bool addSet(const Value& set) {
        if (!set.isListed() && !isIntegerSet(set)) {
            return false;
        }
        for (const Range& range : rangesOf(set)) {
            for (const Value& end : {range.low, range.high}) {
                if (end) {
                    addNumber(end);
                }
            }
        }
        return true;
    }

    bool addFunction(const Value& function) {
        const std::optional<Defaulted> form = asDefaulted(function);
        if (form) {
            std::ranges::for_each(form->table.members(), [&](const Value& pair) { addNumber(pair.first()); });
        }
        return form && addSet(form->domain);
    }

    bool addValuesOf(const Value& family) {
        const std::optional<Defaulted> form = asDefaulted(family);
        const Value sets = form ? valuesOf(*form) : Value();
        return sets && std::ranges::all_of(sets.members(), [&](const Value& set) { return addSet(set); });
    }

    Value finish() { return Value::set(std::move(points_)); }

private:
    std::vector<Value> points_{Value::integer(0)};
};

} // namespace

std::optional<Representatives> Representatives::plan(Compiler& compiler, const Term* quantifier,
                                                     const Variable* variable) {
    if (variable->type->kind != checker::TypeKind::Integer) {
        return std::nullopt;
    }
    TermFacts& facts = compiler.facts();
    VariableList bound;
    checker::forEachSubterm(quantifier, [&](const Term* term) {
        bound.insert(bound.end(), term->bound.begin(), term->bound.end());
        return term == quantifier || facts.mentions(term, variable);
    });
    Uses uses;
    checker::forEachSubterm(quantifier, [&](const Term* term) {
        for (std::size_t position = 0; position < term->operands.size(); ++position) {
            if (isVariable(term->operand(position), variable)) {
                uses.add(facts, bound, term, position);
            }
        }
        return !uses.hasOthers && (term == quantifier || facts.mentions(term, variable));
    });
    const auto isFinite = [&](const Term* conjunct) {
        return conjunct->op == Op::Member && isVariable(conjunct->operand(0), variable) &&
               conjunct->operand(1)->op != Op::Domain && facts.looksFinite(conjunct->operand(1));
    };
    if (uses.hasOthers || uses.functions.empty() ||
        std::ranges::any_of(checker::conjuncts(quantifier->constraint()), isFinite)) {
        return std::nullopt;
    }
    Representatives planned;
    planned.functions_ = compiler.expressions(uses.functions);
    planned.sets_ = compiler.expressions(uses.sets);
    planned.families_ = compiler.expressions(uses.families);
    planned.numbers_ = compiler.expressions(uses.numbers);
    return planned;
}

Value Representatives::find(Machine& machine) const {
    Landmarks landmarks;
    try {
        for (const Expression* function : functions_) {
            if (!landmarks.addFunction(function->evaluate(machine))) {
                return {};
            }
        }
        for (const Expression* set : sets_) {
            if (!landmarks.addSet(set->evaluate(machine))) {
                return {};
            }
        }
        for (const Expression* family : families_) {
            if (!landmarks.addValuesOf(family->evaluate(machine))) {
                return {};
            }
        }
        for (const Expression* number : numbers_) {
            landmarks.addNumber(machine.orThrow(number->evaluate(machine)));
        }
    } catch (const Gap&) {
        return {};
    }
    return landmarks.finish();
}

} // namespace zrule::animator
