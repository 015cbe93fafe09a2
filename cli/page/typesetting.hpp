#pragma once

#include "cli/page/places.hpp"

namespace zrule::cli::page {

// What stands under a paragraph, such as its verdicts.
using Remarks = std::map<const lang::Paragraph*, Html>;

// Each file with its prose, and its Z in boxes and in Unicode. Parent sections come last, folded.
Html typeset(const checker::Specification& specification, const Places& places, const Remarks& remarks);

} // namespace zrule::cli::page
