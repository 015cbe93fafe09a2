#include "spec-lang/markup/lexer.hpp"

#include <algorithm>

namespace zrule::lang {
namespace {

struct Fence {
    char marker = '\0';
    std::size_t length = 0; // 0 if the line is no fence
    std::string_view language;
};

// A fence may be indented by any amount, as it is inside a list item.
Fence readFence(std::string_view line) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (!line.starts_with("```") && !line.starts_with("~~~")) {
        return {};
    }
    const char marker = line.front();
    const std::size_t length = std::min(line.find_first_not_of(marker), line.size());
    line.remove_prefix(length);
    if (marker == '`' && line.find('`') != std::string_view::npos) {
        return {};
    }
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    return {marker, length, line.substr(0, line.find_first_of(" \t"))};
}

} // namespace

std::vector<std::string_view> findFencedZ(std::string_view markdown) {
    std::vector<std::string_view> parts;
    Fence open;
    std::size_t contentStart = 0;
    const auto close = [&](std::size_t contentEnd) {
        if (open.language == "z" || open.language == "Z" || open.language == "zr") {
            parts.push_back(markdown.substr(contentStart, contentEnd - contentStart));
        }
        open = {};
    };
    for (std::size_t start = 0; start < markdown.size();) {
        const std::size_t end = std::min(markdown.find('\n', start), markdown.size());
        const Fence fence = readFence(markdown.substr(start, end - start));
        if (open.length == 0) {
            open = fence;
            contentStart = std::min(end + 1, markdown.size());
        } else if (fence.marker == open.marker && fence.length >= open.length && fence.language.empty()) {
            close(start);
        }
        start = end + 1;
    }
    close(markdown.size());
    return parts;
}

} // namespace zrule::lang
