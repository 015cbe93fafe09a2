#include "proofs/rewrite/definedness.hpp"

#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"
#include "proofs/rewrite/phrases.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace zrule::proofs::rewrite {
namespace {

using checker::Builder;
using checker::Op;
using checker::Term;

struct Condition {
    const Term* holds;
    std::string_view otherwise;
};

bool isProductOfCarriers(const Term* set) {
    return set->op == Op::Carrier ||
           (set->op == Op::Product && std::ranges::all_of(set->operands, isProductOfCarriers));
}

// The conditions that the toolkit puts on one operator's operands.
class Conditions : Phrases {
public:
    Conditions(Builder& builder, const Term* term, const Term* domain) : Phrases(builder) { collect(term, domain); }

    [[nodiscard]] const std::vector<Condition>& all() const { return all_; }

private:
    void collect(const Term* term, const Term* domain) {
        const Term* left = term->operands.empty() ? nullptr : term->operands.front();
        const Term* right = term->operands.empty() ? nullptr : term->operands.back();
        switch (term->op) {
        case Op::Apply:
            return application(left, right);
        case Op::Construct:
            return construction(left, domain != nullptr ? domain : term->branch->domain);
        case Op::Mu:
            return description(builder_.binder(Op::Comprehension, term->bound, left, right));
        case Op::Divide:
        case Op::Modulo:
            if (right->op != Op::Number || right->digits.find_first_not_of('0') == std::string_view::npos) {
                require(builder_.negation(equal(right, builder_.number(0))), "the divisor is 0");
            }
            return;
        case Op::Successor:
            return natural(left);
        case Op::Size:
            return require(isFinite(left), "the set is infinite");
        case Op::Min:
        case Op::Max:
            return bounded(left, term->op == Op::Min ? Op::LessEqual : Op::GreaterEqual);
        case Op::Concatenate:
            sequence(left);
            return sequence(right);
        case Op::Head:
        case Op::Last:
        case Op::Tail:
        case Op::Front:
            sequence(left);
            return require(isNotEmpty(left), "the sequence is empty");
        case Op::Reverse:
        case Op::Filter:
        case Op::Items:
            return sequence(left);
        case Op::Extract:
            return sequence(right);
        case Op::Squash:
            return require(isIn(left, Op::FiniteFunctions, {sourceOf(left), targetOf(left)}),
                           "the operand is not a finite function");
        case Op::Flatten: {
            const Term* items = builder_.carrier(term->type->target());
            const Term* sequences = builder_.expression(Op::Sequences, builder_.powerType(term->type), {items});
            return require(isIn(left, Op::Sequences, {sequences}), "the operand is not a sequence of sequences");
        }
        case Op::Count:
            return bag(left);
        case Op::BagScale:
            natural(left);
            return bag(right);
        case Op::BagUnion:
        case Op::BagDifference:
            bag(left);
            return bag(right);
        default:
            return;
        }
    }

    void require(const Term* holds, std::string_view otherwise) { all_.push_back({holds, otherwise}); }

    const Term* sourceOf(const Term* relation) { return builder_.carrier(relation->type->source()); }

    const Term* targetOf(const Term* relation) { return builder_.carrier(relation->type->target()); }

    const Term* isIn(const Term* value, Op family, std::initializer_list<const Term*> operands) {
        return in(value, builder_.expression(family, builder_.powerType(value->type), operands));
    }

    void natural(const Term* number) {
        require(builder_.predicate(Op::GreaterEqual, {number, builder_.number(0)}), "the number is negative");
    }

    void sequence(const Term* relation) {
        if (relation->op != Op::SeqDisplay) {
            require(isIn(relation, Op::Sequences, {targetOf(relation)}), "an operand is not a sequence");
        }
    }

    void bag(const Term* relation) {
        if (relation->op != Op::BagDisplay) {
            require(isIn(relation, Op::Bags, {sourceOf(relation)}), "an operand is not a bag");
        }
    }

    void construction(const Term* argument, const Term* domain) {
        if (argument != nullptr && !isProductOfCarriers(domain)) {
            require(in(argument, domain), "the argument is outside the constructor's domain");
        }
    }

    void application(const Term* relation, const Term* argument) {
        require(in(argument, domain(relation)), "the argument is outside the domain");
        const Term* there = binary(Op::DomainRestrict, singleton(argument), relation);
        require(isIn(there, Op::PartialFunctions, {sourceOf(relation), targetOf(relation)}),
                "the relation has several values there");
    }

    void description(const Term* results) {
        require(isNotEmpty(results), "nothing fits the description");
        const std::array two{builder_.variable({"x"}, results->type->member()),
                             builder_.variable({"y"}, results->type->member())};
        const std::array values{builder_.reference(two[0]), builder_.reference(two[1])};
        const std::array bothFit{in(values[0], results), in(values[1], results)};
        require(builder_.binder(Op::Forall, two, builder_.conjunction(bothFit), equal(values[0], values[1])),
                "several values fit the description");
    }

