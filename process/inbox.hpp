#pragma once

#include "process/descriptor.hpp"
#include "process/line_channel.hpp"

#include <optional>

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

// Such as "4 MiB".
std::string inWords(std::size_t bytes);

} // namespace zrule::process
