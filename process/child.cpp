#include "process/child.hpp"

#include "process/keeper.hpp"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <fcntl.h>
#include <optional>
#include <poll.h>
#include <system_error>

namespace zrule::process {
namespace {

using Clock = std::chrono::steady_clock;
using Status = Reception::Status;

constexpr std::size_t keptErrorBytes = 2'000;
constexpr std::size_t replyGrowth = 16;

// Another thread may take the signal that interrupts, so no wait is longer than this.
constexpr Seconds longestWait{0.05};

// A program that closes its stdout is usually about to exit, and its status says more.
constexpr Seconds timeToExit{1};

struct Pipe {
    Pipe() {
        std::array<int, 2> ends{};
        if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
            throw std::system_error(errno, std::generic_category());
        }
        reading = Descriptor(ends[0]);
        writing = Descriptor(ends[1]);
    }

    Descriptor reading;
    Descriptor writing;
};

// Appends what has arrived, and gives its size. Closes the descriptor at its end.
std::size_t readSome(Descriptor& source, std::string& text) {
    std::array<char, 1U << 16U> chunk;
    const ssize_t size = ::read(source.number(), chunk.data(), chunk.size());
    if (size > 0) {
        text.append(chunk.data(), static_cast<std::size_t>(size));
        return static_cast<std::size_t>(size);
    }
    if (size == 0 || (errno != EAGAIN && errno != EINTR)) {
        source.close();
    }
    return 0;
}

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
            received_.clear();
            searched_ = 0;
        }
    }

    Completion complete(Seconds limit) {
        input_.writing.close();
        keepsAllErrors_ = true;
        const Clock::time_point start = Clock::now();
        const auto isFlooded = [&] { return received_.size() > maxLineBytes_ || errorBytes_ > options_.maxErrorBytes; };
        while (!ending_ && !isInterrupted() && !isFlooded() && Clock::now() - start < limit) {
            transfer(limit - (Clock::now() - start));
        }
        const Status cutShort = isInterrupted() ? Status::Interrupted : Status::TimedOut;
        const Status status = ending_ ? Status::Closed : cutShort;
        return {isFlooded() ? Status::Flooded : status, ending_.value_or(""), received_, errorText_};
    }

private:
    [[nodiscard]] bool isInterrupted() const { return options_.interrupted != nullptr && *options_.interrupted; }

    std::optional<Reception> takeArrived() {
        if (errorBytes_ > options_.maxErrorBytes) {
            return Reception{Status::Flooded, "wrote more than " + inWords(options_.maxErrorBytes) + " to stderr"};
        }
        if (std::optional<Reception> message = options_.framing == Framing::Lines ? takeLine() : takeFrame()) {
            return message;
        }
        if (ending_) {
            return Reception{Status::Closed, *ending_};
        }
        return isInterrupted() ? std::optional(Reception{Status::Interrupted}) : std::nullopt;
    }

    std::optional<Reception> takeLine() {
        const std::size_t end = received_.find('\n', searched_);
        searched_ = std::min(end, received_.size());
        if (searched_ > maxLineBytes_) {
            return Reception{Status::Flooded, "wrote a line of more than " + inWords(options_.maxLineBytes)};
        }
        if (end != std::string::npos) {
            Reception line{Status::Line, received_.substr(0, end > 0 && received_[end - 1] == '\r' ? end - 1 : end)};
            received_.erase(0, end + 1);
            searched_ = 0;
            return line;
        }
        return std::nullopt;
    }

    // Output that has no proper header is given as it is, for the reader to reject.
    std::optional<Reception> takeFrame() {
        constexpr std::string_view field = "content-length:";
        constexpr std::string_view blankLine = "\r\n\r\n";
        constexpr std::size_t longestHeader = 4'096;
        std::string header = received_.substr(0, longestHeader);
        const std::size_t headerEnd = header.find(blankLine);
        if (headerEnd == std::string::npos && header.size() < longestHeader) {
            return std::nullopt;
        }
        header.resize(std::min(headerEnd, header.size()));
        std::ranges::transform(header, header.begin(), [](unsigned char byte) { return std::tolower(byte); });
        const std::size_t start = header.find(field);
        const std::size_t digits =
            start == std::string::npos ? start : header.find_first_not_of(' ', start + field.size());
        std::size_t length = 0;
        if (headerEnd == std::string::npos || digits == std::string::npos ||
            std::from_chars(header.data() + digits, header.data() + header.size(), length).ec != std::errc()) {
            return Reception{Status::Line, std::exchange(received_, {})};
        }
        if (length > maxLineBytes_) {
            return Reception{Status::Flooded, "wrote a message of more than " + inWords(options_.maxLineBytes)};
        }
        const std::size_t body = headerEnd + blankLine.size();
        if (received_.size() < body + length) {
            return std::nullopt;
        }
        Reception message{Status::Line, received_.substr(body, length)};
        received_.erase(0, body + length);
        return message;
    }

    static std::string inWords(std::size_t bytes) {
        constexpr std::size_t mebibyte = std::size_t{1} << 20U;
        return bytes >= mebibyte ? std::to_string(bytes / mebibyte) + " MiB" : std::to_string(bytes) + " bytes";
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
        const double milliseconds = std::ceil(1000 * std::clamp(limit, Seconds::zero(), longestWait).count());
        ::poll(watched.data(), watched.size(), static_cast<int>(milliseconds));
        const auto& [input, output, errors, end] = watched;
        if (input.revents != 0) {
            writeSome();
        }
        if (output.revents != 0) {
            readSome(output_.reading, received_);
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
    std::string received_;
    std::size_t searched_ = 0; // `received_` has no line end before this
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
