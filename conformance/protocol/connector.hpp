#pragma once

#include "process/child.hpp"

#include <functional>

namespace zrule::conformance {

using process::Seconds;

// Starts a conversation with a fresh instance of an implementation. Throws lang::Failure if it cannot.
using Connector = std::function<std::unique_ptr<process::LineChannel>()>;

// For a command line, which no shell runs. Throws lang::Failure if it cannot be split into words.
Connector commandConnector(const std::string& command, const std::atomic<bool>* interrupted,
                           process::Framing framing = process::Framing::Lines);

// For a server at HOST:PORT, which has this long to accept. Throws lang::Failure if the address has another form.
Connector socketConnector(const std::string& address, const std::atomic<bool>* interrupted, Seconds limit);

// Thrown when a wait for the implementation is interrupted.
struct Interruption {};

// The next line, or why none came. Throws Interruption.
process::Reception receiveFrom(process::LineChannel& channel, Seconds limit);

// How long to wait for output that should not come.
inline constexpr Seconds momentOfQuiet{0.03};

} // namespace zrule::conformance
