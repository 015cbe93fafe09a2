#include "cli/options.hpp"

#include "cli/codes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

namespace zrule::cli {

void append(Options& options, Options more) {
    std::ranges::move(more, std::back_inserter(options));
}

void requirePositive(std::string_view flag, std::uint64_t value) {
    if (value == 0) {
        throw lang::Failure(codes::usage, {}, fmt::format("{} must be at least 1", flag));
    }
}

void requireAtMost(std::string_view flag, std::uint64_t value, std::uint64_t most) {
    if (value > most) {
        throw lang::Failure(codes::usage, {}, fmt::format("{} must be at most {}", flag, most));
    }
}

} // namespace zrule::cli
