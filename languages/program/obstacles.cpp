#include "languages/program/obstacles.hpp"

#include "checker/analysis/known_parts.hpp"
#include "checker/analysis/structure.hpp"

#include <algorithm>

namespace zrule::languages {
namespace {

using checker::Op;
using checker::Term;

// Whether it is `result! = CONSTANT`, for the first constant of the type.
bool reportsSuccess(const Term* conjunct) {
    return conjunct->op == Op::Equal && conjunct->operand(0)->op == Op::Variable &&
           conjunct->operand(0)->variable->name.key() == "result" && conjunct->operand(1)->branch != nullptr &&
           conjunct->operand(1)->branch->index == 0;
}

} // namespace

std::string inWords(const checker::Branch& refusal) {
    std::string words = refusal.name.key();
    std::ranges::replace(words, '_', ' ');
    return words;
}

ObstacleFinder::ObstacleFinder(checker::Specification& specification, const checker::Operation& operation)
    : builder_(specification.builder()), successes_(checker::splitBranches(specification.builder(), operation)) {
    std::erase_if(successes_, [](const checker::OperationBranch& branch) {
        return std::ranges::none_of(branch.conjuncts, reportsSuccess);
    });
    // The invariant is known to hold, and is the costly part on a large program.
    const std::vector<const Term*> known = checker::conjuncts(operation.invariant);
    for (checker::OperationBranch& branch : successes_) {
        std::erase_if(branch.guard, [&](const Term* conjunct) {
            return std::ranges::any_of(known, [&](const Term* part) { return checker::sameTerm(part, conjunct); });
        });
        branch.guard = checker::withoutKnownParts(builder_, branch.guard, known);
    }
}

animator::Explanation ObstacleFinder::find(animator::Animator& animator) const {
    animator::Explanation why;
    for (const checker::OperationBranch& branch : successes_) {
        for (const Term* conjunct : branch.guard) {
            if (animator.evaluate(conjunct).truth == animator::Truth::False) {
                std::ranges::move(animator.check(conjunct).why, std::back_inserter(why));
                break;
            }
        }
    }
    for (animator::Conflict& conflict : why) {
        std::ranges::for_each(conflict.reasons, [&](animator::Reason& reason) { addWitnesses(reason, animator); });
    }
    return why;
}

// A condition often says that no such nodes exist, and a reader wants to know which do.
void ObstacleFinder::addWitnesses(animator::Reason& reason, animator::Animator& animator) const {
    const Term* part = reason.failingPart != nullptr ? reason.failingPart : reason.conjunct;
    if (part->op != Op::Not) {
        return;
    }
    for (const Term* claim : checker::conjuncts(part->operand(0))) {
        if (claim->op != Op::Exists) {
            continue;
        }
        const animator::Solutions solutions =
            animator.solve(builder_.conjunction(claim->operands), claim->bound, 1, reason.falsifiers);
        for (std::size_t index = 0; !solutions.found.empty() && index < claim->bound.size(); ++index) {
            reason.falsifiers.push_back({claim->bound[index], solutions.found.front()[index]});
        }
    }
}

} // namespace zrule::languages
