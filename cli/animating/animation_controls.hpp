#pragma once

#include "animator/animator.hpp"
#include "animator/watch/plan_log.hpp"
#include "animator/watch/profile.hpp"
#include "cli/exit.hpp"
#include "cli/options.hpp"
#include "proofs/assist/z3_solver.hpp"

namespace zrule::cli {

class Session;

// How a command bounds the animator, helps it and watches it.
class AnimationControls {
public:
    // --timeout, --memory and --no-solver.
    Options boundOptions();

    // The same, with --plan and --profile.
    Options options();

    // Puts the memory limit in force and catches Ctrl-C, both for the rest of the process.
    void start() const;

    // The latter alone, for a command whose child processes must not inherit a limit.
    static void catchInterrupts();

    // They point into this object.
    animator::Options animatorOptions(checker::Specification& specification);

    [[nodiscard]] static bool wasInterrupted();

    // It is true while that is, for work that waits.
    [[nodiscard]] static const std::atomic<bool>* interruptFlag();

    // Lets work go on after Ctrl-C has stopped a piece of it.
    static void resume();

    // Shows the plan and the profile if they were asked for, and gives the exit code, which Ctrl-C makes Undecided.
    Exit finish(Session& session, const checker::Specification& specification, Exit exit) const;

private:
    animator::Options options_;
    std::uint64_t mebibytes_ = 4096;
    bool withoutSolver_ = false;
    bool showsPlan_ = false;
    bool showsProfile_ = false;
    std::optional<proofs::Z3Solver> solver_;
    animator::PlanLog plan_;
    animator::Profile profile_;
};

} // namespace zrule::cli
