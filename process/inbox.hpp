#pragma once

#include "process/child.hpp"
#include "process/descriptor.hpp"

#include <optional>
#include <poll.h>
#include <span>

namespace zrule::process {

// What a peer has written and nobody has taken yet.
class Inbox {
public:
    void fill(Descriptor& source);

    // The next whole message, or the news that it is longer than `maxBytes`.
    std::optional<Reception> take(Framing framing, std::size_t maxBytes);

    [[nodiscard]] const std::string& unread() const { return text_; }

private:
    std::optional<Reception> takeLine(std::size_t maxBytes);
    std::optional<Reception> takeFrame(std::size_t maxBytes);

    std::string text_;
    std::size_t searched_ = 0; // the text has no line end before this
};

// Appends what has arrived, and gives its size. Closes the descriptor at its end.
std::size_t readSome(Descriptor& source, std::string& text);

// Waits until one of them is ready. It may return before the limit, so that the caller can look for an interruption.
void awaitAny(std::span<pollfd> watched, Seconds limit);

// Such as "4 MiB".
std::string inWords(std::size_t bytes);

} // namespace zrule::process
