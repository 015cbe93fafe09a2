#include "proofs/rewrite/problem.hpp"

#include "checker/analysis/confinement.hpp"
#include "checker/analysis/structure.hpp"
#include "proofs/rewrite/normal_form.hpp"
#include "proofs/rewrite/phrases.hpp"

#include <algorithm>
#include <unordered_map>

namespace zrule::proofs::rewrite {
namespace {

using checker::Builder;
using checker::Op;
using checker::Term;

// Each round can expose equations and facts for the next, but rarely beyond this.
constexpr int maxRounds = 4;

bool isSetOfFunctions(const Term* set) {
    return Op::PartialFunctions <= set->op && set->op <= Op::InjectiveSequences;
}

// Uses each conjunct to decide its copies inside the others. An invariant that an operation leaves alone thus drops out
// of the goal. A copy is smaller than the conjunct around it, so no two conjuncts can erase each other.
class Facts {
public:
    Facts(Builder& builder, checker::Terms conjuncts) : builder_(builder) {
        for (const Term* conjunct : conjuncts) {
            const Term* atom = conjunct->op == Op::Not ? conjunct->operand(0) : conjunct;
            (atom == conjunct ? true_ : false_).insert(atom);
            if (conjunct->op == Op::Member && conjunct->operand(0)->op == Op::Variable) {
                declaredSets_.push_back(conjunct->operand(1));
            }
            if (conjunct->op == Op::Member && isSetOfFunctions(conjunct->operand(1))) {
                functions_.push_back(conjunct->operand(0));
            }
            if (conjunct->op == Op::Member && conjunct->operand(1)->op == Op::Finite) {
                true_.insert(Phrases(builder).isFinite(conjunct->operand(0)));
            }
        }
    }

    const Term* applyTo(const Term* conjunct) {
        const bool isNegated = conjunct->op == Op::Not;
        const Term* atom = isNegated ? conjunct->operand(0) : conjunct;
        if (isKnown(atom, isNegated) || (isNegated && isEvident(atom))) {
            return builder_.truth(false);
        }
        return isNegated ? builder_.negation(within(atom)) : within(atom);
    }

private:
    [[nodiscard]] bool isKnown(const Term* atom, bool holds) const { return (holds ? true_ : false_).contains(atom); }

    const Term* within(const Term* term) {
        if (term->operands.empty()) {
            return term;
        }
        std::vector<const Term*> operands;
        for (const Term* operand : term->operands) {
            auto done = decided_.find(operand);
            if (done == decided_.end()) {
                done = decided_.emplace(operand, decide(operand)).first;
            }
            operands.push_back(done->second);
        }
        return builder_.withOperands(term, operands);
    }

    const Term* decide(const Term* part) {
        if (!part->isPredicate()) {
            return within(part);
        }
        for (const bool holds : {true, false}) {
            if (isKnown(part, holds)) {
                return builder_.truth(holds);
            }
        }
        return isEvident(part) ? builder_.truth(true) : within(part);
    }

    [[nodiscard]] bool isEvident(const Term* claim) const {
        if (claim->op == Op::Exists) {
            return hasKnownMember(claim);
        }
        // This is how an application asks for one value.
        return claim->op == Op::Member && claim->operand(0)->op == Op::DomainRestrict &&
               claim->operand(1)->op == Op::PartialFunctions && checker::areWholeTypes(claim->operand(1)->operands) &&
               isKnownFunction(claim->operand(0)->operand(1));
    }

    // Only variables are trusted, since the conjunct that declares one cannot be decided in this way itself.
    [[nodiscard]] bool isKnownFunction(const Term* relation) const {
        if (relation->op == Op::Override) {
            return std::ranges::all_of(relation->operands, [&](const Term* part) { return isKnownFunction(part); });
        }
        return relation->op == Op::Variable && std::ranges::count(functions_, relation->variable, &Term::variable) > 0;
    }

    // Whether it only asks for a member of a set that is known to have one.
    [[nodiscard]] bool hasKnownMember(const Term* quantifier) const {
        const Term* asked = quantifier->constraint();
        if (quantifier->bound.size() != 1 || quantifier->body()->op != Op::True || asked->op != Op::Member ||
            asked->operand(0)->variable != quantifier->bound.front()) {
            return false;
        }
        return std::ranges::any_of(declaredSets_,
                                   [&](const Term* set) { return checker::sameTerm(set, asked->operand(1)); });
    }

    Builder& builder_;
    checker::TermSet true_;
    checker::TermSet false_;
    std::vector<const Term*> declaredSets_;
    std::vector<const Term*> functions_;
    std::unordered_map<const Term*, const Term*> decided_;
};

const Term* withExistentialsOpened(Builder& builder, const Term* predicate, Problem& problem) {
    std::vector<const Term*> conjuncts = checker::conjuncts(predicate);
    for (const Term*& conjunct : conjuncts) {
        if (conjunct->op == Op::Exists) {
            conjunct =
                withExistentialsOpened(builder, checker::openExists(builder, conjunct, problem.variables), problem);
        }
    }
    return builder.conjunction(conjuncts);
}

} // namespace

bool Problem::isLayered() const {
    const auto hasInnerQuantifier = [](const Term* conjunct) {
        const Term* atom = conjunct->op == Op::Not ? conjunct->operand(0) : conjunct;
        return std::ranges::any_of(atom->operands, checker::hasQuantifier);
    };
    return std::ranges::any_of(conjuncts, checker::hasClosure) && std::ranges::any_of(conjuncts, hasInnerQuantifier);
}

const Term* withFactsApplied(Builder& builder, const Term* predicate) {
    std::vector<const Term*> conjuncts = checker::conjuncts(predicate);
    Facts facts(builder, conjuncts);
    for (const Term*& conjunct : conjuncts) {
        conjunct = facts.applyTo(conjunct);
    }
    return normalForm(builder, builder.conjunction(conjuncts));
}

void restate(Builder& builder, Problem& problem, const Term* predicate) {
    // The facts come first, since a schema that is used as a predicate brings a copy of its invariant each time.
    predicate = withFactsApplied(builder, predicate);
    for (int round = 0; round < maxRounds; ++round) {
        const std::vector<const checker::Variable*> before = problem.variables;
        predicate = withExistentialsOpened(builder, withFactsApplied(builder, predicate), problem);
        checker::Elimination rest = checker::eliminateDefined(builder, problem.variables, predicate);
        problem.variables = std::move(rest.remaining);
        std::ranges::copy(rest.definitions, std::back_inserter(problem.definitions));
        predicate = normalForm(builder, builder.conjunction(rest.conjuncts));
        if (problem.variables == before) {
            break;
        }
    }
    problem.conjuncts = checker::conjuncts(predicate);
}

} // namespace zrule::proofs::rewrite
