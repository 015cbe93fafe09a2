#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace zrule::lang {

// SHA-256 of a sequence of items. Each item is delimited, so that no two sequences are the same bytes.
class Digest {
public:
    static constexpr std::size_t hexDigits = 64;

    Digest& add(std::string_view text);
    Digest& add(std::uint64_t number);

    [[nodiscard]] std::string hex() const;

private:
    std::string bytes_;
};

} // namespace zrule::lang
