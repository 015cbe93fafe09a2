#include "changes/impact/impact.hpp"

#include <array>

namespace zrule::changes {

std::string_view nameOf(Subject::Status status) {
    static constexpr std::array<std::string_view, 5> names{"unaffected", "affected", "changed", "added", "removed"};
    return names.at(static_cast<std::size_t>(status));
}

} // namespace zrule::changes
