#include "process/workers.hpp"

#include "process/descriptor.hpp"
#include "process/memory.hpp"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <list>
#include <poll.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <system_error>
#include <thread>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace zrule::process {
namespace {

using Clock = std::chrono::steady_clock;

// Exit codes that no library is likely to use.
constexpr int exitThrew = 71;
constexpr int exitOutOfMemory = 72;

void dieWithParent([[maybe_unused]] pid_t parent) {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) {
        _exit(EXIT_FAILURE);
    }
#endif
}

// Leaves by _exit, because the buffers and destructors that it inherited are the parent's to flush and run.
[[noreturn]] void answerAndExit(int pipe, std::string_view text, int code) {
    while (!text.empty()) {
        const ssize_t written = write(pipe, text.data(), text.size());
        if (written < 0 && errno != EINTR) {
            _exit(EXIT_FAILURE);
        }
        text.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
    _exit(code);
}

[[noreturn]] void work(int pipe, const Job& job, std::size_t index, const WorkerLimits& limits) {
    try {
        const rlimit noCoreFile{};
        setrlimit(RLIMIT_CORE, &noCoreFile);
        capMemory(limits.memoryBytes);
        answerAndExit(pipe, job(index), EXIT_SUCCESS);
    } catch (const std::bad_alloc&) {
        answerAndExit(pipe, {}, exitOutOfMemory);
    } catch (const std::system_error& error) {
        // This is how a thread fails to start when there is no room for its stack.
        const bool lacksRoom = error.code() == std::errc::resource_unavailable_try_again;
        answerAndExit(pipe, error.what(), lacksRoom ? exitOutOfMemory : exitThrew);
    } catch (const std::exception& error) {
        answerAndExit(pipe, error.what(), exitThrew);
    } catch (...) {
        answerAndExit(pipe, "an unknown exception", exitThrew);
    }
}

// A running job. Its process is killed and reaped when it is dropped.
class Worker {
public:
    Worker(const Job& job, std::size_t index, const WorkerLimits& limits) : index_(index), started_(Clock::now()) {

        const pid_t parent = getpid();
        process_ = fork();
        if (process_ < 0) {
            throw std::system_error(errno, std::generic_category(), "cannot start a worker");
        }
        if (process_ == 0) {
            pipe_.reading.close();
            dieWithParent(parent);
            work(pipe_.writing.number(), job, index, limits);
        }
        pipe_.writing.close();
    }

    ~Worker() {
        if (process_ > 0) {
            kill(process_, SIGKILL);
            reap();
        }
    }

    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    [[nodiscard]] std::size_t index() const { return index_; }

    [[nodiscard]] int pipeEnd() const { return pipe_.reading.number(); }

    [[nodiscard]] std::chrono::duration<double> age() const { return Clock::now() - started_; }

    // Takes what has arrived. False once the worker has closed its end.
    bool receive() {
        readSome(pipe_.reading, received_);
        return pipe_.reading.isOpen();
    }

    JobResult finish() {
        const int status = reap();
        if (WIFSIGNALED(status)) {
            return {Ending::Crashed, strsignal(WTERMSIG(status))};
        }
        switch (WEXITSTATUS(status)) {
        case EXIT_SUCCESS:
            return {Ending::Finished, std::move(received_)};
        case exitThrew:
            return {Ending::Threw, std::move(received_)};
        case exitOutOfMemory:
            return {Ending::OutOfMemory, {}};
        default:
            return {Ending::Crashed, "exit code " + std::to_string(WEXITSTATUS(status))};
        }
    }

private:
    int reap() {
        int status = 0;
        while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
        }
        process_ = -1;
        return status;
    }

    std::size_t index_;
    Clock::time_point started_;
    pid_t process_ = -1;
    Pipe pipe_;
    std::string received_;
};

// Waits until a worker has news or the oldest is out of time, and retires those that have ended.
void attend(std::list<Worker>& running, const WorkerLimits& limits, std::vector<JobResult>& results,
            const OnEnd& onEnd) {
    std::vector<pollfd> pipes;
    pipes.reserve(running.size());
    for (const Worker& worker : running) {
        pipes.push_back({.fd = worker.pipeEnd(), .events = POLLIN});
    }
    const std::chrono::duration<double, std::milli> left = limits.time - running.front().age();
    poll(pipes.data(), pipes.size(), static_cast<int>(std::clamp(left.count() + 1, 0.0, 60'000.0)));

    auto worker = running.begin();
    for (const pollfd& pipe : pipes) {
        if (pipe.revents != 0 && !worker->receive()) {
            results[worker->index()] = worker->finish();
        } else if (worker->age() > limits.time) {
            results[worker->index()] = {Ending::OutOfTime, {}};
        } else {
            ++worker;
            continue;
        }
        const std::size_t index = worker->index();
        worker = running.erase(worker);
        if (onEnd) {
            onEnd(index, results[index]);
        }
    }
}

} // namespace

std::vector<JobResult> runInWorkers(std::size_t count, const Job& job, const WorkerLimits& limits, const OnEnd& onEnd) {
    // If the program that started this one ignores SIGCHLD, the workers' exit codes would be lost.
    std::signal(SIGCHLD, SIG_DFL);
    std::vector<JobResult> results(count);
    std::list<Worker> running;
    std::size_t next = 0;
    while (next < count || !running.empty()) {
        while (next < count && running.size() < std::max<std::size_t>(limits.workers, 1)) {
            try {
                running.emplace_back(job, next, limits);
                ++next;
            } catch (const std::system_error&) {
                if (running.empty()) {
                    throw;
                }
                break; // there may be room once another has ended
            }
        }
        attend(running, limits, results, onEnd);
    }
    return results;
}

std::size_t availableCores() {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return static_cast<std::size_t>(CPU_COUNT(&allowed));
    }
#endif
    return std::max(1U, std::thread::hardware_concurrency());
}

} // namespace zrule::process
