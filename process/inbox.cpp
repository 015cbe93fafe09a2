#include "process/inbox.hpp"

#include <algorithm>
#include <charconv>

namespace zrule::process {

using Status = Reception::Status;

void Inbox::fill(Descriptor& source) {
    readSome(source, text_);
}

std::optional<Reception> Inbox::take(Framing framing, std::size_t maxBytes) {
    return framing == Framing::Lines ? takeLine(maxBytes) : takeFrame(maxBytes);
}

std::optional<Reception> Inbox::takeLine(std::size_t maxBytes) {
    const std::size_t end = text_.find('\n', searched_);
    searched_ = std::min(end, text_.size());
    if (searched_ > maxBytes) {
        return Reception{Status::Flooded, "wrote a line of more than " + inWords(maxBytes)};
    }
    if (end == std::string::npos) {
        return std::nullopt;
    }
    Reception line{Status::Line, text_.substr(0, end > 0 && text_[end - 1] == '\r' ? end - 1 : end)};
    text_.erase(0, end + 1);
    searched_ = 0;
    return line;
}

// Output that has no proper header is given as it is, for the reader to reject.
std::optional<Reception> Inbox::takeFrame(std::size_t maxBytes) {
    constexpr std::string_view field = "content-length:";
    constexpr std::string_view blankLine = "\r\n\r\n";
    constexpr std::size_t longestHeader = 4'096;
    std::string header = text_.substr(0, longestHeader);
    const std::size_t headerEnd = header.find(blankLine);
    if (headerEnd == std::string::npos && header.size() < longestHeader) {
        return std::nullopt;
    }
    header.resize(std::min(headerEnd, header.size()));
    std::ranges::transform(header, header.begin(), [](unsigned char byte) { return std::tolower(byte); });
    const std::size_t start = header.find(field);
    const std::size_t digits = start == std::string::npos ? start : header.find_first_not_of(' ', start + field.size());
    std::size_t length = 0;
    if (headerEnd == std::string::npos || digits == std::string::npos ||
        std::from_chars(header.data() + digits, header.data() + header.size(), length).ec != std::errc()) {
        return Reception{Status::Line, std::exchange(text_, {})};
    }
    if (length > maxBytes) {
        return Reception{Status::Flooded, "wrote a message of more than " + inWords(maxBytes)};
    }
    const std::size_t body = headerEnd + blankLine.size();
    if (text_.size() < body + length) {
        return std::nullopt;
    }
    Reception message{Status::Line, text_.substr(body, length)};
    text_.erase(0, body + length);
    return message;
}

std::string inWords(std::size_t bytes) {
    constexpr std::size_t mebibyte = std::size_t{1} << 20U;
    return bytes >= mebibyte ? std::to_string(bytes / mebibyte) + " MiB" : std::to_string(bytes) + " bytes";
}

} // namespace zrule::process
