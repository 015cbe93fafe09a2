#include "proofs/cache/clock_watch.hpp"

#include <algorithm>

namespace zrule::proofs {

Deadline::Seconds ClockWatch::longestWait() const {
    return std::max<Deadline::Seconds>(longestWait_, Clock::now() - lastAnswer_);
}

void ClockWatch::noteAnswer(bool ranOutOfTime) {
    ranOutOfTime_ = ranOutOfTime_ || ranOutOfTime;
    longestWait_ = longestWait();
    lastAnswer_ = Clock::now();
}

std::optional<double> ClockWatch::timeoutNeeded(double timeout) const {
    const Deadline::Seconds spent = Clock::now() - start_;
    const double needed = std::max(spent.count(), timeout * (longestWait() / Deadline(timeout).share()));
    return !ranOutOfTime_ && needed < timeout ? std::optional(needed) : std::nullopt;
}

} // namespace zrule::proofs
