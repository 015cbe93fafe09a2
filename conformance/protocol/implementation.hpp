#pragma once

#include "conformance/judge/oracle.hpp"
#include "conformance/protocol/connector.hpp"

#include <deque>

namespace zrule::conformance {

// The program under test. After a crash, a hang, a flood or a malformed reply, the next call goes to a fresh instance.
class Implementation {
public:
    // Starts it at once, so that a bad command is known before any work is done.
    Implementation(Connector connect, Seconds timeout);
    ~Implementation();
    Implementation(const Implementation&) = delete;
    Implementation& operator=(const Implementation&) = delete;

    [[nodiscard]] Seconds timeout() const { return timeout_; }

    // Far more than any reply so far has taken, but usually far less than the timeout.
    [[nodiscard]] Seconds ampleTime() const;

    // Makes the call and judges the reply.
    Verdict call(Oracle& oracle, const Call& call, Seconds limit);

    // The same on a fresh instance, after the `earlier` requests. It also waits a moment for surplus output.
    Verdict callAfresh(Oracle& oracle, const Call& call, Seconds limit, std::span<const std::string> earlier = {});

    // The latest requests that went to the same instance before that of the last call.
    [[nodiscard]] std::vector<std::string> earlierRequests() const;

    [[nodiscard]] std::size_t starts() const { return starts_; }

private:
    void start();
    process::Reception exchange(std::string request, Seconds limit);
    std::size_t surplusLines(Seconds quiet);
    Verdict ask(Oracle& oracle, const Call& call, Seconds limit, Seconds quiet);

    Connector connect_;
    Seconds timeout_;
    std::unique_ptr<process::LineChannel> channel_; // null once the instance is past use
    std::deque<std::string> requests_;
    std::optional<Seconds> slowestReply_;
    std::size_t starts_ = 0;
};

} // namespace zrule::conformance
