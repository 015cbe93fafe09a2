#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace zrule::lang {

// The candidate that `typed` is most likely a slip for, if any is close enough. Ties go to the earlier one.
std::optional<std::string> closestSpelling(std::string_view typed, std::span<const std::string> candidates);

} // namespace zrule::lang
