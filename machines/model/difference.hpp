#pragma once

#include "machines/model/mealy.hpp"

namespace zrule::machines {

// A shortest word of the inputs that both have, as `one` numbers them, to which the machines give other outputs. Among
// the shortest it is the first in the order of those inputs. Symbols are matched by name.
std::optional<Word> shortestDifference(const Mealy& one, const Mealy& other);

// The names in `one` that `other` lacks.
std::vector<std::string> lacking(const Alphabet& one, const Alphabet& other);

// For each symbol of `from`, its number in `to`, or `none`.
std::vector<std::uint32_t> translation(const Alphabet& from, const Alphabet& to);

} // namespace zrule::machines
