#include "cli/lsp/transport.hpp"

#include "cli/lsp/server.hpp"
#include "process/inbox.hpp"

#include <array>
#include <cstdio>

namespace zrule::cli::lsp {
namespace {

void writeFrame(const std::string& body) {
    std::printf("Content-Length: %zu\r\n\r\n", body.size());
    std::fwrite(body.data(), 1, body.size(), stdout);
    std::fflush(stdout);
}

bool hasInput(const process::Descriptor& input) {
    std::array<pollfd, 1> watched{{{input.number(), POLLIN, 0}}};
    process::awaitAny(watched, process::Seconds::zero());
    return watched.front().revents != 0;
}

} // namespace

// A check waits until all keystrokes that have arrived are taken in, so a fast typist is never behind.
bool serve(const std::vector<std::string>& includePaths) {
    Server server(includePaths, writeFrame);
    process::Descriptor input(STDIN_FILENO);
    process::Inbox inbox;
    while (!server.hasExited()) {
        if (const auto message = inbox.take(process::Framing::ContentLength, lang::SourceSet::maxSourceBytes)) {
            if (message->status != process::Reception::Status::Line) {
                return false;
            }
            server.receive(message->text);
        } else if (!input.isOpen()) {
            break;
        } else if (hasInput(input) || !server.publishNext()) {
            inbox.fill(input);
        }
    }
    return server.isShutDown();
}

} // namespace zrule::cli::lsp
