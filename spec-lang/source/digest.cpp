#include "spec-lang/source/digest.hpp"

#include <array>
#include <sha2.h>

namespace zrule::lang {

Digest& Digest::add(std::string_view text) {
    bytes_.append(std::to_string(text.size())).append(":").append(text);
    return *this;
}

Digest& Digest::add(std::uint64_t number) {
    bytes_.append(std::to_string(number)).append(";");
    return *this;
}

std::string Digest::hex() const {
    std::array<char, SHA256_DIGEST_STRING_LENGTH> text{};
    return SHA256Data(reinterpret_cast<const std::uint8_t*>(bytes_.data()), bytes_.size(), text.data());
}

} // namespace zrule::lang
