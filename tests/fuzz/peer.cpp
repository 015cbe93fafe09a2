#include "tests/fuzz/peer.hpp"

#include "tests/fuzz/targets.hpp"

#include <sys/mman.h>

namespace zrule::tests::fuzz {

std::vector<std::string> messagesIn(const std::string& bytes, process::Framing framing) {
    constexpr std::size_t maxBytes = std::size_t{1} << 20U;
    process::Descriptor peer(::memfd_create("peer", 0));
    require(::pwrite(peer.number(), bytes.data(), bytes.size(), 0) == std::ssize(bytes), "the peer can write");
    process::Inbox inbox;
    while (peer.isOpen()) {
        inbox.fill(peer);
    }

    std::vector<std::string> messages;
    while (const std::optional message = inbox.take(framing, maxBytes)) {
        if (message->status != process::Reception::Status::Line) {
            break;
        }
        messages.push_back(message->text);
    }
    return messages;
}

} // namespace zrule::tests::fuzz
