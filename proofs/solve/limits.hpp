#pragma once

#include "process/workers.hpp"

#include <chrono>
#include <functional>
#include <string>

namespace zrule::proofs {

namespace smt {
enum class Status;
}

struct Limits {
    double timeout = 20; // seconds on the clock for each obligation or class
    std::size_t jobs = 1;
    std::size_t scope = 8; // the largest in which examples are sought
    // If set, it is given each query before Z3 is: a word for the stage, and the query in SMT-LIB.
    std::function<void(std::string_view stage, const std::string& query)> transcribe;
    // If set, it is given Z3's answer to each query, and whether the clock cut the query short.
    std::function<void(smt::Status status, bool ranOutOfTime)> observe;
};

// Z3 can hang, crash or exhaust memory, so each unit of work belongs in a worker process with these limits.
process::WorkerLimits workerLimitsFor(const Limits& limits);

// The obstacle that a longer timeout may remove.
inline constexpr const char* timeRanOut = "time ran out";

// Why a worker gave no answer, as a clause.
std::string describeLoss(const process::JobResult& result);

// The time left for one unit of work.
class Deadline {
public:
    using Seconds = std::chrono::duration<double>;

    explicit Deadline(double seconds) : total_(seconds), start_(std::chrono::steady_clock::now()) {}

    [[nodiscard]] Seconds left() const { return total_ - (std::chrono::steady_clock::now() - start_); }

    [[nodiscard]] bool hasPassed() const { return left().count() <= 0; }

    // What one call of a solver may take, so that the later stages get their turn.
    [[nodiscard]] Seconds share() const { return std::min(left(), total_ / 4); }

private:
    Seconds total_;
    std::chrono::steady_clock::time_point start_;
};

} // namespace zrule::proofs
