#pragma once

#include "cli/page/html.hpp"
#include "spec-lang/tree/document.hpp"

namespace zrule::cli::page {

// The text between boxes, as paragraphs and headings. No other markup in it takes effect.
Html proseOf(std::string_view text, lang::Markup markup);

} // namespace zrule::cli::page
