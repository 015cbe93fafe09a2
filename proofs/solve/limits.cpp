#include "proofs/solve/limits.hpp"

namespace zrule::proofs {

process::WorkerLimits workerLimitsFor(const Limits& limits) {
    // A worker watches the clock itself. It is killed only if that fails, and gets time to say what it has found.
    const double grace = 1 + limits.timeout / 4;
    return {.time = std::chrono::duration<double>(limits.timeout + grace), .workers = limits.jobs};
}

std::string describeLoss(const process::JobResult& result) {
    switch (result.ending) {
    case process::Ending::OutOfTime:
        return timeRanOut;
    case process::Ending::OutOfMemory:
        return "memory ran out";
    default:
        return "the solver failed: " + result.text;
    }
}

} // namespace zrule::proofs
