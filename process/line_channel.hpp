#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace zrule::process {

using Seconds = std::chrono::duration<double>;

// The grace that suits a program which has nothing to save.
inline constexpr Seconds timeToLeave{1};

// How one message is told from the next.
enum class Framing : std::uint8_t {
    Lines,
    ContentLength, // a header gives the length of each, as in the Language Server Protocol
};

struct Reception {
    enum class Status { Line, Closed, TimedOut, Flooded, Interrupted };

    Status status = Status::Line;
    std::string text; // Line: without its line end. Closed, Flooded: what the peer did, such as "exited with status 1"
};

// A conversation in lines with another program, however it is reached. Destroying it ends the conversation.
class LineChannel {
public:
    virtual ~LineChannel() = default;

    // Adds the line end. It never blocks: what the peer does not take at once is written during `receive`.
    virtual void send(std::string_view line) = 0;

    // The next line. With a limit of 0, only one that has already arrived.
    virtual Reception receive(Seconds limit) = 0;

    // The end of what the peer has said beside the conversation since the last `send`, such as on its stderr.
    [[nodiscard]] virtual std::string remarks() const { return {}; }

    // Tells the peer that no more will be sent, and gives it this long to end by itself.
    virtual void close(Seconds grace) = 0;
};

} // namespace zrule::process
