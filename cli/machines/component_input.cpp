#include "cli/machines/component_input.hpp"

#include "cli/animating/animation_controls.hpp"
#include "cli/codes.hpp"

#include <fmt/core.h>

namespace zrule::cli {

Options ComponentInput::options() {
    return {{"--impl", &command_, "The component: a program that answers each line with one", "COMMAND"},
            {"--tcp", &address_, "The same, as a server", "HOST:PORT"},
            {"--reset", &live_.resetLine, "The line that resets it, which gets no answer", "TEXT"},
            {"--restart", &live_.restarts, "Reset it by starting it again, or by connecting again"},
            {"--reply-timeout", &replyTimeout_, "The time allowed for each answer", "SECONDS"}};
}

std::unique_ptr<machines::Component> ComponentInput::start(machines::Alphabet inputs) const {
    if (!command_.empty() && !address_.empty()) {
        throw lang::Failure(codes::usage, {}, "the component is either --impl or --tcp");
    }
    if (replyTimeout_ <= 0) {
        throw lang::Failure(codes::usage, {}, "--reply-timeout must be more than 0 seconds");
    }
    if (live_.resetLine.find_first_of("\r\n") != std::string::npos) {
        throw lang::Failure(codes::usage, {}, "--reset takes one line");
    }
    if (!live_.restarts && inputs.find(live_.resetLine)) {
        throw lang::Failure({.code = &codes::usage,
                             .message = fmt::format("`{}` is both an input and the reset line", live_.resetLine),
                             .help = "leave it out of the inputs, or name another line with --reset"});
    }
    AnimationControls::catchInterrupts();
    machines::LiveOptions options = live_;
    options.timeout = process::Seconds(replyTimeout_);
    const std::atomic<bool>* interrupted = AnimationControls::interruptFlag();
    return std::make_unique<machines::LiveComponent>(
        command_.empty() ? conformance::socketConnector(address_, interrupted, options.timeout)
                         : conformance::commandConnector(command_, interrupted),
        std::move(inputs), options);
}

} // namespace zrule::cli
