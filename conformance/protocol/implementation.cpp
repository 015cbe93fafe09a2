#include "conformance/protocol/implementation.hpp"

#include "conformance/protocol/messages.hpp"

#include <fmt/core.h>

namespace zrule::conformance {
namespace {

constexpr std::size_t rememberedRequests = 2'048;
constexpr std::size_t maxRemarks = 2'000;

// So many lines for one request are a flood, whatever the first one says.
constexpr std::size_t floodLines = 1'000;

Verdict verdictOn(const process::Reception& trouble, Seconds limit) {
    if (trouble.status == process::Reception::Status::TimedOut) {
        return {.kind = Verdict::Kind::Hang, .message = fmt::format("there was no reply within {:g} s", limit.count())};
    }
    if (trouble.status == process::Reception::Status::Flooded) {
        return {.kind = Verdict::Kind::Flood, .message = "the process " + trouble.text};
    }
    return {.kind = Verdict::Kind::Crash,
            .message = "the process " + trouble.text + " without a reply",
            .symptom = trouble.text};
}

} // namespace

Implementation::Implementation(Connector connect, Seconds timeout) : connect_(std::move(connect)), timeout_(timeout) {
    start();
}

Implementation::~Implementation() {
    if (channel_) {
        channel_->close(process::timeToLeave);
    }
}

void Implementation::start() {
    channel_.reset();
    requests_.clear();
    channel_ = connect_();
    ++starts_;
}

Seconds Implementation::ampleTime() const {
    constexpr Seconds margin{0.3};
    constexpr Seconds withoutExperience{1};
    constexpr int slowdown = 4;
    return std::min(timeout_, slowestReply_ ? margin + slowdown * *slowestReply_ : withoutExperience);
}

std::vector<std::string> Implementation::earlierRequests() const {
    return {requests_.begin(), requests_.end() - (requests_.empty() ? 0 : 1)};
}

process::Reception Implementation::exchange(std::string request, Seconds limit) {
    const auto sent = std::chrono::steady_clock::now();
    channel_->send(request);
    requests_.push_back(std::move(request));
    if (requests_.size() > rememberedRequests) {
        requests_.pop_front();
    }
    process::Reception reply = receiveFrom(*channel_, limit);
    if (reply.status == process::Reception::Status::Line) {
        slowestReply_ = std::max<Seconds>(slowestReply_.value_or(Seconds()), std::chrono::steady_clock::now() - sent);
    }
    return reply;
}

std::size_t Implementation::surplusLines(Seconds quiet) {
    const auto start = std::chrono::steady_clock::now();
    std::size_t lines = 0;
    while (lines < floodLines && std::chrono::steady_clock::now() - start < ampleTime()) {
        const process::Reception::Status status = receiveFrom(*channel_, quiet).status;
        if (status != process::Reception::Status::Line) {
            return status == process::Reception::Status::Flooded ? floodLines : lines;
        }
        ++lines;
    }
    return lines;
}

Verdict Implementation::ask(Oracle& oracle, const Call& call, Seconds limit, Seconds quiet) {
    const process::Reception reply = exchange(requestFor(oracle, call.snapshot), limit);
    Verdict verdict;
    if (reply.status == process::Reception::Status::Line) {
        verdict = readReply(oracle, call.snapshot, reply.text);
        const bool isMalformed = verdict.kind == Verdict::Kind::Malformed;
        if (surplusLines(isMalformed ? momentOfQuiet : quiet) >= (isMalformed ? floodLines : 1)) {
            verdict = {.kind = Verdict::Kind::Flood,
                       .message = "the process wrote more than its one line of reply",
                       .reply = verdict.reply};
        }
    } else {
        verdict = verdictOn(reply, limit);
    }
    if (!verdict.isFailure()) {
        return oracle.judge(call, std::move(*verdict.actual));
    }
    // Where a flood is cut off differs from run to run.
    verdict.remarks = verdict.kind == Verdict::Kind::Flood ? "" : excerptOf(channel_->remarks(), maxRemarks);
    channel_.reset();
    return verdict;
}

Verdict Implementation::call(Oracle& oracle, const Call& call, Seconds limit) {
    if (!channel_) {
        start();
    }
    return ask(oracle, call, limit, Seconds::zero());
}

Verdict Implementation::callAfresh(Oracle& oracle, const Call& call, Seconds limit,
                                   std::span<const std::string> earlier) {
    start();
    for (const std::string& request : earlier) {
        if (const process::Reception reply = exchange(request, limit);
            reply.status != process::Reception::Status::Line) {
            channel_.reset();
            return verdictOn(reply, limit);
        }
    }
    return ask(oracle, call, limit, momentOfQuiet);
}

} // namespace zrule::conformance
