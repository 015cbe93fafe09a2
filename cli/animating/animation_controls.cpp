#include "cli/animating/animation_controls.hpp"

#include "cli/animating/animation.hpp"
#include "cli/animating/animation_insight.hpp"
#include "cli/session.hpp"
#include "process/memory.hpp"

#include <csignal>
#include <ctime>

namespace zrule::cli {
namespace {

// A signal handler can reach nothing but globals.
std::atomic<bool> interrupted = false;
std::atomic<std::time_t> interruptedAt = 0;

// Ctrl-C ends the process outright if an earlier one has gone unheeded, as it does while input is awaited.
void onInterrupt(int number) {
    const std::time_t now = std::time(nullptr);
    if (!interrupted) {
        interruptedAt = now;
        interrupted = true;
    } else if (now - interruptedAt > 1) {
        std::signal(number, SIG_DFL);
        std::raise(number);
    }
}

} // namespace

Options AnimationControls::boundOptions() {
    return {timeoutOption(options_),
            {.names = "--memory",
             .target = &mebibytes_,
             .help = "Give up on needing more memory than this; 0 for no limit",
             .valueName = "MIB"},
            {.names = "--no-solver", .target = &withoutSolver_, .help = "Do not ask Z3 where a search has no end"}};
}

Options AnimationControls::options() {
    Options all = boundOptions();
    all.push_back({.names = "--plan", .target = &showsPlan_, .help = "Show the steps of each search"});
    all.push_back({.names = "--profile", .target = &showsProfile_, .help = "Show the time spent on each source line"});
    return all;
}

void AnimationControls::start() const {
    if (mebibytes_ > 0) {
        process::capMemory(std::min(mebibytes_, process::maxMebibytes) << 20U);
    }
    catchInterrupts();
}

void AnimationControls::catchInterrupts() {
    // A job in the background is started with the signal ignored, and must stay so.
    if (std::signal(SIGINT, onInterrupt) == SIG_IGN) {
        std::signal(SIGINT, SIG_IGN);
    }
}

animator::Options AnimationControls::animatorOptions(checker::Specification& specification) {
    animator::Options options = options_;
    options.solver = withoutSolver_ ? nullptr : &solver_.emplace(specification.builder());
    options.interrupted = &interrupted;
    options.planLog = showsPlan_ ? &plan_ : nullptr;
    options.profile = showsProfile_ ? &profile_ : nullptr;
    return options;
}

bool AnimationControls::wasInterrupted() {
    return interrupted;
}

const std::atomic<bool>* AnimationControls::interruptFlag() {
    return &interrupted;
}

void AnimationControls::resume() {
    interrupted = false;
}

Exit AnimationControls::finish(Session& session, const checker::Specification& specification, Exit exit) const {
    if (showsPlan_) {
        showPlan(session, specification, plan_);
    }
    if (showsProfile_) {
        showProfile(session, specification, profile_);
    }
    return interrupted ? Exit::Undecided : exit;
}

} // namespace zrule::cli
