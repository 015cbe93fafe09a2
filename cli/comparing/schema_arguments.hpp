#pragma once

#include "checker/specification.hpp"

namespace zrule::cli {

// Throws lang::Failure if there is none of that name. Its message starts with `lead`.
const checker::Schema* requireSchema(const checker::Specification& specification, const std::string& name,
                                     std::string_view lead = {});

// Names that follow FILE... are taken from its end, so a file stands in for one that was left out. Throws lang::Failure
// if that has happened. `wanted` is such as "a schema".
void requireNoFile(const std::string& word, std::string_view wanted, const std::string& help);

} // namespace zrule::cli
