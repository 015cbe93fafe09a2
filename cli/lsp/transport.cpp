#include "cli/lsp/transport.hpp"

#include "cli/lsp/server.hpp"
#include "process/inbox.hpp"

#include <chrono>
#include <cstdio>
#include <poll.h>

namespace zrule::cli::lsp {
namespace {

void writeFrame(const std::string& body) {
    std::printf("Content-Length: %zu\r\n\r\n", body.size());
    std::fwrite(body.data(), 1, body.size(), stdout);
    std::fflush(stdout);
}

// Lints cost several checks, and cannot be cut short by the next keystroke.
constexpr std::chrono::milliseconds pauseBeforeLints{300};

bool hasInput(const process::Descriptor& input, std::chrono::milliseconds within = {}) {
    pollfd watched{input.number(), POLLIN, 0};
    return ::poll(&watched, 1, static_cast<int>(within.count())) > 0;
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
            if (hasInput(input, pauseBeforeLints) || !server.lintNext()) {
                inbox.fill(input);
            }
        }
    }
    return server.isShutDown();
}

} // namespace zrule::cli::lsp
