#include "process/socket.hpp"

#include "process/child.hpp"
#include "process/inbox.hpp"

#include <array>
#include <cerrno>
#include <charconv>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <system_error>

namespace zrule::process {
namespace {

using Clock = std::chrono::steady_clock;
using Status = Reception::Status;

bool isSet(const std::atomic<bool>* flag) {
    return flag != nullptr && *flag;
}

class Connection final : public LineChannel {
public:
    Connection(Descriptor socket, const std::atomic<bool>* interrupted)
        : socket_(std::move(socket)), interrupted_(interrupted) {
        // A line that gets no answer would hold back the next one until it is acknowledged.
        const int on = 1;
        ::setsockopt(socket_.number(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    }

    void send(std::string_view line) override {
        unsent_.append(line).push_back('\n');
        writeSome();
    }

    Reception receive(Seconds limit) override {
        const Clock::time_point start = Clock::now();
        for (bool hasLooked = false;; hasLooked = true) {
            if (std::optional<Reception> line = inbox_.take(Framing::Lines, ChildOptions{}.maxLineBytes)) {
                return std::move(*line);
            }
            if (!socket_.isOpen()) {
                return {Status::Closed, "closed the connection"};
            }
            if (isSet(interrupted_)) {
                return {Status::Interrupted};
            }
            const Seconds left = limit - (Clock::now() - start);
            if (hasLooked && left <= Seconds::zero()) {
                return {Status::TimedOut};
            }
            transfer(left);
        }
    }

    // A server goes on after its client has left, so there is nothing to wait for.
    void close(Seconds /*grace*/) override { socket_.close(); }

private:
    void writeSome() {
        const ssize_t size = ::send(socket_.number(), unsent_.data(), unsent_.size(), MSG_NOSIGNAL);
        unsent_.erase(0, static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
    }

    void transfer(Seconds limit) {
        std::array<pollfd, 2> watched{
            {{unsent_.empty() ? -1 : socket_.number(), POLLOUT, 0}, {socket_.number(), POLLIN, 0}}};
        awaitAny(watched, limit);
        if (watched[0].revents != 0) {
            writeSome();
        }
        if (watched[1].revents != 0) {
            inbox_.fill(socket_);
        }
    }

    Descriptor socket_;
    const std::atomic<bool>* interrupted_;
    std::string unsent_;
    Inbox inbox_;
};

// 0, or the reason as a value of errno.
int connectWithin(const Descriptor& socket, const addrinfo& address, Seconds limit,
                  const std::atomic<bool>* interrupted) {
    if (!socket.isOpen() ||
        (::connect(socket.number(), address.ai_addr, address.ai_addrlen) != 0 && errno != EINPROGRESS)) {
        return errno;
    }
    const Clock::time_point start = Clock::now();
    std::array<pollfd, 1> watched{{{socket.number(), POLLOUT, 0}}};
    while (watched[0].revents == 0) {
        const Seconds left = limit - (Clock::now() - start);
        if (left <= Seconds::zero() || isSet(interrupted)) {
            return isSet(interrupted) ? EINTR : ETIMEDOUT;
        }
        awaitAny(watched, left);
    }
    int error = 0;
    socklen_t size = sizeof error;
    return ::getsockopt(socket.number(), SOL_SOCKET, SO_ERROR, &error, &size) == 0 ? error : errno;
}

} // namespace

std::optional<Endpoint> readEndpoint(std::string_view address) {
    const std::size_t colon = address.rfind(':');
    if (colon == std::string_view::npos) {
        return std::nullopt;
    }
    std::string_view host = address.substr(0, colon);
    if (host.starts_with('[') && host.ends_with(']')) {
        host = host.substr(1, host.size() - 2);
    }
    std::uint16_t port = 0;
    const char* end = address.data() + address.size();
    const auto [stop, error] = std::from_chars(address.data() + colon + 1, end, port);
    if (host.empty() || error != std::errc() || stop != end || port == 0) {
        return std::nullopt;
    }
    return Endpoint{std::string(host), port};
}

std::unique_ptr<LineChannel> connectTo(const Endpoint& endpoint, Seconds limit, const std::atomic<bool>* interrupted) {
    const addrinfo hints{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    if (const int error = ::getaddrinfo(endpoint.host.c_str(), std::to_string(endpoint.port).c_str(), &hints, &found);
        error != 0) {
        throw std::runtime_error(::gai_strerror(error));
    }
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> addresses(found, ::freeaddrinfo);
    int error = 0;
    for (const addrinfo* address = found; address != nullptr; address = address->ai_next) {
        Descriptor socket(::socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
        error = connectWithin(socket, *address, limit, interrupted);
        if (error == 0) {
            return std::make_unique<Connection>(std::move(socket), interrupted);
        }
    }
    throw std::runtime_error(std::generic_category().message(error));
}

} // namespace zrule::process
