#include "proofs/rewrite/normal_form.hpp"

#include "checker/analysis/one_point.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"
#include "proofs/rewrite/set_laws.hpp"

#include <array>
#include <map>

namespace zrule::proofs::rewrite {
namespace {

using checker::Builder;
using checker::Op;
using checker::Term;

// Splitting a quantifier can give more to split, without a useful end.
constexpr std::size_t maxSimplifications = 1000;

class Normaliser {
public:
    explicit Normaliser(Builder& builder) : builder_(builder) {}

    const Term* normal(const Term* term, bool negated = false) {
        const auto found = done_.find({term, negated});
        if (found != done_.end()) {
            return found->second;
        }
        const Term* result = rewrite(term, negated);
        done_.emplace(std::pair(term, negated), result);
        done_.emplace(std::pair(result, false), result);
        return result;
    }

private:
    const Term* both(const Term* left, const Term* right) { return builder_.conjunction(std::array{left, right}); }

    const Term* rewrite(const Term* term, bool negated) {
        switch (term->op) {
        case Op::Not:
            return normal(term->operand(0), !negated);
        case Op::And:
        case Op::Or:
            return connective(term, negated);
        case Op::Implies:
            return normal(builder_.disjunction(std::array{builder_.negation(term->operand(0)), term->operand(1)}),
                          negated);
        case Op::Iff:
            return checker::hasQuantifier(term) ? normal(byCases(term, negated)) : atom(term, negated);
        case Op::Forall:
            return quantified(term, builder_.negation(term->body()), !negated);
        case Op::Exists:
            return quantified(term, term->body(), negated);
        case Op::ExistsOne:
            return normal(existsAndUnique(term), negated);
        case Op::Let:
            return normal(checker::unfoldLet(builder_, term), negated);
        case Op::Comprehension:
            return atom(withoutDefinedVariables(builder_, term), false);
        default:
            return atom(term, negated);
        }
    }

    const Term* connective(const Term* term, bool negated) {
        const bool isConjunction = (term->op == Op::And) != negated;
        std::vector<const Term*> parts;
        for (const Term* operand : term->operands) {
            if (parts.emplace_back(normal(operand, negated))->op == (isConjunction ? Op::False : Op::True)) {
                return parts.back();
            }
        }
        if (isConjunction) {
            return builder_.conjunction(checker::conjuncts(builder_.conjunction(parts)));
        }
        return builder_.disjunction(checker::disjuncts(builder_.disjunction(parts)));
    }

    // Gives each quantifier of an equivalence a side to be on.
    const Term* byCases(const Term* equivalence, bool negated) {
        const Term* left = equivalence->operand(0);
        const Term* right = negated ? builder_.negation(equivalence->operand(1)) : equivalence->operand(1);
        return builder_.disjunction(
            std::array{both(left, right), both(builder_.negation(left), builder_.negation(right))});
    }

    const Term* quantified(const Term* quantifier, const Term* body, bool negated) {
        const Term* predicate = normal(both(quantifier->constraint(), body));
        if (predicate->op == Op::False) {
            return builder_.truth(negated);
        }
        const Term* plain = builder_.binder(Op::Exists, quantifier->bound, predicate, builder_.truth(true));
        if (simplifications_ < maxSimplifications) {
            const Term* simplified = checker::simplifiedExists(builder_, quantifier->bound, predicate);
            if (!checker::sameTerm(simplified, plain)) {
                ++simplifications_;
                return normal(simplified, negated);
            }
        }
        return negated ? builder_.negation(plain) : plain;
    }

    const Term* existsAndUnique(const Term* quantifier) {
        std::vector<const checker::Variable*> pair;
        const Term* first = checker::openExists(builder_, quantifier, pair);
        const Term* second = checker::openExists(builder_, quantifier, pair);
        std::vector<const Term*> same;
        for (std::size_t i = 0; i < quantifier->bound.size(); ++i) {
            const Term* other = builder_.reference(pair[quantifier->bound.size() + i]);
            same.push_back(builder_.predicate(Op::Equal, {builder_.reference(pair[i]), other}));
        }
        return both(builder_.binder(Op::Exists, quantifier->bound, quantifier->constraint(), quantifier->body()),
                    builder_.binder(Op::Forall, pair, both(first, second), builder_.conjunction(same)));
    }

    const Term* atom(const Term* term, bool negated) {
        std::vector<const Term*> operands;
        for (const Term* operand : term->operands) {
            operands.push_back(normal(operand));
        }
        if (term->op == Op::Select && operands[0]->isTupleOrBinding()) {
            return operands[0]->operand(term->index);
        }
        if (term->op == Op::Equal && checker::sameTerm(operands[0], operands[1])) {
            return builder_.truth(!negated);
        }
        if (term->op == Op::Equal && std::ranges::all_of(operands, &Term::isTupleOrBinding)) {
            std::vector<const Term*> equations;
            equations.reserve(operands[0]->operands.size());
            for (std::size_t i = 0; i < operands[0]->operands.size(); ++i) {
                equations.push_back(builder_.predicate(Op::Equal, {operands[0]->operand(i), operands[1]->operand(i)}));
            }
            return normal(builder_.conjunction(equations), negated);
        }
        const Term* rebuilt = builder_.withOperands(term, operands);
        if (const Term* simpler = bySetLaw(builder_, rebuilt)) {
            return normal(simpler, negated);
        }
        if (const Term* parts = negated ? inParts(builder_, rebuilt) : nullptr) {
            return normal(parts, true);
        }
        return negated ? builder_.negation(rebuilt) : rebuilt;
    }

    Builder& builder_;
    std::map<std::pair<const Term*, bool>, const Term*> done_;
    std::size_t simplifications_ = 0;
};

} // namespace

const Term* normalForm(Builder& builder, const Term* term) {
    return Normaliser(builder).normal(term);
}

} // namespace zrule::proofs::rewrite
