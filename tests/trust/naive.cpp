// The logic, the binders and the displays.

#include "tests/trust/naive.hpp"

#include "checker/analysis/structure.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <string>

namespace zrule::tests {
namespace {

using checker::Op;
using checker::Term;
using Maybe = std::optional<Naive>;

Maybe negate(const Maybe& value) {
    return value ? Maybe(truth(value->number == 0)) : std::nullopt;
}

Maybe both(const Maybe& one, const Maybe& other) {
    if (one == truth(false) || other == truth(false)) {
        return truth(false);
    }
    return one && other ? Maybe(truth(true)) : std::nullopt;
}

Maybe either(const Maybe& one, const Maybe& other) {
    return negate(both(negate(one), negate(other)));
}

class Evaluator {
public:
    Maybe evaluate(const Term* term) {
        // Nested binders over large sets would keep one term busy for minutes.
        constexpr std::size_t maxSteps = 3'000;
        if (++steps_ > maxSteps) {
            throw TooLarge{};
        }
        switch (term->op) {
        case Op::True:
        case Op::False:
            return truth(term->op == Op::True);
        case Op::Not:
            return negate(evaluate(term->operand(0)));
        case Op::And:
        case Op::Or: {
            Maybe result = truth(term->op == Op::And);
            for (const Term* operand : term->operands) {
                result = term->op == Op::And ? both(result, evaluate(operand)) : either(result, evaluate(operand));
            }
            return result;
        }
        case Op::Implies:
            return either(negate(evaluate(term->operand(0))), evaluate(term->operand(1)));
        case Op::Conditional: {
            const Maybe condition = evaluate(term->operand(0));
            return condition ? evaluate(term->operand(condition->number == 1 ? 1 : 2)) : std::nullopt;
        }
        case Op::Variable:
            return values_.at(term->variable);
        case Op::Let:
            for (std::size_t index = 0; index < term->bound.size(); ++index) {
                // Z defines a local definition by \mu, so an undefined value makes the whole undefined.
                const Maybe value = evaluate(term->operand(index));
                if (!value) {
                    return std::nullopt;
                }
                values_[term->bound[index]] = *value;
            }
            return evaluate(term->body());
        default:
            return checker::isBinder(term->op) ? bind(term) : applyStrictly(term);
        }
    }

private:
    Maybe applyStrictly(const Term* term) {
        std::vector<Naive> operands;
        for (const Term* operand : term->operands) {
            const Maybe value = evaluate(operand);
            if (!value) {
                return std::nullopt;
            }
            operands.push_back(*value);
        }
        return applyNaively(term, operands);
    }

    // False if the set of a declaration is undefined.
    bool forEachBinding(const Term* binder, std::size_t position, const std::function<void()>& visit) {
        if (position == binder->bound.size()) {
            visit();
            return true;
        }
        const checker::Variable* variable = binder->bound[position];
        const Maybe set = evaluate(checker::declaredSet(binder->constraint(), variable));
        return set && std::ranges::all_of(set->parts, [&](const Naive& member) {
                   values_[variable] = member;
                   return forEachBinding(binder, position + 1, visit);
               });
    }

    Maybe quantify(const Term* term) {
        const bool isUniversal = term->op == Op::Forall;
        std::size_t hits = 0;
        bool isOpen = false;
        const bool hasRange = forEachBinding(term, 0, [&] {
            const Maybe body = evaluate(term->body());
            const Maybe hit = both(evaluate(term->constraint()), isUniversal ? negate(body) : body);
            hits += hit == truth(true) ? 1 : 0;
            isOpen = isOpen || !hit;
        });
        const std::size_t settling = term->op == Op::ExistsOne ? 2 : 1;
        if (hits < settling && (isOpen || !hasRange)) {
            return std::nullopt;
        }
        return truth(isUniversal ? hits == 0 : term->op == Op::Exists ? hits > 0 : hits == 1);
    }

    Maybe bind(const Term* term) {
        if (term->isPredicate()) {
            return quantify(term);
        }
        std::vector<Naive> results;
        bool isDefined = true;
        const bool hasRange = forEachBinding(term, 0, [&] {
            const Maybe holds = evaluate(term->constraint());
            const Maybe result = holds == truth(true) ? evaluate(term->body()) : std::nullopt;
            isDefined = isDefined && (result || holds == truth(false));
            if (result) {
                results.push_back(term->op == Op::Lambda ? Naive{0, {*evaluate(term->operand(1)), *result}} : *result);
            }
        });
        const Naive set = naiveSet(results);
        if (!hasRange || !isDefined || (term->op == Op::Mu && set.parts.size() != 1)) {
            return std::nullopt;
        }
        return term->op == Op::Mu ? set.parts.front() : set;
    }

    std::map<const checker::Variable*, Naive> values_;
    std::size_t steps_ = 0;
};

} // namespace

bool operator==(const Naive& one, const Naive& other) {
    return one.number == other.number && one.parts == other.parts;
}

bool operator<(const Naive& one, const Naive& other) {
    if (one.number != other.number) {
        return one.number < other.number;
    }
    return std::lexicographical_compare(one.parts.begin(), one.parts.end(), other.parts.begin(), other.parts.end());
}

Naive naiveSet(std::vector<Naive> members) {
    constexpr std::size_t maxMembers = 600;
    if (members.size() > maxMembers) {
        throw TooLarge{};
    }
    std::sort(members.begin(), members.end());
    members.erase(std::unique(members.begin(), members.end()), members.end());
    return {0, std::move(members)};
}

std::optional<Naive> evaluateNaively(const Term* term) {
    return Evaluator().evaluate(term);
}

} // namespace zrule::tests
