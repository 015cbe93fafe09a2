#pragma once

#include "cli/options.hpp"
#include "proofs/solve/limits.hpp"

#include <nlohmann/json_fwd.hpp>

namespace zrule::cli {

class Session;

// The arguments of the commands that run Z3, and the running itself.
class SolverInput {
public:
    using Json = nlohmann::ordered_json;

    // --timeout, --memory, --scope and --jobs. `unit` is what the limits apply to.
    Options options(const std::string& unit);

    // Throws lang::Failure if an argument is out of range.
    [[nodiscard]] proofs::Limits limits() const;

    [[nodiscard]] std::size_t memoryBytes() const;

    // Does each piece of work in a process of its own. For a piece whose process is lost, `lost` gives the result from
    // the cause. An exception in a piece is also reported to the session, as an internal error. `receive` is given each
    // result as it comes.
    std::vector<Json> runAll(Session& session, std::size_t count, const std::function<Json(std::size_t)>& work,
                             const std::function<Json(std::size_t, std::string)>& lost,
                             const std::function<void(std::size_t, const Json&)>& receive = {}) const;

private:
    double timeout_ = proofs::Limits{}.timeout;
    std::uint64_t mebibytes_ = process::WorkerLimits{}.memoryBytes >> 20U;
    std::uint64_t scope_ = proofs::Limits{}.scope;
    std::uint64_t jobs_ = 0;
};

} // namespace zrule::cli
