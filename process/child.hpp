#pragma once

#include "process/line_channel.hpp"

#include <atomic>
#include <memory>
#include <vector>

namespace zrule::process {

struct ChildOptions {
    Framing framing = Framing::Lines;
    // More than this is a flood. A line may be longer by 16 times the length of the last one sent.
    std::size_t maxLineBytes = std::size_t{16} << 20U;
    std::size_t maxErrorBytes = std::size_t{4} << 20U; // on stderr, since the last line sent
    const std::atomic<bool>* interrupted = nullptr;    // while this is true, no wait lasts
};

// Starts a program, looked up on PATH, and talks to it on its stdin and stdout. Neither it nor any of its descendants
// outlives the channel or this process. Throws std::system_error if it cannot start.
std::unique_ptr<LineChannel> startChild(const std::vector<std::string>& words, const ChildOptions& options = {});

// All that a program did.
struct Completion {
    Reception::Status status = Reception::Status::Closed; // or TimedOut, Flooded or Interrupted
    std::string ending;                                   // such as "exited with status 1"
    std::string output;
    std::string errors;

    [[nodiscard]] bool succeeded() const { return ending == "exited with status 0"; }
};

// Runs a program with an empty stdin until it ends. Throws std::system_error if it cannot start.
Completion runChild(const std::vector<std::string>& words, Seconds limit, const ChildOptions& options = {});

} // namespace zrule::process
