#pragma once

#include "proofs/solve/limits.hpp"

#include <optional>

namespace zrule::proofs {

// Tells whether the clock can have had a part in a result, which might then not repeat. It errs towards yes.
//
// Each time limit within a unit of work is either the whole timeout, or a share of it for one call of Z3 or of the
// animator. Such a call lies between two of Z3's answers, so it is enough to know the longest wait for one.
class ClockWatch {
public:
    void noteAnswer(bool ranOutOfTime);

    // With any longer timeout than this, no time limit is reached by the work so far. Nothing if one was reached.
    [[nodiscard]] std::optional<double> timeoutNeeded(double timeout) const;

private:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] Deadline::Seconds longestWait() const;

    Clock::time_point start_ = Clock::now();
    Clock::time_point lastAnswer_ = start_;
    Deadline::Seconds longestWait_{};
    bool ranOutOfTime_ = false;
};

} // namespace zrule::proofs
