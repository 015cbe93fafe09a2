#include "conformance/protocol/connector.hpp"

#include "conformance/codes.hpp"
#include "process/command_words.hpp"
#include "process/socket.hpp"

#include <fmt/core.h>

#include <system_error>

namespace zrule::conformance {

Connector commandConnector(const std::string& command, const std::atomic<bool>* interrupted, process::Framing framing) {
    std::vector<std::string> words;
    try {
        words = process::splitCommand(command);
    } catch (const std::invalid_argument& error) {
        throw lang::Failure(codes::cannotStart, {}, fmt::format("cannot start `{}`: {}", command, error.what()));
    }
    return [words, interrupted, framing] {
        try {
            return process::startChild(words, {.framing = framing, .interrupted = interrupted});
        } catch (const std::system_error& error) {
            throw lang::Failure({.code = &codes::cannotStart,
                                 .message = fmt::format("cannot start `{}`: {}", words.front(), error.code().message()),
                                 .help = "no shell runs the command: its first word must be a program on PATH, or a "
                                         "path such as ./program"});
        }
    };
}

Connector socketConnector(const std::string& address, const std::atomic<bool>* interrupted, Seconds limit) {
    const std::optional<process::Endpoint> endpoint = process::readEndpoint(address);
    if (!endpoint) {
        throw lang::Failure(codes::cannotStart, {},
                            fmt::format("`{}` is not HOST:PORT, with a port from 1 to 65535", address));
    }
    return [=] {
        try {
            return process::connectTo(*endpoint, limit, interrupted);
        } catch (const std::runtime_error& error) {
            throw lang::Failure(codes::cannotStart, {}, fmt::format("cannot connect to {}: {}", address, error.what()));
        }
    };
}

process::Reception receiveFrom(process::LineChannel& channel, Seconds limit) {
    process::Reception reception = channel.receive(limit);
    if (reception.status == process::Reception::Status::Interrupted) {
        throw Interruption{};
    }
    return reception;
}

} // namespace zrule::conformance
