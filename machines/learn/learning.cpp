#include "machines/learn/learning.hpp"

#include "machines/codes.hpp"
#include "machines/learn/learner.hpp"
#include "machines/model/minimise.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace zrule::machines {
namespace {

std::unique_ptr<Learner> makeLearner(Teacher& teacher, const LearningPlan& plan) {
    if (plan.algorithm == Algorithm::LSharp) {
        return makeLSharp(teacher, plan.maxStates);
    }
    return plan.algorithm == Algorithm::Ttt ? makeTtt(teacher, plan.maxStates) : makeLStar(teacher, plan.maxStates);
}

void refineUntilUnrefuted(Learner& learner, Teacher& teacher, LearningPlan& plan, Learning& learning) {
    for (;;) {
        const Mealy hypothesis = learner.hypothesis();
        std::optional<Word> counterexample = teacher.observations().counterexampleTo(hypothesis);
        if (!counterexample) {
            // The names then follow from the behaviour alone, whatever the algorithm and the seed.
            learning.hypothesis = teacher.machineWith(minimised(hypothesis).steps);
            ++learning.rounds;
            if (std::ranges::none_of(plan.oracles,
                                     [&](Oracle& oracle) { return oracle(*learning.hypothesis, teacher); })) {
                return;
            }
            counterexample = teacher.observations().counterexampleTo(hypothesis);
        }
        learner.refine(hypothesis, counterexample.value());
    }
}

} // namespace

void learn(Teacher& teacher, LearningPlan& plan, Learning& learning) {
    try {
        refineUntilUnrefuted(*makeLearner(teacher, plan), teacher, plan, learning);
    } catch (const TooManyStates&) {
        throw lang::Failure(
            {.code = &codes::unfinished,
             .message = fmt::format("the component has more than {} states", plan.maxStates),
             .help = "an output that holds a count or a time makes them endless; --max-states raises the limit"});
    }
}

} // namespace zrule::machines
