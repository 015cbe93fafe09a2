#pragma once

#include <array>
#include <string>
#include <string_view>

namespace zrule::cli {

enum class Colour { Red, Green, Yellow, Blue, Bold, Dim };

inline std::string paint(Colour colour, std::string_view text, bool enabled) {
    constexpr std::array<std::string_view, 6> escapes{"\033[1;31m", "\033[1;32m", "\033[1;33m",
                                                      "\033[1;34m", "\033[1m",    "\033[2m"};
    if (!enabled) {
        return std::string(text);
    }
    return std::string(escapes[static_cast<std::size_t>(colour)]).append(text).append("\033[0m");
}

} // namespace zrule::cli
