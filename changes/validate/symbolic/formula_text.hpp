#pragma once

#include "changes/validate/symbolic/formula.hpp"

namespace zrule::changes::symbolic {

// Z's text notation, or that of a language as far as it goes: its operators are shown on integers without bounds.
enum class Spelling : std::uint8_t { Z, C, Erlang };

std::string textOf(const Formula& formula, Spelling spelling);

// The paragraphs that a formula in Z needs if it has a Quotient or a Remainder.
std::string_view divisionInZ();

} // namespace zrule::changes::symbolic
