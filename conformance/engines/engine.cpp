#include "conformance/engines/engine.hpp"

#include <fmt/core.h>

namespace zrule::conformance::engines {

Reply troubleOf(const process::Reception& reception, Seconds timeout) {
    switch (reception.status) {
    case process::Reception::Status::Interrupted:
        throw Interruption{};
    case process::Reception::Status::TimedOut:
        return {.status = Reply::Status::Hang,
                .text = fmt::format("there was no reply within {:g} s", timeout.count())};
    case process::Reception::Status::Flooded:
        return {.status = Reply::Status::Flood, .text = "the process " + reception.text};
    default:
        return {.status = Reply::Status::Crash, .text = "the process " + reception.text + " without a reply"};
    }
}

std::string withoutRoot(std::string text, const std::filesystem::path& root) {
    const std::string prefix = root.string() + '/';
    for (std::size_t at = text.find(prefix); at != std::string::npos; at = text.find(prefix, at)) {
        text.erase(at, prefix.size());
    }
    return text;
}

} // namespace zrule::conformance::engines
