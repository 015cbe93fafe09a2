#include "proofs/definitions/rule_conditions.hpp"

#include "checker/analysis/substitution.hpp"
#include "proofs/definitions/termination.hpp"

#include <algorithm>
#include <array>

namespace zrule::proofs {
namespace {

using checker::Builder;
using checker::Op;
using checker::Rule;
using checker::Term;
using checker::TermList;

Rule renamed(Builder& builder, Rule rule) {
    const std::vector<const checker::Variable*> old = rule.bound;
    rule.bound = builder.copies(old);
    const auto rename = [&](const Term*& term) { term = checker::substituteVariables(builder, term, old, rule.bound); };
    std::ranges::for_each(rule.conditions, rename);
    std::ranges::for_each(rule.arguments, rename);
    rename(rule.result);
    return rule;
}

class Examiner {
public:
    Examiner(Builder& builder, const RuleSystem& system, const ProofSearch& proves)
        : builder_(builder), system_(system), proves_(proves),
          isRecursive_(std::ranges::any_of(system.rules, [&](const Rule& rule) {
              return withoutCalls(builder, rule.result, system.subject->constant) != rule.result;
          })) {}

    std::optional<TermList> solution() {
        const bool isSet = system_.rules.front().result->isPredicate();
        if (!(isSet ? !isRecursive_ : examineFunction()) || !areCompatible()) {
            return std::nullopt;
        }
        if (isSet && !examineSet()) {
            return std::nullopt;
        }
        for (const Rule& rule : system_.rules) {
            known_.push_back(rule.claiming(builder_, rule.conclusion));
        }
        return std::move(known_);
    }

private:
    const Term* isIn(const Term* value, const Term* set) { return builder_.predicate(Op::Member, {value, set}); }

    const Term* areEqual(const Term* one, const Term* other) {
        return builder_.predicate(one->isPredicate() ? Op::Iff : Op::Equal, {one, other});
    }

    bool holdsOfEachRule(const auto& claimOf) {
        return std::ranges::all_of(
            system_.rules, [&](const Rule& rule) { return proves_(known_, rule.claiming(builder_, claimOf(rule))); });
    }

    // The solution has just the members that some rule admits.
    bool examineSet() {
        const Term* declared = checker::unfolded(builder_, system_.declared);
        const Term* bound = declared->op == Op::Power ? declared->operand(0) : nullptr;
        if (declared->op == Op::Relations) {
            bound =
                builder_.expression(Op::Product, system_.subject->type, {declared->operand(0), declared->operand(1)});
        }
        const bool isWithin =
            bound != nullptr && holdsOfEachRule([&](const Rule& rule) {
                return builder_.predicate(Op::Implies, {rule.result, isIn(rule.arguments.front(), bound)});
            });
        known_.push_back(isIn(system_.subject, system_.declared));
        return isWithin;
    }

    // Reads the declaration as one set for each argument and one for the result. Only a function of one argument may be
    // partial, and then its domain is the stated one, or else what the rules cover.
    bool readDeclaration() {
        target_ = system_.declared;
        const std::size_t arity = system_.rules.front().arguments.size();
        while (sources_.size() < arity) {
            const Term* space = checker::unfolded(builder_, target_);
            if (!isFunctionArrow(space->op) || (arity > 1 && !isTotalArrow(space->op))) {
                return false;
            }
            const bool isStated = arity == 1 && system_.statedDomain != nullptr;
            isTotal_ = isStated || isTotalArrow(space->op);
            sources_.push_back(isStated ? system_.statedDomain : space->operand(0));
            target_ = space->operand(1);
        }
        return true;
    }

    bool examineFunction() {
        if (!readDeclaration() || !holdsOfEachRule([&](const Rule& rule) { return fitsSources(rule.arguments); }) ||
            !hasSomeValues()) {
            return false;
        }
        const Term* space = target_;
        for (auto source = sources_.rbegin(); source != sources_.rend(); ++source) {
            const checker::Type* type = builder_.relationType((*source)->type->member(), space->type->member());
            space = builder_.expression(isTotal_ ? Op::TotalFunctions : Op::PartialFunctions, builder_.powerType(type),
                                        {*source, space});
        }
        const auto learnSpace = [&] {
            known_.push_back(isIn(system_.subject, space));
            for (const Rule& rule : isTotal_ ? std::vector<Rule>() : system_.rules) {
                const Term* domain = builder_.expression(Op::Domain, sources_.front()->type, {system_.subject});
                known_.push_back(rule.claiming(builder_, isIn(rule.arguments.front(), domain)));
            }
        };
        // The recursive calls may be taken to give values of the right kind, once the recursion is known to end.
        if (isRecursive_) {
            learnSpace();
        }
        const auto holds = [&](const Term* claim) { return proves_(known_, claim); };
        const bool isSound = (!isRecursive_ || recursionEnds(builder_, system_.subject, system_.rules, holds)) &&
                             holdsOfEachRule([&](const Rule& rule) { return isIn(rule.result, target_); });
        hypotheses_ = known_;
        if (!isRecursive_) {
            learnSpace();
        }
        return isSound;
    }

