#pragma once

#include "languages/erlang/read/unit.hpp"
#include "languages/language.hpp"

#include <nlohmann/json_fwd.hpp>

namespace zrule::languages::erlang {

// The Erlang process that reads, compiles and runs for zrule. It starts when it is first needed, and again after a
// program has ended it or overrun its time. Throws lang::Failure if Erlang is not installed.
class Helper {
public:
    Helper() = default;

    // The process ends if it needs more memory than this.
    explicit Helper(std::size_t megabytes) : megabytes_(megabytes) {}

    // None if the unit has an error.
    std::optional<Unit> read(const std::filesystem::path& unit, const ReadOptions& options,
                             lang::Diagnostics& diagnostics);

    Behaviour observe(const std::vector<std::filesystem::path>& units, const ReadOptions& options,
                      process::Seconds limit);

    const std::vector<FunctionName>& builtin();

    // For a request that runs the user's code. If the process ends or overruns, the reply has only `lost`, the cause.
    // Without a limit, it has the time that reading and compiling may take.
    nlohmann::json attempt(std::string_view action, const nlohmann::json& fields, const ReadOptions& options,
                           std::optional<process::Seconds> limit);

    // Any request of scripts/zrule_server.erl. `subject` is the file that an error is about.
    nlohmann::json require(const nlohmann::json& request, const std::string& subject);

private:
    // A reply, or why there is none. What else came on stdout is added to `printed`.
    process::Reception exchange(const nlohmann::json& request, process::Seconds limit, std::string& printed);
    void start();

    std::optional<std::size_t> megabytes_;
    std::unique_ptr<process::LineChannel> channel_;
    std::vector<FunctionName> builtin_;
};

} // namespace zrule::languages::erlang
