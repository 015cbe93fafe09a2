#include "proofs/rewrite/witnesses.hpp"

#include "checker/analysis/structure.hpp"
#include "checker/analysis/substitution.hpp"
#include "proofs/rewrite/shape.hpp"

#include <algorithm>
#include <array>

namespace zrule::proofs::rewrite {
namespace {

using checker::Builder;
using checker::Op;
using checker::Term;
using checker::Variable;
using Scope = std::vector<const Variable*>;
using Candidates = std::vector<const Term*>;

constexpr std::size_t maxCandidates = 7;

// Whether the quantifier's variable ranges over all sets of some kind, and not over the members of a set at hand.
bool needsWitness(const Variable* variable, checker::Terms conjuncts) {
    return variable->type->isSet() && std::ranges::none_of(conjuncts, [&](const Term* conjunct) {
               return conjunct->op == Op::Member && conjunct->operand(0)->variable == variable &&
                      !isTypeLike(conjunct->operand(1));
           });
}

class Guesser {
public:
    Guesser(Builder& builder, const Term* quantifier, const Scope& scope)
        : builder_(builder), quantifier_(quantifier), scope_(scope),
          conjuncts_(checker::conjuncts(quantifier->constraint())) {}

    // The likeliest first.
    Candidates candidatesFor(const Variable* variable) {
        const Term* empty = builder_.expression(Op::SetDisplay, variable->type, {});
        Candidates bases;
        for (const Variable* other : scope_) {
            if (other->type == variable->type && other->name.word == variable->name.word) {
                bases.push_back(builder_.reference(other));
            }
        }
        bases.push_back(empty);
        Candidates all;
        for (const Term* base : bases) {
            add(all, asDemanded(variable, base));
            add(all, base);
        }
        for (const Term* atHand : setsAtHand(variable->type)) {
            add(all, atHand);
        }
        return all;
    }

private:
    static void add(Candidates& all, const Term* candidate) {
        const auto isSame = [&](const Term* other) { return checker::sameTerm(other, candidate); };
        if (all.size() < maxCandidates && std::ranges::none_of(all, isSame)) {
            all.push_back(candidate);
        }
    }

    bool isOutside(const Term* term) const {
        return std::ranges::all_of(checker::freeVariables(term), [&](const Variable* free) {
            return std::ranges::find(scope_, free) != scope_.end();
        });
    }

    Candidates setsAtHand(const checker::Type* type) {
        Candidates found;
        checker::forEachSubterm(quantifier_, [&](const Term* part) {
            if (part->type == type && isOutside(part)) {
                found.push_back(part);
            }
            return true;
        });
        for (const Variable* other : scope_) {
            if (other->type == type) {
                found.push_back(builder_.reference(other));
            }
            if (other->type->isRelation() && other->type->source() == type->member()) {
                found.push_back(builder_.expression(Op::Domain, type, {builder_.reference(other)}));
            }
        }
        return found;
    }

    // The member that a literal asks the set to have: e for `e \in set`, and the pair for `set(a) = b`.
    const Term* demandedMember(const Variable* set, const Term* literal) {
        if (literal->op == Op::Member && literal->operand(1)->variable == set) {
            return literal->operand(0);
        }
        for (std::size_t side = 0; literal->op == Op::Equal && side < 2; ++side) {
            const Term* application = literal->operand(side);
            if (application->op == Op::Apply && application->operand(0)->variable == set) {
                return builder_.tuple(std::array{application->operand(1), literal->operand(1 - side)});
            }
        }
        return nullptr;
    }

    // The members that a conjunct asks the set to have; null if it is not of such a form.
    const Term* demandedMembers(const Variable* set, const Term* conjunct) {
        if (conjunct->op == Op::SubsetEqual && conjunct->operand(1)->variable == set) {
            return conjunct->operand(0);
        }
        if (const Term* member = demandedMember(set, conjunct)) {
            return builder_.expression(Op::SetDisplay, set->type, {member});
        }
        if (conjunct->op != Op::Not || conjunct->operand(0)->op != Op::Exists) {
            return nullptr;
        }
        const Term* exception = conjunct->operand(0);
        std::vector<const Term*> range = checker::conjuncts(exception->constraint());
        for (const Term*& literal : range) {
            if (const Term* member = demandedMember(set, builder_.negation(literal))) {
                literal = builder_.truth(true);
                return builder_.binder(Op::Comprehension, exception->bound, builder_.conjunction(range), member);
            }
        }
        return nullptr;
    }

    const Term* asDemanded(const Variable* set, const Term* base) {
        const bool isFunction = declaredShape(set, conjuncts_).kind != Shape::Kind::Plain;
        for (const Term* conjunct : conjuncts_) {
            const Term* members = demandedMembers(set, conjunct);
            if (members != nullptr && isOutside(members)) {
                base = builder_.expression(isFunction ? Op::Override : Op::Union, set->type, {base, members});
            }
        }
        return base;
    }

    Builder& builder_;
    const Term* quantifier_;
    const Scope& scope_;
    std::vector<const Term*> conjuncts_;
};

// The quantifier for particular sets. Several sets take their first candidates together, then their second, and so on.
Candidates instancesOf(Builder& builder, const Term* quantifier, const Scope& scope) {
    const std::vector<const Term*> conjuncts = checker::conjuncts(quantifier->constraint());
    Scope sets;
    Scope others;
    std::vector<Candidates> candidates;
    std::size_t rounds = 0;
    for (const Variable* variable : quantifier->bound) {
        if (!needsWitness(variable, conjuncts)) {
            others.push_back(variable);
            continue;
        }
        sets.push_back(variable);
        candidates.push_back(Guesser(builder, quantifier, scope).candidatesFor(variable));
        rounds = std::max(rounds, candidates.back().size());
    }
    const Term* rest = others.empty()
                           ? quantifier->constraint()
                           : builder.binder(Op::Exists, others, quantifier->constraint(), builder.truth(true));
    Candidates instances;
    for (std::size_t round = 0; round < rounds; ++round) {
        Candidates values;
        for (const Candidates& own : candidates) {
            values.push_back(own[round % own.size()]);
        }
        instances.push_back(checker::substitute(builder, rest, sets, values));
    }
    return instances;
}

const Term* addWitnesses(Builder& builder, const Term* term, Scope scope, bool isDenied) {
    if (term->op != Op::And && term->op != Op::Or && term->op != Op::Not && term->op != Op::Exists) {
        return term;
    }
    Candidates ways = term->op == Op::Exists && isDenied ? instancesOf(builder, term, scope) : Candidates{};
    std::ranges::copy(term->bound, std::back_inserter(scope));
    std::vector<const Term*> operands;
    for (const Term* operand : term->operands) {
        operands.push_back(addWitnesses(builder, operand, scope, isDenied != (term->op == Op::Not)));
    }
    ways.push_back(builder.withOperands(term, operands));
    return ways.size() == 1 ? ways.front() : builder.disjunction(ways);
}

} // namespace

const Term* withWitnesses(Builder& builder, const Term* predicate, checker::Variables scope) {
    return addWitnesses(builder, predicate, {scope.begin(), scope.end()}, false);
}

} // namespace zrule::proofs::rewrite
