#pragma once

#include "cli/animating/animation_controls.hpp"
#include "conformance/protocol/implementation.hpp"

namespace zrule::cli {

// The arguments that name an implementation under test.
class ImplementationInput {
public:
    // --impl and --reply-timeout.
    Options options();

    [[nodiscard]] bool isGiven() const { return !command_.empty(); }

    [[nodiscard]] const std::string& command() const { return command_; }

    // --reply-timeout, or else `timeout`.
    [[nodiscard]] double replyTimeout(double timeout) const { return replyTimeout_ > 0 ? replyTimeout_ : timeout; }

    // `timeout` holds for each reply unless --reply-timeout is given. Throws lang::Failure if it cannot start.
    [[nodiscard]] std::unique_ptr<conformance::Implementation> start(double timeout) const;

private:
    std::string command_;
    double replyTimeout_ = 0;
};

// Tells the session that Ctrl-C cut the run short, if it did.
void reportInterruption(Session& session);

} // namespace zrule::cli