    void bounded(const Term* numbers, Op order) {
        require(isNotEmpty(numbers), "the set is empty");
        const checker::Variable* bound = builder_.variable({"b"}, builder_.integerType());
        const checker::Variable* number = builder_.variable({"n"}, builder_.integerType());
        const Term* isBound =
            builder_.binder(Op::Forall, {&number, 1}, in(builder_.reference(number), numbers),
                            builder_.predicate(order, {builder_.reference(bound), builder_.reference(number)}));
        const Term* hasBound = builder_.binder(Op::Exists, {&bound, 1}, builder_.truth(true), isBound);
        require(builder_.disjunction(std::array{isFinite(numbers), hasBound}), "the set has no end on that side");
    }

    std::vector<Condition> all_;
};

class HazardFinder {
public:
    explicit HazardFinder(Builder& builder) : builder_(builder) {}

    const std::vector<Hazard>& of(const Term* term) {
        if (const auto found = found_.find(term); found != found_.end()) {
            return found->second;
        }
        std::vector<Hazard> hazards = inOperands(term);
        const Conditions own(builder_, term, nullptr);
        for (const Condition& condition : own.all()) {
            hazards.push_back({term, condition.otherwise, builder_.negation(condition.holds)});
        }
        return found_.emplace(term, std::move(hazards)).first->second;
    }

private:
    const Term* outsideBinder(const Term* term, std::size_t position, const Term* happens) {
        if (term->op == Op::Let && position == term->bound.size()) {
            return checker::substitute(builder_, happens, term->bound, term->operands.first(position));
        }
        if (term->op != Op::Let && checker::isBinder(term->op)) {
            // The set in a declaration is reached even if its type has no values.
            std::vector<const checker::Variable*> needed;
            std::ranges::copy_if(term->bound, std::back_inserter(needed),
                                 [&](const checker::Variable* bound) { return checker::mentions(happens, bound); });
            return builder_.exists(needed, happens);
        }
        return happens;
    }

    std::vector<Hazard> inOperands(const Term* term) {
        std::vector<Hazard> hazards;
        for (std::size_t position = 0; position < term->operands.size(); ++position) {
            for (const Hazard& inner : of(term->operand(position))) {
                std::vector<const Term*> conditions = assumptionsAt(builder_, term, position);
                conditions.push_back(inner.happens);
                const Term* happens = outsideBinder(term, position, builder_.conjunction(conditions));
                if (std::ranges::find(hazards, happens, &Hazard::happens) == hazards.end()) {
                    hazards.push_back({inner.term, inner.cause, happens});
                }
            }
        }
        return hazards;
    }

    Builder& builder_;
    std::unordered_map<const Term*, std::vector<Hazard>> found_;
};

} // namespace

std::vector<const Term*> assumptionsAt(Builder& builder, const Term* term, std::size_t position) {
    std::vector<const Term*> earlier(term->operands.begin(),
                                     term->operands.begin() + static_cast<std::ptrdiff_t>(position));
    if (position == 0 || term->op == Op::Let) {
        return {};
    }
    if (checker::isBinder(term->op) || term->op == Op::Conditional) {
        const bool isElse = term->op == Op::Conditional && position == 2;
        return {isElse ? builder.negation(earlier.front()) : earlier.front()};
    }
    if (term->origin == checker::Origin::SchemaOperator) {
        return {};
    }
    if (term->op == Op::Or) {
        std::ranges::transform(earlier, earlier.begin(), [&](const Term* one) { return builder.negation(one); });
    }
    return term->op == Op::And || term->op == Op::Or || term->op == Op::Implies ? earlier : std::vector<const Term*>{};
}

std::vector<Hazard> hazardsOf(Builder& builder, const Term* term) {
    return HazardFinder(builder).of(term);
}

const Term* domainCondition(Builder& builder, const Term* term, const Term* domain) {
    const Conditions conditions(builder, term, domain);
    std::vector<const Term*> parts;
    std::ranges::transform(conditions.all(), std::back_inserter(parts), &Condition::holds);
    return builder.conjunction(parts);
}

const Term* definitely(Builder& builder, const Term* predicate, const HazardTest& isHarmless) {
    if (predicate->op == Op::And || predicate->op == Op::Or || predicate->op == Op::Exists) {
        return builder.mapOperands(predicate,
                                   [&](const Term* operand) { return definitely(builder, operand, isHarmless); });
    }
    std::vector parts{predicate};
    for (const Hazard& hazard : hazardsOf(builder, predicate)) {
        if (!isHarmless || !isHarmless(hazard)) {
            parts.push_back(builder.negation(hazard.happens));
        }
    }
    return builder.conjunction(parts);
}

} // namespace zrule::proofs::rewrite
