#include "cli/solver_input.hpp"

#include "cli/codes.hpp"
#include "cli/session.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

namespace zrule::cli {
namespace {

// About a month. Much more would overflow the clocks.
constexpr double maxTimeout = 3e6;

} // namespace

Options SolverInput::options(const std::string& unit) {
    return {{"--timeout", &timeout_, "The time allowed for each " + unit + "; 0 for no limit", "SECONDS"},
            {"-j,--jobs", &jobs_, "How many to work on at once; 0 for one on each core", "N"}};
}

proofs::Limits SolverInput::limits() const {
    if (std::isnan(timeout_) || timeout_ < 0) {
        throw lang::Failure(codes::usage, {}, "--timeout must be 0 or more seconds");
    }
    return {.timeout = timeout_ == 0 ? maxTimeout : std::min(timeout_, maxTimeout),
            .jobs = jobs_ == 0 ? process::availableCores() : jobs_};
}

std::vector<SolverInput::Json> SolverInput::runAll(Session& session, std::size_t count,
                                                   const std::function<Json(std::size_t)>& work,
                                                   const std::function<Json(std::size_t, std::string)>& lost) const {
    const process::Job job = [&](std::size_t index) { return work(index).dump(); };
    std::vector<Json> results;
    for (const process::JobResult& result : process::runInWorkers(count, job, workerLimitsFor(limits()))) {
        if (result.ending == process::Ending::Threw) {
            session.report({.code = &codes::internalError, .message = result.text});
        }
        results.push_back(result.ending == process::Ending::Finished
                              ? Json::parse(result.text)
                              : lost(results.size(), proofs::describeLoss(result)));
    }
    return results;
}

} // namespace zrule::cli
