#include "proofs/definitions/extension.hpp"

#include "checker/analysis/structure.hpp"
#include "proofs/definitions/dependencies.hpp"
#include "proofs/definitions/rule_conditions.hpp"
#include "proofs/solve/prover.hpp"

#include <algorithm>

namespace zrule::proofs {
namespace {

using checker::Clause;
using checker::Constant;
using checker::Op;
using checker::Term;
using checker::TermList;

// What is said of one constant.
struct Description {
    const Term* reference = nullptr;
    const Term* declared = nullptr;
    const Term* equation = nullptr;
    const Term* domain = nullptr;
    std::vector<checker::Rule> rules;
};

class Extender {
public:
    Extender(const Workspace& workspace, Extension extension)
        : workspace_(workspace), builder_(workspace.builder), extension_(std::move(extension)), theory_(builder_, {}) {
        TermList all = extension_.facts;
        std::ranges::copy(extension_.claims, std::back_inserter(all));
        clauses_ = checker::clausesOf(all);
        dependencies_.emplace(all);
    }

    std::string doubt() {
        std::vector<const Constant*>& waiting = extension_.constants;
        while (!waiting.empty()) {
            const auto next = std::ranges::find_if(waiting, [&](const Constant* one) { return isReady(one); });
            const Constant* constant = next != waiting.end() ? *next : waiting.front();
            if (next == waiting.end() || !define(describe(constant))) {
                return "the axioms for " + constant->name.plain() + " are not shown to have a solution";
            }
            waiting.erase(next);
        }
        for (const Clause& clause : checker::clausesOf(extension_.claims)) {
            const Term* claim = clause.claiming(builder_, clause.conclusion);
            if (!checker::isAmong(claim, extension_.facts) && !proves({}, claim)) {
                return "an axiom about an infinite set is not shown to follow from the definitions";
            }
        }
        return {};
    }

private:
    [[nodiscard]] Description describe(const Constant* constant) const {
        Description found{.domain = statedDomain(constant, clauses_), .rules = rulesFor(constant, clauses_)};
        for (const Clause& clause : clauses_) {
            const Term* claim = clause.conditions.empty() ? clause.conclusion : builder_.truth(true);
            if (found.declared == nullptr && claim->op == Op::Member && isConstant(claim->operand(0), constant)) {
                found.reference = claim->operand(0);
                found.declared = claim->operand(1);
            } else if (found.equation == nullptr && equatedTo(claim, constant) != nullptr) {
                found.equation = claim;
            }
        }
        return found;
    }

    // Whether all that defines it speaks of no constant that is still to be defined, but for direct recursion.
    bool isReady(const Constant* constant) {
        const Description description = describe(constant);
        TermList parts{description.declared, description.domain};
        if (description.equation != nullptr) {
            parts.push_back(equatedTo(description.equation, constant));
        }
        for (const checker::Rule& rule :
             description.equation != nullptr ? std::vector<checker::Rule>() : description.rules) {
            std::ranges::copy(rule.conditions, std::back_inserter(parts));
            std::ranges::copy(rule.arguments, std::back_inserter(parts));
            parts.push_back(withoutCalls(builder_, rule.result, constant));
        }
        return std::ranges::none_of(parts, [&](const Term* part) {
            return part != nullptr && dependencies_->reachesAny(part, extension_.constants);
        });
    }

    bool define(const Description& description) {
        if (description.reference == nullptr) {
            return false;
        }
        if (description.equation != nullptr) {
            extension_.facts.push_back(description.equation);
            return true;
        }
        if (description.rules.empty()) {
            const bool hasValue = proves({}, isInhabited(builder_, description.declared));
            extension_.facts.push_back(builder_.predicate(Op::Member, {description.reference, description.declared}));
            return hasValue;
        }
        const std::optional<TermList> consequences = solutionOfRules(
            builder_, {description.reference, description.declared, description.domain, description.rules},
            [&](checker::Terms assumed, const Term* claim) { return proves(assumed, claim); });
        if (consequences) {
            std::ranges::copy(*consequences, std::back_inserter(extension_.facts));
        }
        return consequences.has_value();
    }

    // The facts that share a constant with the claim, directly or not, or that have none.
    TermList factsAbout(const Term* claim) {
        std::set<const Constant*> relevant = dependencies_->of(claim);
        std::vector<bool> isChosen(extension_.facts.size());
        for (std::size_t before = relevant.size() + 1; before != relevant.size();) {
            before = relevant.size();
            for (std::size_t i = 0; i < isChosen.size(); ++i) {
                std::set<const Constant*> own = isChosen[i] ? relevant : dependencies_->of(extension_.facts[i]);
                const bool bears = own.empty() || std::ranges::any_of(
                                                      own, [&](const Constant* one) { return relevant.contains(one); });
                if (!isChosen[i] && bears && !dependencies_->reachesAny(extension_.facts[i], extension_.constants)) {
                    isChosen[i] = true;
                    relevant.merge(own);
                }
            }
        }
        TermList facts;
        for (std::size_t i = 0; i < isChosen.size(); ++i) {
            if (isChosen[i]) {
                facts.push_back(extension_.facts[i]);
            }
        }
        return facts;
    }

    bool proves(checker::Terms assumed, const Term* claim) {
        rewrite::Question question{.conjuncts = {assumed.begin(), assumed.end()}};
        question.conjuncts.push_back(builder_.negation(claim));
        const TermList facts = factsAbout(builder_.conjunction(question.conjuncts));
        question.conjuncts.insert(question.conjuncts.begin(), facts.begin(), facts.end());
        // Nothing here is known to be well defined, so a hazard that always happens keeps the encoding strict.
        Prover prover(workspace_, theory_, {builder_.truth(true)});
        Goals goals = prover.goalsOf(question);
        return prover.meet(goals, Tactic::Reasoning);
    }

    const Workspace& workspace_;
    checker::Builder& builder_;
    Extension extension_;
    rewrite::Theory theory_;
    std::vector<Clause> clauses_;
    std::optional<Dependencies> dependencies_;
};

} // namespace

std::string doubtAbout(const Workspace& workspace, Extension extension) {
    return Extender(workspace, std::move(extension)).doubt();
}

} // namespace zrule::proofs
