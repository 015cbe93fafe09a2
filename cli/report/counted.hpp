#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace zrule::cli {

// Such as "1 state" and "8 states". `many` is the plural, if that is irregular.
inline std::string counted(std::uint64_t count, std::string_view one, std::string_view many = {}) {
    const std::string plural = many.empty() ? std::string(one) + (one.ends_with('s') ? "es" : "s") : std::string(many);
    return std::to_string(count) + ' ' + (count == 1 ? std::string(one) : plural);
}

} // namespace zrule::cli
