#pragma once

#include "spec-lang/source/notation.hpp"

#include <compare>
#include <string>
#include <string_view>

namespace zrule::lang {

// A name, the same in every notation. The word is its LaTeX spelling with plain underscores: `var_name`, `\dom`,
// `\Delta Graph`. The decoration is a run of the strokes ' ? ! and _0 to _9.
struct Identifier {
    std::string_view word;
    std::string_view decoration;

    // The name as a notation writes it: `var\_name'` in LaTeX.
    [[nodiscard]] std::string spelling(Notation notation) const;

    // The name without markup, for messages and ids: `var_name'`.
    [[nodiscard]] std::string plain() const;

    // The name without markup and without ' ? and !, as JSON keys have it: `var_name`.
    [[nodiscard]] std::string key() const;

    [[nodiscard]] bool endsIn(char stroke) const { return decoration.ends_with(stroke); }

    [[nodiscard]] bool isDeltaOrXi() const { return word.starts_with("\\Delta ") || word.starts_with("\\Xi "); }

    friend auto operator<=>(const Identifier&, const Identifier&) = default;
};

// How a notation writes a keyword or toolkit symbol, given its LaTeX: `\mapsto` is `|->` in text.
std::string_view spellSymbol(std::string_view latex, Notation notation);

} // namespace zrule::lang
