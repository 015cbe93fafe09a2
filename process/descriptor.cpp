#include "process/descriptor.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <fcntl.h>
#include <system_error>

namespace zrule::process {

Pipe::Pipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
    }
    reading = Descriptor(ends[0]);
    writing = Descriptor(ends[1]);
}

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

void awaitAny(std::span<pollfd> watched, std::chrono::duration<double> limit) {
    // Another thread may take the signal that interrupts.
    constexpr std::chrono::duration<double> longestWait{0.05};
    const double milliseconds = std::ceil(1000 * std::clamp(limit, {}, longestWait).count());
    ::poll(watched.data(), watched.size(), static_cast<int>(milliseconds));
}

} // namespace zrule::process
