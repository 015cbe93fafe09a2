#pragma once

#include "cli/options.hpp"
#include "machines/component/live.hpp"

namespace zrule::cli {

// The arguments that name a running component.
class ComponentInput {
public:
    // --impl, --tcp, --reset, --restart and --reply-timeout.
    Options options();

    [[nodiscard]] bool isGiven() const { return !command_.empty() || !address_.empty(); }

    [[nodiscard]] const std::string& resetLine() const { return live_.resetLine; }

    // From then on, Ctrl-C ends a wait for it. Throws lang::Failure if it cannot start.
    [[nodiscard]] std::unique_ptr<machines::Component> start(machines::Alphabet inputs) const;

private:
    std::string command_;
    std::string address_;
    machines::LiveOptions live_;
    double replyTimeout_ = live_.timeout.count();
};

} // namespace zrule::cli
