#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace zrule::process {

struct WorkerLimits {
    std::chrono::duration<double> time{60};          // on the clock, for each job
    std::size_t memoryBytes = std::size_t{2} << 30U; // for each job, beyond what it inherits
    std::size_t workers = 1;                         // how many jobs run at once
};

enum class Ending { Finished, OutOfTime, OutOfMemory, Threw, Crashed };

struct JobResult {
    Ending ending = Ending::Finished;
    std::string text; // Finished: what the job returned. Threw, Crashed: what went wrong
};

using Job = std::function<std::string(std::size_t index)>;

using OnEnd = std::function<void(std::size_t index, const JobResult& result)>;

// Runs `job(0)` to `job(count - 1)`, each in a forked copy of this process, so that a job sees all of the caller's data
// and can change none of it. The results are in the order of the jobs, and no worker outlives the call.
// `onEnd`, if it is set, is called in this process as each job ends.
// No other thread may hold a lock meanwhile. Throws std::system_error if no worker can be started.
std::vector<JobResult> runInWorkers(std::size_t count, const Job& job, const WorkerLimits& limits,
                                    const OnEnd& onEnd = {});

// The number of cores that this process may use.
std::size_t availableCores();

} // namespace zrule::process
