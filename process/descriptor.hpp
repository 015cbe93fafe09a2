#pragma once

#include <chrono>
#include <poll.h>
#include <span>
#include <string>
#include <unistd.h>
#include <utility>

namespace zrule::process {

// Owns a file descriptor, or none.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}

    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}

    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }

    ~Descriptor() { close(); }

    // Negative if there is none, which `poll` passes over.
    [[nodiscard]] int number() const { return number_; }

    [[nodiscard]] bool isOpen() const { return number_ >= 0; }

    void close() {
        if (isOpen()) {
            ::close(std::exchange(number_, -1));
        }
    }

private:
    int number_;
};

// Neither end is passed on to a program that is started.
struct Pipe {
    // Throws std::system_error.
    Pipe();

    Descriptor reading;
    Descriptor writing;
};

// Appends what has arrived, and gives its size. Closes the descriptor at its end.
std::size_t readSome(Descriptor& source, std::string& text);

// Waits until one of them is ready. It may return before the limit, so that the caller can look for an interruption.
void awaitAny(std::span<pollfd> watched, std::chrono::duration<double> limit);

} // namespace zrule::process
