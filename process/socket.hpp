#pragma once

#include "process/line_channel.hpp"

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>

namespace zrule::process {

struct Endpoint {
    std::string host;
    std::uint16_t port = 0;
};

// HOST:PORT, with an IPv6 address in square brackets.
std::optional<Endpoint> readEndpoint(std::string_view address);

// A conversation over TCP. While `interrupted` is true, no wait lasts. Throws std::runtime_error, with the reason, if
// there is no connection within the limit.
std::unique_ptr<LineChannel> connectTo(const Endpoint& endpoint, Seconds limit, const std::atomic<bool>* interrupted);

} // namespace zrule::process
