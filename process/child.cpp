#include "process/child.hpp"

#include "process/inbox.hpp"
#include "process/keeper.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fcntl.h>
#include <optional>
#include <poll.h>

namespace zrule::process {
namespace {

using Clock = std::chrono::steady_clock;
using Status = Reception::Status;

constexpr std::size_t keptErrorBytes = 2'000;
constexpr std::size_t replyGrowth = 16;

// A program that closes its stdout is usually about to exit, and its status says more.
constexpr Seconds timeToExit{1};

class Child final : public LineChannel {
public:
    // The reading end of stdin stays open here too, so that writing to a dead program raises no SIGPIPE.
    Child(const std::vector<std::string>& words, const ChildOptions& options)
        : options_(options), maxLineBytes_(options.maxLineBytes),
          keeper_(words, {input_.reading.number(), output_.writing.number(), errors_.writing.number()}) {
        output_.writing.close();
        errors_.writing.close();
        for (const Descriptor* end : {&input_.writing, &output_.reading, &errors_.reading}) {
            ::fcntl(end->number(), F_SETFL, O_NONBLOCK);
        }
    }

    void send(std::string_view line) override {
        if (options_.framing == Framing::Lines) {
            unsent_.append(line).push_back('\n');
        } else {
            unsent_.append("Content-Length: " + std::to_string(line.size()) + "\r\n\r\n").append(line);
        }
        maxLineBytes_ = options_.maxLineBytes + replyGrowth * line.size();
        errorBytes_ = 0;
        errorText_.clear();
        writeSome();
    }

    Reception receive(Seconds limit) override {
        const Clock::time_point start = Clock::now();
        std::optional<Clock::time_point> closedAt;
        for (bool hasLooked = false;; hasLooked = true) {
            if (std::optional<Reception> reception = takeArrived()) {
                return std::move(*reception);
            }
            const Clock::time_point now = Clock::now();
            const Seconds left = limit - (now - start);
            const bool isOverdue = hasLooked && left <= Seconds::zero();
            if (!output_.reading.isOpen() && !closedAt) {
                closedAt = now;
            }
            if (closedAt && (isOverdue || now - *closedAt > timeToExit)) {
                return {Status::Closed, "closed its stdout"};
            }
            if (isOverdue) {
                return {Status::TimedOut};
            }
            transfer(left);
        }
    }

    [[nodiscard]] std::string remarks() const override { return errorText_; }

    void close(Seconds grace) override {
        input_.writing.close();
        const Clock::time_point start = Clock::now();
        while (!ending_ && !isInterrupted() && Clock::now() - start < grace) {
            transfer(grace - (Clock::now() - start));
            inbox_ = {};
        }
    }

    Completion complete(Seconds limit) {
        input_.writing.close();
        keepsAllErrors_ = true;
        const Clock::time_point start = Clock::now();
        const auto isFlooded = [&] {
            return inbox_.unread().size() > maxLineBytes_ || errorBytes_ > options_.maxErrorBytes;
        };
        while (!ending_ && !isInterrupted() && !isFlooded() && Clock::now() - start < limit) {
            transfer(limit - (Clock::now() - start));
        }
        const Status cutShort = isInterrupted() ? Status::Interrupted : Status::TimedOut;
        const Status status = ending_ ? Status::Closed : cutShort;
        return {isFlooded() ? Status::Flooded : status, ending_.value_or(""), inbox_.unread(), errorText_};
    }

private:
    [[nodiscard]] bool isInterrupted() const { return options_.interrupted != nullptr && *options_.interrupted; }

    std::optional<Reception> takeArrived() {
        if (errorBytes_ > options_.maxErrorBytes) {
            return Reception{Status::Flooded, "wrote more than " + inWords(options_.maxErrorBytes) + " to stderr"};
        }
        if (std::optional<Reception> message = inbox_.take(options_.framing, maxLineBytes_)) {
            return message;
        }
        if (ending_) {
            return Reception{Status::Closed, *ending_};
        }
        return isInterrupted() ? std::optional(Reception{Status::Interrupted}) : std::nullopt;
    }

    void writeSome() {
        const ssize_t size = ::write(input_.writing.number(), unsent_.data(), unsent_.size());
        unsent_.erase(0, static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
    }

    void readErrors() {
        errorBytes_ += readSome(errors_.reading, errorText_);
        if (!keepsAllErrors_) {
            errorText_.erase(0, errorText_.size() - std::min(errorText_.size(), keptErrorBytes));
        }
    }

    // Waits until something can move, and moves it.
    void transfer(Seconds limit) {
        std::array<pollfd, 4> watched{{{unsent_.empty() ? -1 : input_.writing.number(), POLLOUT, 0},
                                       {output_.reading.number(), POLLIN, 0},
                                       {errors_.reading.number(), POLLIN, 0},
                                       {keeper_.endSignal(), POLLIN, 0}}};
        awaitAny(watched, limit);
        const auto& [input, output, errors, end] = watched;
        if (input.revents != 0) {
            writeSome();
        }
        if (output.revents != 0) {
            inbox_.fill(output_.reading);
        }
        if (errors.revents != 0) {
            readErrors();
        }
        // Its last words come before the news of its end.
        if (end.revents != 0 && output.revents == 0 && errors.revents == 0) {
            ending_ = keeper_.awaitEnd();
        }
    }

    ChildOptions options_;
    std::size_t maxLineBytes_;
    Pipe input_;
    Pipe output_;
    Pipe errors_;
    Keeper keeper_;
    std::string unsent_;
    Inbox inbox_;
    std::string errorText_;
    std::size_t errorBytes_ = 0;
    bool keepsAllErrors_ = false;
    std::optional<std::string> ending_;
};

} // namespace

std::unique_ptr<LineChannel> startChild(const std::vector<std::string>& words, const ChildOptions& options) {
    return std::make_unique<Child>(words, options);
}

Completion runChild(const std::vector<std::string>& words, Seconds limit, const ChildOptions& options) {
    return Child(words, options).complete(limit);
}

} // namespace zrule::process
