#pragma once

#include "languages/c/clang/macros.hpp"

namespace zrule::languages::c {

struct BracketedList {
    std::vector<Range> items; // without the blanks and comments around them
    std::uint32_t end = 0;    // after the closing bracket
};

// The text of the arguments or parameters that follow a name. None unless each of `parts` is written as one item of a
// list right after the name, so that exchanging items exchanges parts.
std::optional<BracketedList> listAfter(const Range& name, const Cursors& parts, Unit& unit, const Macros& macros);

} // namespace zrule::languages::c