    const Term* fitsSources(const TermList& arguments) {
        TermList memberships;
        for (std::size_t i = 0; i < arguments.size(); ++i) {
            memberships.push_back(isIn(arguments[i], sources_[i]));
        }
        return builder_.conjunction(memberships);
    }

    const Term* haveSameArguments(const TermList& one, const TermList& other) {
        TermList equations;
        std::ranges::transform(one, other, std::back_inserter(equations),
                               [&](const Term* a, const Term* b) { return areEqual(a, b); });
        return builder_.conjunction(equations);
    }

    // That the target has a value for each argument at which no rule supplies one without recursion.
    bool hasSomeValues() {
        if (!isTotal_ && !isRecursive_) {
            return true;
        }
        std::vector<const checker::Variable*> variables;
        TermList arguments;
        for (const Term* source : sources_) {
            arguments.push_back(
                builder_.reference(variables.emplace_back(builder_.variable({"x"}, source->type->member()))));
        }
        TermList covered;
        for (const Rule& rule : isRecursive_ ? std::vector<Rule>() : system_.rules) {
            covered.push_back(builder_.negation(
                rule.claiming(builder_, builder_.negation(haveSameArguments(rule.arguments, arguments)))));
        }
        return std::ranges::any_of(
            std::array{builder_.disjunction(covered), isInhabited(builder_, target_)}, [&](const Term* reason) {
                return proves_({}, builder_.binder(Op::Forall, variables, fitsSources(arguments), reason));
            });
    }

    bool areCompatible() {
        for (auto one = system_.rules.begin(); one != system_.rules.end(); ++one) {
            for (auto original = one; original != system_.rules.end(); ++original) {
                Rule other = renamed(builder_, *original);
                other.conditions.push_back(haveSameArguments(one->arguments, other.arguments));
                const auto follows = [&](const Term* claim) {
                    return proves_(hypotheses_, one->claiming(builder_, other.claiming(builder_, claim)));
                };
                // That the arguments settle the variables is easier to show than that the results agree.
                TermList sameVariables;
                for (std::size_t i = 0; one == original && i < one->bound.size(); ++i) {
                    sameVariables.push_back(
                        areEqual(builder_.reference(one->bound[i]), builder_.reference(other.bound[i])));
                }
                if (!(one == original && follows(builder_.conjunction(sameVariables))) &&
                    !follows(areEqual(one->result, other.result))) {
                    return false;
                }
            }
        }
        return true;
    }

    Builder& builder_;
    const RuleSystem& system_;
    const ProofSearch& proves_;
    bool isRecursive_;
    bool isTotal_ = false;
    TermList sources_;
    const Term* target_ = nullptr;
    TermList known_;      // of the solution
    TermList hypotheses_; // what may be assumed of it before it is known to exist
};

} // namespace

std::optional<TermList> solutionOfRules(Builder& builder, const RuleSystem& system, const ProofSearch& proves) {
    return Examiner(builder, system, proves).solution();
}

const Term* withoutCalls(Builder& builder, const Term* term, const checker::Constant* constant) {
    return checker::rewrite(builder, term, [&](const Term* part) -> const Term* {
        if (part->op != Op::Apply || !isConstant(part->operand(0), constant)) {
            return nullptr;
        }
        const Term* nothing = builder.expression(Op::SetDisplay, part->operand(0)->type, {});
        return builder.withOperands(part, std::array{nothing, withoutCalls(builder, part->operand(1), constant)});
    });
}

const Term* isInhabited(Builder& builder, const Term* set) {
    const checker::Variable* member = builder.variable({"y"}, set->type->member());
    return builder.exists({&member, 1}, builder.predicate(Op::Member, {builder.reference(member), set}));
}

} // namespace zrule::proofs
