#pragma once

#include <cstdint>

namespace zrule::lang {

// How Z is spelt. A text file may mix the ASCII and Unicode spellings; they differ only in printing.
enum class Notation : std::uint8_t { Latex, Text, Unicode };

// Whose grammar and type rules apply.
enum class Dialect : std::uint8_t {
    Spivey,   // the Z Reference Manual, as fuzz reads it
    Standard, // ISO Z, as CZT reads it
    Mixed,    // the constructs of both: the text notation, terms on the command line, and LaTeX that draws on both
};

} // namespace zrule::lang
