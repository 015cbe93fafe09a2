#pragma once

#include "changes/infer/recordings.hpp"
#include "changes/infer/survey.hpp"

namespace zrule::changes::infer {

// What the columns suggest, the most telling first. None is confirmed yet. `leastSupport` is how many observations it
// takes for a pattern not to count as chance.
std::vector<Candidate> candidatesFor(checker::Builder& builder, const Sample& sample, std::span<const Column> columns,
                                     std::size_t leastSupport);

} // namespace zrule::changes::infer
