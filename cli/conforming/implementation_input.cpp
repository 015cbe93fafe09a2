#include "cli/conforming/implementation_input.hpp"

#include "animator/codes.hpp"
#include "cli/session.hpp"

namespace zrule::cli {

Options ImplementationInput::options() {
    return {{"--impl", &command_, "The program under test, which answers each line of JSON with one", "COMMAND"},
            {"--reply-timeout", &replyTimeout_, "The time allowed for each reply; 0 for that of --timeout", "SECONDS"}};
}

std::unique_ptr<conformance::Implementation> ImplementationInput::start(double timeout) const {
    return std::make_unique<conformance::Implementation>(
        conformance::commandConnector(command_, AnimationControls::interruptFlag()),
        conformance::Seconds(replyTimeout(timeout)));
}

void reportInterruption(Session& session) {
    if (AnimationControls::wasInterrupted()) {
        session.report({.code = &animator::codes::undecided, .message = "undecided: the run was interrupted"});
    }
}

} // namespace zrule::cli
