#pragma once

#include "animator/value/callback.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace zrule::animator {

// Thrown when time or stack runs out, or on an interrupt. Unlike a Gap it ends the whole call, since nothing else could
// finish either.
struct Exhausted {
    std::string cause;
};

// The limits on one call of the animator.
class Budget {
public:
    // The most members that a set may have to be listed.
    static constexpr std::size_t maxListed = 50'000'000;

    // Without a limit on time if `seconds` is 0.
    void start(double seconds, std::uint64_t patience, const std::atomic<bool>* interrupted = nullptr);

    // Throws Exhausted if the time is up or the call is interrupted.
    void checkClock() const;

    // Counts one step of work.
    void tick() {
        if (++ticks_ % ticksPerClockReading == 0) {
            checkClock();
        }
    }

    void checkStack() const {
        if (reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) < stackFloor_) {
            throw Exhausted{"the recursion is too deep, and may never end"};
        }
    }

    [[nodiscard]] std::uint64_t ticks() const { return ticks_; }

    // The steps that a search with no end may take.
    [[nodiscard]] std::uint64_t patience() const { return patience_; }

    void setPatience(std::uint64_t steps) { patience_ = steps; }

    // 0 if there is no limit.
    [[nodiscard]] double secondsLeft() const;

private:
    using Clock = std::chrono::steady_clock;

    static constexpr std::uint64_t ticksPerClockReading = 256;

    const std::atomic<bool>* interrupted_ = nullptr;
    std::uint64_t ticks_ = 0;
    std::uint64_t patience_ = 0;
    double seconds_ = 0;
    Clock::time_point started_;
    std::uintptr_t stackFloor_ = 0;
};

// Makes endless searches give up soon, for as long as it lasts. It is for work that an answer does not need.
class Impatience {
public:
    explicit Impatience(Budget& budget) : budget_(budget), saved_(budget.patience()) {
        budget.setPatience(std::min(saved_, steps));
    }

    ~Impatience() { budget_.setPatience(saved_); }

    Impatience(const Impatience&) = delete;
    Impatience& operator=(const Impatience&) = delete;

private:
    static constexpr std::uint64_t steps = 20'000;

    Budget& budget_;
    std::uint64_t saved_;
};

// How far one pass looks into infinite sets: integers up to `depth` from a bound, sequences and trees of that size.
// Every pass therefore ends, and passes of growing depth reach every finite value in the end.
class Horizon {
public:
    // The pass gives up `allowance` steps after it has first left something out.
    Horizon(Budget& budget, std::uint64_t allowance) : budget_(&budget), allowance_(allowance) {}

    [[nodiscard]] Budget& budget() const { return *budget_; }

    [[nodiscard]] std::uint32_t depth() const { return depth_; }

    // Whether something was left out, so that finding nothing proves nothing.
    [[nodiscard]] bool isCut() const { return cut_; }

    void cut() {
        cut_ = true;
        giveUpAt_ = giveUpAt_.value_or(budget_->ticks() + allowance_);
    }

    // Counts a candidate, and tells whether to go on.
    bool proceed() {
        budget_->tick();
        return !cut_ || !isOverdue();
    }

    [[nodiscard]] bool isOverdue() const { return giveUpAt_ && budget_->ticks() > *giveUpAt_; }

    // The same limits for another pass, of which nothing is cut yet.
    [[nodiscard]] Horizon at(std::uint32_t depth) const {
        Horizon other = *this;
        other.depth_ = depth;
        other.cut_ = false;
        return other;
    }

private:
    Budget* budget_;
    std::uint64_t allowance_;
    std::optional<std::uint64_t> giveUpAt_;
    std::uint32_t depth_ = 1;
    bool cut_ = false;
};

// Makes passes of growing depth until one answers true or leaves nothing out. False if patience runs out first.
bool deepen(Budget& budget, Callback<bool(Horizon&)> pass);

} // namespace zrule::animator
