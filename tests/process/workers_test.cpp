#include "process/workers.hpp"

#include <doctest/doctest.h>

#include <cerrno>
#include <csignal>
#include <stdexcept>
#include <sys/wait.h>
#include <unistd.h>

using namespace zrule::process;
using namespace std::chrono_literals;

TEST_CASE("results come in the order of the jobs, however many run at once") {
    for (const std::size_t workers : {1U, 3U, 50U}) {
        const auto results =
            runInWorkers(12, [](std::size_t i) { return std::to_string(i * i); }, {.workers = workers});
        REQUIRE(results.size() == 12);
        for (std::size_t i = 0; i < results.size(); ++i) {
            CHECK(results[i].ending == Ending::Finished);
            CHECK(results[i].text == std::to_string(i * i));
        }
    }
}

TEST_CASE("a job sees the caller's data and cannot change it") {
    std::string shared = "before";
    const auto results = runInWorkers(2, [&](std::size_t) { return shared += "!"; }, {});
    CHECK(results[1].text == "before!");
    CHECK(shared == "before");
}

TEST_CASE("an answer may be larger than a pipe, and hold any bytes") {
    const std::string large(3'000'000, '\0');
    CHECK(runInWorkers(2, [&](std::size_t) { return std::string(large); }, {.workers = 2})[1].text == large);
}

TEST_CASE("a job that hangs, crashes or throws costs only its own result") {
    const Job job = [](std::size_t i) -> std::string {
        if (i == 0) {
            std::signal(SIGTERM, SIG_IGN);
            pause();
        } else if (i == 1) {
            raise(SIGKILL);
        } else if (i == 2) {
            throw std::runtime_error("no good");
        } else if (i == 3) {
            _exit(101);
        }
        return "done";
    };
    const auto results = runInWorkers(5, job, {.time = 1s, .workers = 2});
    CHECK(results[0].ending == Ending::OutOfTime);
    CHECK(results[1].ending == Ending::Crashed);
    CHECK(results[2].ending == Ending::Threw);
    CHECK(results[2].text == "no good");
    CHECK(results[3].text == "exit code 101");
    CHECK(results[4].text == "done");

    CHECK(waitpid(-1, nullptr, WNOHANG) == -1);
    CHECK(errno == ECHILD);
}

// The address sanitizer aborts where an allocation fails.
#ifndef ZRULE_SANITIZE
TEST_CASE("a job cannot pass the memory cap") {
    const Job job = [](std::size_t i) { return std::string((i == 0 ? 512U : 8U) << 20U, 'x').substr(0, 1); };
    const auto results = runInWorkers(2, job, {.memoryBytes = 64U << 20U});
    CHECK(results[0].ending == Ending::OutOfMemory);
    CHECK(results[1].text == "x");
}
#endif
