#include "proofs/rewrite/subgoals.hpp"

#include "checker/analysis/structure.hpp"
#include "proofs/rewrite/shape.hpp"

#include <algorithm>
#include <set>

namespace zrule::proofs::rewrite {
namespace {

using checker::Builder;
using checker::Op;
using checker::Term;
using checker::Variable;

constexpr std::size_t maxSubgoals = 96;

// Which conjuncts lie within a growing set of variables.
class Neighbourhood {
public:
    explicit Neighbourhood(const Problem& problem) : problem_(problem) {
        std::ranges::transform(problem.conjuncts, std::back_inserter(mentioned_), checker::freeVariables);
        reached_.insert(mentioned_.back().begin(), mentioned_.back().end());
    }

    // Takes in the variables of the conjuncts that touch it: all of those, or only the declarations and memberships.
    void grow(bool byAnyConjunct) {
        const std::set<const Variable*> before = reached_;
        for (std::size_t i = 0; i < mentioned_.size(); ++i) {
            const Term* conjunct = problem_.conjuncts[i];
            const bool touches =
                byAnyConjunct
                    ? std::ranges::any_of(mentioned_[i], [&](const Variable* one) { return before.contains(one); })
                    : conjunct->op == Op::Member && before.contains(conjunct->operand(0)->variable);
            if (touches) {
                reached_.insert(mentioned_[i].begin(), mentioned_[i].end());
            }
        }
    }

    [[nodiscard]] Problem problem() const {
        const auto isReached = [&](const Variable* one) { return reached_.contains(one); };
        Problem narrow{.domains = problem_.domains};
        for (std::size_t i = 0; i < mentioned_.size(); ++i) {
            if (std::ranges::all_of(mentioned_[i], isReached)) {
                narrow.conjuncts.push_back(problem_.conjuncts[i]);
            }
        }
        // The others stay, since the domain of a constructor may need them, and each shows that its type has a value.
        narrow.variables = problem_.variables;
        narrow.definitions = problem_.definitions;
        return narrow;
    }

private:
    const Problem& problem_;
    std::vector<std::vector<const Variable*>> mentioned_; // by each conjunct
    std::set<const Variable*> reached_;
};

} // namespace

std::vector<Problem> subgoalsOf(Builder& builder, const Problem& problem) {
    std::vector<Problem> subgoals;
    std::vector<Problem> waiting{problem};
    while (!waiting.empty()) {
        Problem next = std::move(waiting.back());
        waiting.pop_back();
        if (next.isContradictory()) {
            continue;
        }
        const Term* last = next.conjuncts.empty() ? builder.truth(true) : next.conjuncts.back();
        if (last->op == Op::Or && subgoals.size() + waiting.size() + last->operands.size() <= maxSubgoals) {
            std::ranges::move(splitLastDisjunction(builder, next), std::back_inserter(waiting));
        } else {
            subgoals.push_back(std::move(next));
        }
    }
    return subgoals;
}

std::vector<Problem> splitLastDisjunction(Builder& builder, const Problem& problem) {
    std::vector<Problem> cases;
    for (std::size_t position = problem.conjuncts.size(); position-- > 0 && cases.empty();) {
        if (problem.conjuncts[position]->op != Op::Or) {
            continue;
        }
        for (const Term* disjunct : problem.conjuncts[position]->operands) {
            std::vector<const Term*> conjuncts = problem.conjuncts;
            conjuncts.erase(conjuncts.begin() + static_cast<std::ptrdiff_t>(position));
            conjuncts.push_back(disjunct);
            restate(builder, cases.emplace_back(problem), builder.conjunction(conjuncts));
        }
    }
    return cases;
}

std::vector<Problem> narrowingsOf(const Problem& problem) {
    std::vector<Problem> versions;
    if (!problem.conjuncts.empty()) {
        Neighbourhood neighbourhood(problem);
        for (const bool byAnyConjunct : {false, true}) {
            neighbourhood.grow(byAnyConjunct);
            Problem narrow = neighbourhood.problem();
            const std::size_t size = narrow.conjuncts.size();
            if (size < problem.conjuncts.size() && (versions.empty() || versions.back().conjuncts.size() < size)) {
                versions.push_back(std::move(narrow));
            }
        }
    }
    versions.push_back(problem);
    return versions;
}

} // namespace zrule::proofs::rewrite
