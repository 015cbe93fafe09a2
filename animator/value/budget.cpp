#include "animator/value/budget.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <pthread.h>

namespace zrule::animator {
namespace {

// Unwinding a deeper stack would take seconds.
constexpr std::uintptr_t maxStackBytes = std::uintptr_t{128} << 20U;
constexpr std::uint64_t minPatience = 2'000;
constexpr std::uint32_t maxDepth = 1U << 30U;

// The lowest address of this thread's stack.
std::uintptr_t stackEnd() {
#ifdef __APPLE__
    return reinterpret_cast<std::uintptr_t>(pthread_get_stackaddr_np(pthread_self())) -
           pthread_get_stacksize_np(pthread_self());
#else
    pthread_attr_t attributes;
    void* end = nullptr;
    std::size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &end, &size);
        pthread_attr_destroy(&attributes);
    }
    return reinterpret_cast<std::uintptr_t>(end);
#endif
}

} // namespace

void Budget::start(double seconds, std::uint64_t patience, const std::atomic<bool>* interrupted) {
    interrupted_ = interrupted;
    seconds_ = seconds;
    patience_ = patience;
    started_ = Clock::now();

    // Finding the end reads a file on Linux. A quarter of the room is kept for recursion that has no check.
    thread_local const std::uintptr_t end = stackEnd();
    const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    stackFloor_ = here - std::min((here - end) / 4 * 3, maxStackBytes);
}

double Budget::secondsLeft() const {
    constexpr double instant = 1e-3;
    const std::chrono::duration<double> spent = Clock::now() - started_;
    return seconds_ > 0 ? std::max(seconds_ - spent.count(), instant) : 0;
}

void Budget::checkClock() const {
    if (interrupted_ != nullptr && *interrupted_) {
        throw Exhausted{"the run was interrupted"};
    }
    if (seconds_ > 0 && std::chrono::duration<double>(Clock::now() - started_).count() > seconds_) {
        throw Exhausted{fmt::format("the time limit of {} s was reached", seconds_)};
    }
}

bool deepen(Budget& budget, Callback<bool(Horizon&)> pass) {
    Horizon horizon(budget, budget.patience());
    while (!pass(horizon) && horizon.isCut()) {
        if (horizon.isOverdue() || horizon.depth() > maxDepth) {
            // Otherwise a loop around a hopeless search would pay in full at each turn.
            budget.setPatience(std::max(budget.patience() / 2, std::min(budget.patience(), minPatience)));
            return false;
        }
        horizon = horizon.at(horizon.depth() + std::max(1U, horizon.depth() / 2));
    }
    return true;
}

} // namespace zrule::animator
