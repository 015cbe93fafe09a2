#pragma once

#include "changes/infer/survey.hpp"

namespace zrule::changes::infer {

// For each column of integers that is a linear sum of earlier ones and a constant, the equation that says so. Any k
// terms fit k distinct rows, so an equation is given only if it fits `spare` distinct rows more.
std::vector<const checker::Term*> linearEquations(checker::Builder& builder, std::span<const Column* const> columns,
                                                  std::size_t spare);

} // namespace zrule::changes::infer
