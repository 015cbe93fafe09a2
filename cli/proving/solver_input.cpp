#include "cli/proving/solver_input.hpp"

#include "cli/codes.hpp"
#include "cli/report/json_text.hpp"
#include "cli/session.hpp"
#include "process/memory.hpp"

#include <nlohmann/json.hpp>

namespace zrule::cli {
namespace {

// About a month. Much more would overflow the clocks.
constexpr double maxTimeout = 3e6;
constexpr std::uint64_t maxScope = 100;

} // namespace

Options SolverInput::options(const std::string& unit) {
    return {{"--timeout", &timeout_, "The time allowed for each " + unit + "; 0 for no limit", "SECONDS"},
            {"--memory", &mebibytes_, "The memory allowed for each " + unit + "; 0 for no limit", "MIB"},
            {"--scope", &scope_, "The most elements of a set in a search for an example", "N"},
            {"-j,--jobs", &jobs_, "How many to work on at once; 0 for one on each core", "N"}};
}

proofs::Limits SolverInput::limits() const {
    if (scope_ == 0 || scope_ > maxScope) {
        throw lang::Failure(codes::usage, {}, "--scope must be from 1 to " + std::to_string(maxScope));
    }
    return {.timeout = timeout_ == 0 ? maxTimeout : std::min(timeout_, maxTimeout),
            .jobs = jobs_ == 0 ? process::availableCores() : jobs_,
            .scope = scope_};
}

std::size_t SolverInput::memoryBytes() const {
    return (mebibytes_ == 0 ? process::maxMebibytes : std::min(mebibytes_, process::maxMebibytes)) << 20U;
}

std::vector<SolverInput::Json> SolverInput::runAll(Session& session, std::size_t count,
                                                   const std::function<Json(std::size_t)>& work,
                                                   const std::function<Json(std::size_t, std::string)>& lost,
                                                   const std::function<void(std::size_t, const Json&)>& receive) const {
    const process::Job job = [&](std::size_t index) { return jsonText(work(index)); };
    std::vector<Json> results(count);
    const process::OnEnd onEnd = [&](std::size_t index, const process::JobResult& result) {
        results[index] = result.ending == process::Ending::Finished ? Json::parse(result.text)
                                                                    : lost(index, proofs::describeLoss(result));
        if (receive) {
            receive(index, results[index]);
        }
    };
    process::WorkerLimits workerLimits = workerLimitsFor(limits());
    workerLimits.memoryBytes = memoryBytes();
    for (const process::JobResult& result : process::runInWorkers(count, job, workerLimits, onEnd)) {
        if (result.ending == process::Ending::Threw) {
            session.report({.code = &codes::internalError, .message = result.text});
        }
    }
    return results;
}

} // namespace zrule::cli
